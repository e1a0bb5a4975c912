package runs

import (
	"math/rand/v2"
	"testing"
)

func TestWholeAgreesWithSpreadingACellAtATime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 5000 {
		// Few walls make the long runs that need every shift.
		free := ^uint64(0)
		for range i % 20 {
			free &^= 1 << random.IntN(64)
		}
		seeds := free & (1<<random.IntN(64) | 1<<(i%64))
		want := seeds
		for range 64 {
			want |= (want<<1 | want>>1) & free
		}
		if got := Whole(seeds, free); got != want {
			t.Fatalf("Whole(%#x, %#x) = %#x, want %#x", seeds, free, got, want)
		}
	}
}
