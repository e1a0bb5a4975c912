package popcount

import "testing"

func TestEveryWordCountsAtEveryLength(t *testing.T) {
	var words []uint64
	for n := range int64(65) {
		// Word n has n bits, so a word that is missed or counted twice shows.
		words = append(words, 1<<n-1)
		if got, want := Of(words), n*(n+1)/2; got != want {
			t.Errorf("%d words: got %d, want %d", len(words), got, want)
		}
	}
}
