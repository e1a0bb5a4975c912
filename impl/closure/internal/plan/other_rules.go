package plan

import (
	"math"

	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/lattice"
	"example.com/gridlab/impl/internal/tile"
)

const (
	// bytesPerTally is how much of its box an Array clears in the time that a Table takes for one cell.
	bytesPerTally = 900
	// Several lattices are tried once a closure has so many cells for each seed, and this many more. By
	// then, splitting the seeds costs little beside what has been spent.
	cellsPerSplitSeed, cellsPerSplit = 40, 8000
	// seedsPerLattice is how many seeds repay the cost of starting on a lattice.
	seedsPerLattice = 32
	// Fewer than manySeeds are counted sooner than anything else can be set up.
	manySeeds = 160
	// Tiles have only a slow kernel for these rules. It pays on a field of seeds, whose fronts are rough,
	// and if the box is too large for an Array.
	slowVisits                   = 16
	cellsPerSparseSeed, cheapBox = 100, 20_000
	seedsForTiles                = 64
	// Most of a window is idle in a box as thin as this.
	thinBox = 24
)

// appendOtherRules is for the rules that have no kernel of their own, and for a few seeds under the classic one.
func appendOtherRules(steps []Step, j *job.Job) []Step {
	_, long := j.Rule.Legs()
	bounds, seeds := j.Outline.Bounds(), int64(len(j.Seeds))
	if long <= tile.Reach && min(bounds.Width, bounds.Height) > thinBox && bounds.Fits(cellsPerSparseSeed*seeds) {
		return append(steps, Step{Method: Tiles})
	}
	s, b := lattice.Of(j.Rule.Legs()), j.Box()
	reduced := job.Rule{P: s.Short, Q: s.Long, Threshold: j.Rule.Threshold}
	// The cells of a turned lattice go back one at a time, which is no quicker than counting four moves.
	splits := (reduced.IsKnight() || reduced.IsRook() && !s.Turned) && max(b.Width, b.Height) < lattice.MaxSpan && seeds >= seedsPerLattice
	counted := int64(0)
	switch {
	case min(b.Width, b.Height) <= thinBox:
	case splits:
		if seeds >= manySeeds && 4*max(bounds.Width, bounds.Height) <= 3*seeds*int64(s.Stretch()) {
			steps = append(steps, Step{Method: Lattices, Most: 1})
		}
		counted = cellsPerSplitSeed*seeds + cellsPerSplit
		steps = append(appendCounters(steps, j, 0, counted), Step{Method: Lattices, Most: seeds / seedsPerLattice})
	case long <= tile.Reach && seeds >= seedsForTiles && !b.Fits(cellsPerSparseSeed*seeds+cheapBox):
		return append(steps, Step{Method: Tiles, Patience: slowVisits}, Step{Method: Array, Most: math.MaxInt64})
	}
	return appendCounters(steps, j, counted, math.MaxInt64)
}

// appendCounters adds a Table, an Array or both. The closure is known to have least cells, and they give up beyond most.
func appendCounters(steps []Step, j *job.Job, least, most int64) []Step {
	worthArray := int64(math.MaxInt64)
	if b := j.Box(); b.Fits(j.MaxAllocation()) {
		worthArray = b.Width * b.Height / bytesPerTally
	}
	if max(int64(len(j.Seeds)), least) < worthArray {
		if steps = append(steps, Step{Method: Table, Most: min(worthArray, most)}); most <= worthArray {
			return steps
		}
	}
	return append(steps, Step{Method: Array, Most: most})
}
