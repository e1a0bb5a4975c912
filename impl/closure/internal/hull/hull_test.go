package hull

import (
	"math"
	"testing"

	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/grid"
)

func TestBoxOfADiagonalHoldsItsHullAndOneMoveMore(t *testing.T) {
	seeds := []grid.Point{{X: -12, Y: -12}, {X: 12, Y: 12}}
	for rule, want := range map[job.Rule]Box{
		{P: 0, Q: 1}:  {-13, -13, 27, 27}, // the hull is the seeds' own square
		{P: 1, Q: 1}:  {-13, -13, 27, 27}, // the hull is the diagonal
		{P: 2, Q: -1}: {-14, -14, 29, 29},
	} {
		if got := BoxOf(seeds, rule); got != want {
			t.Errorf("%v: got %v, want %v", rule, got, want)
		}
	}
}

// The knight's hull of a row is a rhombus half as high as it is wide.
func TestBoxOfARowReachesAboveAndBelowIt(t *testing.T) {
	if got, want := BoxOf([]grid.Point{{X: -20}, {X: 20}}, job.Rule{P: 1, Q: 2}), (Box{-22, -12, 45, 25}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFitsDoesNotOverflow(t *testing.T) {
	if b := (Box{Width: 3, Height: 4}); !b.Fits(12) || b.Fits(11) || (Box{Width: 1 << 32, Height: 1 << 32}).Fits(math.MaxInt64) {
		t.Error("Fits is wrong")
	}
}
