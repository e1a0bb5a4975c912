package forest

import (
	"math/rand/v2"
	"testing"
	"unsafe"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/guard"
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

// guarded returns room for n numbers, beside a page that may not be touched.
func guarded(t *testing.T, n int, atStart bool) []int32 {
	words := guard.Words(t, n/2+1, atStart)
	all := unsafe.Slice((*int32)(unsafe.Pointer(&words[0])), 2*len(words))
	if atStart {
		return all[:n]
	}
	return all[len(all)-n:]
}

func TestOneForestLabelsBoardAfterBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	had := hasVectors
	defer func() { hasVectors = had }()
	var f Forest
	for i := range 3000 {
		width, height, neighbours, share := []int{1, 5, 63, 64, 65, 128, 130, 256}[i%8], 1+random.IntN(9), 4<<random.IntN(2), random.Float64()
		open, _ := grid.NewBoard(width, height)
		// Rows that mostly repeat the one above give words in which nothing happens, beside others.
		change := []float64{1, 0.05, 0.005, 0}[random.IntN(4)]
		for cell := range width * height {
			p := grid.Point{X: cell % width, Y: cell / width}
			isOpen := open.Has(p.Add(grid.Point{Y: -1}))
			if p.Y == 0 || p.X%64 == 63 && random.Float64() < 10*change || random.Float64() < change {
				isOpen = random.Float64() < share
			}
			if isOpen {
				open.Set(p)
			}
		}
		want, regions := labelPlainly(open, neighbours)
		f.Cut(open, neighbours)
		hasVectors = had && i%16 < 8
		if got := f.Grow(guarded(t, f.Runs(), i%32 < 16)); got != int(regions) {
			t.Fatalf("board %d has %d regions, want %d", i, got, regions)
		}
		for p, label := range want {
			if got := f.LabelAt(p); got != label {
				t.Fatalf("board %d: %v has label %d, want %d", i, p, got, label)
			}
		}
	}
}

// A run that ends in a word without meetings must not lend its cell in the top row to the next run.
func TestARunInTheBottomRowIsNumberedLastAfterAnEvenWord(t *testing.T) {
	open, _ := grid.NewBoard(192, 4)
	for i := range 4 * 8 {
		open.Set(grid.Point{X: 60 + i%8, Y: i / 8})
	}
	inOrder := []grid.Point{{X: 60}, {Y: 2}, {X: 140, Y: 2}, {X: 128, Y: 3}}
	for _, p := range inOrder {
		open.Set(p)
	}
	var f Forest
	f.Cut(open, 8)
	f.Grow(make([]int32, f.Runs()))
	for i, p := range inOrder {
		if got := f.LabelAt(p); int(got) != i+1 {
			t.Errorf("%v has label %d, want %d", p, got, i+1)
		}
	}
}
