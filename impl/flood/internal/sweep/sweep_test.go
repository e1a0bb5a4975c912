package sweep

import (
	"slices"
	"testing"

	"example.com/gridlab/impl/flood/internal/kernel"
	"example.com/gridlab/impl/grid"
)

// The path goes down one column and up the next, so it needs a sweep for each. The
// narrow board is done within the budget, and the wide one is left to the tiles.
func TestWindingPathIsFollowedToItsEnd(t *testing.T) {
	const height = 150
	for _, width := range []int{5, 301} {
		open, _ := grid.NewBoard(width+2, height)
		for i := range width * height {
			if x, y := i%width, i/width; x%2 == 0 || y == x/2%2*(height-1) {
				open.Set(grid.Point{X: x, Y: y})
			}
		}
		island := grid.Point{X: width + 1, Y: 70}
		open.Set(island)
		for _, k := range []*kernel.Set{kernel.Portable, kernel.Fastest(open)} {
			region := open.Blank()
			kernel.FillRun(open.Words()[:open.Stride()], region.Words(), 0)
			new(Space).Spread(k, open, region, []grid.Point{{}}, 0, 0, 4)
			if region.Has(island) || region.Count() != open.Count()-1 {
				t.Errorf("width %d: got %d cells, want %d", width, region.Count(), open.Count()-1)
			}
		}
	}
}

func TestWhatASpaceHeldBeforeDoesNotMatter(t *testing.T) {
	// Two columns reach both edges of the board, and nothing joins them.
	open, _ := grid.NewBoard(3, 5)
	for y := range open.Height() {
		open.Set(grid.Point{X: 0, Y: y})
		open.Set(grid.Point{X: 2, Y: y})
	}
	region, space := open.Blank(), Space{words: slices.Repeat([]uint64{allCells}, 100)}
	region.Set(grid.Point{})
	if space.Spread(kernel.Portable, open, region, []grid.Point{{}}, 0, 0, 8); region.Count() != open.Height() {
		t.Errorf("got %d cells, want %d", region.Count(), open.Height())
	}
}
