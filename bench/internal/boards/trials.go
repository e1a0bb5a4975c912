package boards

import (
	"fmt"
	"math/rand/v2"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/impl/grid"
)

// Trials adds small boards of any density, with sides that are often near a word's length.
func (solve Solver) Trials(t *suite.Trials) {
	random := rand.New(rand.NewPCG(1, 0))
	side := func() int {
		return []int{1 + random.IntN(8), 1 + random.IntN(140), 63 + random.IntN(3), 127 + random.IntN(3)}[random.IntN(4)]
	}
	for range 200 {
		width, height, share := side(), side(), 0.3+0.75*random.Float64()
		open, err := grid.NewBoard(width, height)
		var instance suite.Instance
		if err == nil {
			open.Set(grid.Point{X: random.IntN(width), Y: random.IntN(height)})
			for cell := range width * height {
				if random.Float64() < share {
					open.Set(grid.Point{X: cell % width, Y: cell / width})
				}
			}
			instance, err = solve(open)
		}
		t.Add(fmt.Sprintf("a random board of %d×%d cells", width, height), instance, err)
	}
}
