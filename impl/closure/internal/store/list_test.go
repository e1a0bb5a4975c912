package store

import (
	"math/rand/v2"
	"testing"

	"example.com/gridlab/impl/grid"
)

func TestListActsLikeAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var list List
	want := map[grid.Point]bool{}
	for range 20 {
		w := Word{random.IntN(200) - 100, random.IntN(4), random.Uint64() & random.Uint64()}
		list = list.AppendAligned(w)
		for i := range 64 {
			if w.Cells>>i&1 != 0 {
				want[grid.Point{X: w.X + i, Y: w.Y}] = true
			}
		}
	}
	list = list.Merged()
	if list.Count() != int64(len(want)) {
		t.Errorf("got %d cells, want %d", list.Count(), len(want))
	}
	for i := range 400 * 5 {
		if p := (grid.Point{X: i%400 - 200, Y: i / 400}); list.Contains(p) != want[p] {
			t.Fatalf("Contains(%v) is wrong", p)
		}
	}
}
