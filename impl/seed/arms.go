package seed

import (
	"math"
	"slices"

	"example.com/gridlab/impl/grid"
)

const (
	// period is the number of seeds that push all eight sides out by six lines. That
	// adds the smallest octagon to the closure, and leaves its corners as they were.
	period = 12
	// minCore is the least core whose corners are too far apart to disturb each other.
	minCore = 60
)

// corners are those of the smallest octagon. In one period, each corner of the
// closure moves by the one that points its way.
var corners = []grid.Point{{X: 3}, {X: 2, Y: 2}, {Y: 3}, {X: -2, Y: 2}, {X: -3}, {X: -2, Y: -2}, {Y: -3}, {X: 2, Y: -2}}

// coreSize returns how many of n seeds are placed freely. The rest lie on arms.
func coreSize(n int) int { return min(n, minCore+n%period) }

// lengthen returns the first n of a sequence whose last two periods are the first
// two seeds of each of twelve straight arms.
func lengthen(start []grid.Point, n int) []grid.Point {
	seeds := append(make([]grid.Point, 0, n), start[:min(n, len(start))]...)
	for i := len(seeds); i < n; i++ {
		last, before := seeds[i-period], seeds[i-2*period]
		seeds = append(seeds, grid.Point{X: 2*last.X - before.X, Y: 2*last.Y - before.Y})
	}
	return seeds
}

// findArms looks for a period of seeds that grow core evenly on all sides, and
// returns sequences for lengthen. They are guesses, for the caller to evaluate.
func (b *beam) findArms(core *shape) (sequences [][]grid.Point) {
	const widest, guesses = 128, 2
	// The closure's hull is its seeds' hull, and the moves are its sides' normals.
	hull := make([]int, len(knightMoves))
	var sum grid.Point
	for i, normal := range knightMoves {
		hull[i] = math.MinInt
		for _, p := range core.seeds {
			hull[i] = max(hull[i], dot(normal, p))
		}
		sum = grid.Point{X: sum.X + hull[i]*normal.X, Y: sum.Y + hull[i]*normal.Y}
	}
	withinOnePeriod := func(p grid.Point) bool {
		for i, normal := range knightMoves {
			if dot(normal, p) > hull[i]+6 {
				return false
			}
		}
		return true
	}
	defer func(width int) { b.width = width }(b.width)
	b.width = min(b.width, widest)
	shapes := []*shape{core}
	for range period {
		shapes = b.extend(shapes, withinOnePeriod)
	}
	for _, s := range shapes[:min(len(shapes), guesses)] {
		sequence := slices.Clone(s.seeds)
		for _, p := range s.seeds[len(core.seeds):] {
			// sum is twenty times the hull's centre.
			step := nearestCorner(grid.Point{X: 20*p.X - sum.X, Y: 20*p.Y - sum.Y})
			sequence = append(sequence, grid.Point{X: p.X + step.X, Y: p.Y + step.Y})
		}
		sequences = append(sequences, sequence)
	}
	return sequences
}

func nearestCorner(direction grid.Point) grid.Point {
	return slices.MaxFunc(corners, func(a, b grid.Point) int { return dot(a, direction) - dot(b, direction) })
}

func dot(a, b grid.Point) int { return a.X*b.X + a.Y*b.Y }
