package lattice

import (
	"math/rand/v2"
	"testing"

	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
)

func TestLeapersReduce(t *testing.T) {
	for legs, want := range map[[2]int][2]int{{2, 4}: {1, 2}, {1, 3}: {1, 2}, {7, 21}: {1, 2}, {0, 3}: {0, 1}, {5, 5}: {0, 1}, {2, 3}: {2, 3}, {1, 5}: {2, 3}} {
		if s := Of(legs[0], legs[1]); [2]int{s.Short, s.Long} != want {
			t.Errorf("%v: got %+v", legs, s)
		}
	}
}

func TestRestoringUndoesSplitting(t *testing.T) {
	random, corner := rand.New(rand.NewPCG(1, 2)), grid.Point{X: -1000, Y: -7}
	for _, legs := range [][2]int{{2, 4}, {1, 3}, {0, 999}, {333, 999}} {
		s, missing := Of(legs[0], legs[1]), map[grid.Point]bool{}
		var seeds []grid.Point
		for i := range 500 {
			spread := []int{12, 1<<30 - 1}[i%2]
			seeds = append(seeds, corner.Add(grid.Point{X: random.IntN(spread), Y: random.IntN(spread)}))
			missing[seeds[i]] = true
		}
		for _, part := range s.Split(seeds, corner, len(seeds)) {
			var cells store.List
			for _, p := range part.Seeds {
				cells = append(cells, store.WordOf(p))
			}
			s.Restore(part, cells.Merged(), func(p, step grid.Point, count int) {
				for ; count > 0; p, count = p.Add(step), count-1 {
					if !missing[p] {
						t.Fatalf("%v: %v is no seed, or came twice", legs, p)
					}
					delete(missing, p)
				}
			})
		}
		if len(missing) > 0 || s.Split(seeds, corner, 1) != nil {
			t.Errorf("%v: %d seeds were lost, or the lattices were taken for one", legs, len(missing))
		}
	}
}
