package flood

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridlab/impl/internal/guard"
)

func TestVectorKernelsMatchPortableWithinBounds(t *testing.T) {
	if avx2 == nil {
		t.Skip(errNoAVX2)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		stride := vectorWords + trial/2%10
		words := func(n int, value func(i int) uint64) []uint64 {
			w := guard.Words(t, n, trial%2 == 0)
			for i := range w {
				w[i] = value(i)
			}
			return w
		}
		noise := func(int) uint64 { return random.Uint64() | random.Uint64() }
		a, b := words(8*stride, noise), words(8*stride, noise)
		for _, pair := range [][2]func(out, a, b []uint64, stride int){{avx2.pack, portable.pack}, {avx2.unpack, portable.unpack}} {
			got, want := words(8*stride, noise), make([]uint64, 8*stride)
			pair[0](got, a, b, stride)
			if pair[1](want, a, b, stride); !slices.Equal(got, want) {
				t.Fatalf("repacking differs at stride %d", stride)
			}
		}

		open := words(6*stride, noise)
		got := words(6*stride, func(i int) uint64 { return wholeRuns(open[i]&(1<<random.IntN(100)), open[i]) })
		want, diagonal := slices.Clone(got), -uint64(trial/20%2)
		for k, region := range map[*kernels][]uint64{avx2: got, portable: want} {
			for changed := 1; changed != 0; {
				_, changed = k.relax(region, open, words(stride+vectorWords, noise), 2*stride, stride, stride, 3, 3, diagonal)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("relax differs at stride %d", stride)
		}
	}
}
