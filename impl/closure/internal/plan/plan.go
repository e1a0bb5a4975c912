// Package plan chooses how the default contender grows a closure. It goes by the rule, the number
// of seeds and their outline, and runs nothing. Its constants were tuned with scripts/sweep.
package plan

import "example.com/gridlab/impl/closure/internal/job"

// Method is a way to grow a closure.
type Method int

// These are for the infinite board.
const (
	// Window closes a box of at most 64×64 cells in one go.
	Window Method = iota
	// Band sweeps along the seeds' longer side while that pays, and leaves the rest to Tiles.
	Band
	// Tiles also uses octagons and threads, where they help.
	Tiles
	// Table counts attackers in a hash table, and Array in one byte for each cell of the box.
	Table
	Array
	// Lattices grows each lattice of a long leaper under a shorter one.
	Lattices
)

// These are for a box or a torus.
const (
	// Unbounded forgets the board, whose edges the closure cannot reach.
	Unbounded Method = Lattices + 1 + iota
	// BoardWindows closes 64×64 cells at a time. The others count attackers, in an array or in a map.
	BoardWindows
	BoardArray
	BoardMap
)

// Step is a method, and when to give it up for the next step. The last of a plan never gives up.
type Step struct {
	Method Method
	// Most is how many cells a Table or an Array may fill, or how many Lattices there may be.
	// With math.MaxInt64, the first two never give up.
	Most int64
	// Band and Tiles ask [TilesGiveUp] after Patience visits. With 0, they never give up.
	Patience int64
}

// MostSteps is the length of the longest plan.
const MostSteps = 6

// Append adds the steps for a job.
func Append(steps []Step, j *job.Job) []Step {
	// So few are counted before a window is set up.
	const fewSeeds = 24
	switch {
	case j.Board.Width > 0:
		return append(steps, Step{Method: onBoard(j)})
	case j.Rule.IsKnight() || j.Rule.IsRook() && len(j.Seeds) > fewSeeds:
		return appendBitwise(steps, j)
	}
	return appendOtherRules(steps, j)
}
