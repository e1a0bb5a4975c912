package bitboard

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridlab/impl/internal/guard"
)

func TestVectorRowKernelMatchesPortableWithinBounds(t *testing.T) {
	if AVX2 == nil {
		t.Skip("no AVX2 in this CPU or build")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 500 {
		stride := 2 + trial/2%63
		got := guard.Words(t, 1+5*stride+spareWords, trial%2 == 0)
		for i := range got {
			got[i] = []uint64{0, allCells, random.Uint64(), random.Uint64()}[random.IntN(4)]
		}
		// A board's rows end in empty cells, or a row would attack itself round the end.
		got[1+2*stride], got[3*stride] = allCells, allCells
		want, todo := slices.Clone(got), random.Uint64()>>(64-stride)
		words, west, east, full := AVX2(got, 1+2*stride, stride, todo)
		wantWords, wantWest, wantEast, wantFull := Portable(want, 1+2*stride, stride, todo)
		if !slices.Equal(got, want) || (change{words, west, east}) != (change{wantWords, wantWest, wantEast}) || full != wantFull {
			t.Fatalf("trial %d: the kernels differ", trial)
		}
	}
}
