package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridlab/impl/internal/guard"
	"example.com/gridlab/impl/internal/runs"
)

func TestVectorKernelsMatchPortableWithinBounds(t *testing.T) {
	if AVX2 == nil {
		t.Skip("no AVX2 in this CPU or build")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		stride := VectorWords + trial/2%10
		words := func(n int, value func(i int) uint64) []uint64 {
			w := guard.Words(t, n, trial%2 == 0)
			for i := range w {
				w[i] = value(i)
			}
			return w
		}
		noise := func(int) uint64 { return random.Uint64() | random.Uint64() }
		a, b := words(8*stride, noise), words(8*stride, noise)
		for _, pair := range [][2]func(out, a, b []uint64, stride int){{AVX2.Pack, Portable.Pack}, {AVX2.Unpack, Portable.Unpack}} {
			got, want := words(8*stride, noise), make([]uint64, 8*stride)
			pair[0](got, a, b, stride)
			pair[1](want, a, b, stride)
			if !slices.Equal(got, want) {
				t.Fatalf("repacking differs at stride %d", stride)
			}
		}

		// The portable kernel may follow a path through the rows beside the two, so those are complete.
		open := words(6*stride, noise)
		got := words(6*stride, func(i int) uint64 { return runs.Whole(open[i]&(1<<random.IntN(100)), open[i]) })
		copy(open[:2*stride], got)
		copy(open[4*stride:], got[4*stride:])
		want, diagonal := slices.Clone(got), -uint64(trial/20%2)
		for k, region := range map[*Set][]uint64{AVX2: got, Portable: want} {
			for changed := 1; changed != 0; {
				_, changed = k.Relax(region, open, words(stride+VectorWords, noise), 2*stride, stride, stride, 3, 3, diagonal)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("relax differs at stride %d", stride)
		}
	}
}

func TestFillRunStopsAtWallsAndEdges(t *testing.T) {
	// The only walls are at columns 10 and 140.
	row := []uint64{allCells &^ (1 << 10), allCells, allCells &^ (1 << 12)}
	for x, want := range map[int][2]int{0: {0, 10}, 11: {11, 140}, 139: {11, 140}, 191: {141, 192}} {
		got := make([]uint64, len(row))
		if left, right := FillRun(row, got, x); [2]int{left, right} != want {
			t.Errorf("from %d: got [%d,%d), want %v", x, left, right, want)
		}
		for column := range 64 * len(row) {
			if filled := got[column/64]>>(column%64)&1 != 0; filled != (want[0] <= column && column < want[1]) {
				t.Fatalf("from %d: column %d is wrong", x, column)
			}
		}
	}
}
