package forest

import (
	"math/rand/v2"
	"testing"

	"example.com/gridlab/impl/grid"
)

// labelPlainly numbers the regions in reading order, by a search from each first cell.
func labelPlainly(open *grid.Board, neighbours int) (labels map[grid.Point]int32, regions int32) {
	steps := []grid.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}}[:neighbours]
	labels = map[grid.Point]int32{}
	var visit func(p grid.Point)
	visit = func(p grid.Point) {
		if open.Has(p) && labels[p] == 0 {
			labels[p] = regions
			for _, step := range steps {
				visit(p.Add(step))
			}
		}
	}
	for i := range open.Width() * open.Height() {
		if p := (grid.Point{X: i % open.Width(), Y: i / open.Width()}); open.Has(p) && labels[p] == 0 {
			regions++
			visit(p)
		}
	}
	return labels, regions
}

func TestOneForestLabelsBoardAfterBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var f Forest
	for i := range 300 {
		width, height, neighbours, share := []int{1, 5, 63, 64, 65, 130}[i%6], 1+random.IntN(9), 4<<random.IntN(2), random.Float64()
		open, _ := grid.NewBoard(width, height)
		for cell := range width * height {
			if random.Float64() < share {
				open.Set(grid.Point{X: cell % width, Y: cell / width})
			}
		}
		want, regions := labelPlainly(open, neighbours)
		f.Cut(open, neighbours)
		if got := f.Grow(make([]int32, f.Runs())); got != int(regions) {
			t.Fatalf("board %d has %d regions, want %d", i, got, regions)
		}
		for p, label := range want {
			if got := f.LabelAt(p); got != label {
				t.Fatalf("board %d: %v has label %d, want %d", i, p, got, label)
			}
		}
	}
}
