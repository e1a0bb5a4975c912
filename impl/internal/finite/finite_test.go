package finite

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/gridlab/impl/grid"
)

// The sides are beside those at which another window is needed, or the last one overlaps two.
func TestWindowsAgreeWithCountersThroughUndoing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sides := []int{64, 65, 66, 67, 68, 119, 120, 121, 123, 124, 125, 127, 128, 129, 181, 185, 302}
	knight := []grid.Point{{X: 1, Y: 2}, {X: 2, Y: 1}, {X: -1, Y: 2}, {X: -2, Y: 1}, {X: 1, Y: -2}, {X: 2, Y: -1}, {X: -1, Y: -2}, {X: -2, Y: -1}}
	rook := []grid.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}
	for trial := range 150 {
		b := Board{sides[random.IntN(len(sides))], sides[random.IntN(len(sides))], trial%2 == 0}
		moves, threshold := [][]grid.Point{knight, knight, rook}[trial%3], []int{4, 3, 2}[trial%3]
		counters := NewCounters(b, moves, threshold)
		windows, _ := NewWindows(b, moves, threshold)
		for counters.Filled < b.Cells()/2 {
			seeds := make([]grid.Point, []int{1, 3, int(b.Cells() / 60)}[random.IntN(3)])
			for i := range seeds {
				seeds[i] = grid.Point{X: random.IntN(b.Width), Y: random.IntN(b.Height)}
			}
			windows.Mark()
			windows.Seed(seeds)
			if random.IntN(3) == 0 {
				windows.Spread(random.IntN(9), math.MaxInt64)
				windows.Undo()
				continue
			}
			for _, p := range seeds {
				counters.Seed(p)
			}
			if !counters.Spread(math.MaxInt) || !windows.Spread(math.MaxInt, math.MaxInt64) || windows.Filled != counters.Filled || windows.Cells.Count() != int(counters.Filled) {
				t.Fatalf("%+v with threshold %d: %d cells, want %d", b, threshold, windows.Filled, counters.Filled)
			}
		}
	}
}
