package closure

import (
	"math"
	"math/rand/v2"

	"example.com/gridlab/impl/grid"
)

func transposed(p grid.Point) grid.Point { return grid.Point{X: p.Y, Y: p.X} }
func doubled(p grid.Point) grid.Point    { return p.Add(p) }

// mapped returns a construction whose seeds are moved.
func mapped(construct func(int) ([]grid.Point, error), move func(grid.Point) grid.Point) func(int) ([]grid.Point, error) {
	return func(n int) ([]grid.Point, error) {
		seeds, err := construct(n)
		for i, p := range seeds {
			seeds[i] = move(p)
		}
		return seeds, err
	}
}

// takingOver is a k for [square] at which the seeds fill it.
const takingOver = 1.3

// square fills a square to a density of k/ln n. At these sizes, k=1 is about
// where a square goes from hardly growing to filling its hull.
func square(n int, k float64) []grid.Point {
	side := int(math.Sqrt(float64(n) * math.Log(float64(n)) / k))
	seeds := make([]grid.Point, n)
	for i, cell := range rand.New(rand.NewPCG(1, uint64(n))).Perm(side * side)[:n] {
		seeds[i] = grid.Point{X: cell % side, Y: cell / side}
	}
	return seeds
}

// scattered spreads seeds over ±10⁹: half alone, and half in patches of ten.
func scattered(n int) (seeds []grid.Point) {
	const reach, patchSide = 1_000_000_000, 5
	random := rand.New(rand.NewPCG(1, uint64(n)))
	for place := 0; len(seeds) < n; place++ {
		x, y, size := random.IntN(2*reach-patchSide)-reach, random.IntN(2*reach-patchSide)-reach, 1
		if place%11 == 0 {
			size = 10
		}
		for _, cell := range random.Perm(patchSide * patchSide)[:size] {
			seeds = append(seeds, grid.Point{X: x + cell%patchSide, Y: y + cell/patchSide})
		}
	}
	return seeds[:n]
}
