package closure

import (
	"fmt"
	"math/rand/v2"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

// trials seeds small boxes of any shape and density, on all sides of the origin.
func trials(t *suite.Trials) {
	random := rand.New(rand.NewPCG(1, 0))
	for i := range 200 {
		side := []int{6, 12, 24, 80}[i%4]
		width, height, left, top := 1+random.IntN(side), 1+random.IntN(side), random.IntN(200)-130, random.IntN(200)-130
		seeds := make([]grid.Point, 1+random.IntN(max(width*height/3, 1)))
		for j, cell := range random.Perm(width * height)[:len(seeds)] {
			seeds[j] = grid.Point{X: left + cell%width, Y: top + cell/width}
		}
		instance, err := solved(task{seeds, closure.Rule{P: 1, Q: []int{2, 2, 2, 2, 3}[i%5], Threshold: needed}})
		t.Add(fmt.Sprintf("%d random seeds in %d×%d cells", len(seeds), width, height), instance, err)
	}
}
