package words

import (
	"strings"
	"testing"
)

func BenchmarkCount(b *testing.B) {
	text := strings.Repeat("The knight leaps, and the king walks; the flood fills what is left. ", 100)
	for b.Loop() {
		if got := Count(text)["the"]; got != 300 {
			b.Fatal("the is counted", got, "times")
		}
	}
}
