package hull

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/gridlab/impl/grid"
)

func TestBoxOfADiagonalHoldsItsHullAndOneMoveMore(t *testing.T) {
	seeds := []grid.Point{{X: -12, Y: -12}, {X: 12, Y: 12}}
	for rule, want := range map[struct{ P, Q int }]Box{
		{P: 0, Q: 1}: {-13, -13, 27, 27}, // the hull is the seeds' own square
		{P: 1, Q: 1}: {-13, -13, 27, 27}, // the hull is the diagonal
		{P: 1, Q: 2}: {-14, -14, 29, 29},
	} {
		if got := new(Survey(seeds)).Box(rule.P, rule.Q); got != want {
			t.Errorf("%v: got %v, want %v", rule, got, want)
		}
	}
}

// The knight's hull of a row is a rhombus half as high as it is wide.
func TestBoxOfARowReachesAboveAndBelowIt(t *testing.T) {
	if got, want := new(Survey([]grid.Point{{X: -20}, {X: 20}})).Box(1, 2), (Box{-22, -12, 45, 25}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFitsDoesNotOverflow(t *testing.T) {
	if b := (Box{Width: 3, Height: 4}); !b.Fits(12) || b.Fits(11) || (Box{Width: 1 << 32, Height: 1 << 32}).Fits(math.MaxInt64) {
		t.Error("Fits is wrong")
	}
}

func TestASurveyFindsEveryExtreme(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 2000 {
		reach := []int{5, 1000, 1 << 29, 1<<29 + 1<<28, math.MaxInt >> 3}[trial%5]
		seeds := make([]grid.Point, 1+trial%23)
		for i := range seeds {
			seeds[i] = grid.Point{X: random.IntN(11) - 5, Y: random.IntN(11) - 5}
		}
		seeds[random.IntN(len(seeds))] = grid.Point{X: random.IntN(2*reach+1) - reach, Y: random.IntN(2*reach+1) - reach}
		greatest := func(direction grid.Point) int64 {
			return Dot(direction, slices.MaxFunc(seeds, func(a, b grid.Point) int { return cmp.Compare(Dot(direction, a), Dot(direction, b)) }))
		}
		o := Survey(seeds)
		if o.X != (Range{-greatest(grid.Point{X: -1}), greatest(grid.Point{X: 1})}) || o.Y != (Range{-greatest(grid.Point{Y: -1}), greatest(grid.Point{Y: 1})}) {
			t.Fatalf("%v: %v, %v", seeds, o.X, o.Y)
		}
		for side, got := range o.Octagon() {
			if got != greatest(Normals[side]) {
				t.Fatalf("%v: side %d is at %d", seeds, side, got)
			}
		}
	}
}
