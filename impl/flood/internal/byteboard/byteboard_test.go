package byteboard

import (
	"math/rand/v2"
	"testing"

	"example.com/gridlab/impl/grid"
)

func TestCellsKeepTheirPlacesBothWays(t *testing.T) {
	const width, height = 130, 3
	random := rand.New(rand.NewPCG(1, 2))
	open, _ := grid.NewBoard(width, height)
	for range width * height {
		open.Set(grid.Point{X: random.IntN(width), Y: random.IntN(height)})
	}
	board, err := Unpack(open)
	if err != nil {
		t.Fatal(err)
	}
	want := open.Blank()
	// The range includes the border, which must be walls.
	for y := -1; y <= height; y++ {
		for x := -1; x <= width; x++ {
			p := grid.Point{X: x, Y: y}
			if (board.Cells[board.Index(p)] == Unreached) != open.Has(p) {
				t.Fatalf("%v was unpacked wrongly", p)
			}
			if open.Has(p) && random.IntN(2) == 0 {
				board.Cells[board.Index(p)] = Reached
				want.Set(p)
			}
		}
	}
	if !board.Region(open).Equal(want) {
		t.Error("the region is not the reached cells")
	}
}
