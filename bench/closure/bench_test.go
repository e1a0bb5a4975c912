package closure

import (
	"errors"
	"math"
	"testing"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/seed"
)

func BenchmarkClosure(b *testing.B) { suite.Bench(b, Problem()) }

func TestAnswers(t *testing.T) { suite.Test(t, Problem()) }

func TestAFileWithTooLargeAClosureIsRefused(t *testing.T) {
	for n, want := range map[int]bool{17_330: true, 17_310: false} {
		if seeds, _ := seed.Cross(n); isTooLarge(seeds) != want {
			t.Errorf("the cross of %d", n)
		}
	}
	seeds, _ := seed.Cross(30_000)
	if _, err := FileCase("cross", seeds).Build(); !errors.Is(err, errTooLarge) {
		t.Error(err)
	}
}

func TestTheCriticalSeedsFillTheirSquare(t *testing.T) {
	for _, n := range []int{100, 500, 1000, 10_000} {
		if set, err := closure.Grow(t.Context(), square(n, takingOver), closure.Options{}); err != nil || float64(set.Count()) < 0.9*float64(n)*math.Log(float64(n))/takingOver {
			t.Errorf("%d seeds grow to %d cells, %v", n, set.Count(), err)
		}
	}
}
