package tileboard

import (
	"math"
	"testing"

	"example.com/gridlab/impl/flood/internal/kernel"
	"example.com/gridlab/impl/grid"
)

// Both diagonals of this board pass from tile to tile through corners only.
func TestOnlyEightNeighboursCrossCorners(t *testing.T) {
	const side = 80
	open, _ := grid.NewBoard(side, side+3)
	for i := range side {
		open.Set(grid.Point{X: i, Y: i})
		open.Set(grid.Point{X: side - 1 - i, Y: i})
	}
	open.Set(grid.Point{X: 70, Y: side + 2})
	// Four neighbours reach only the 2×2 square where the diagonals meet.
	for neighbours, want := range map[int]int{4: 4, 8: 2 * side} {
		region := open.Blank()
		var tiles Board
		tiles.Load(open, region, kernel.Portable)
		tiles.Arrive(0, side/2, 1<<(side/2))
		tiles.Fill(neighbours, math.MaxInt)
		tiles.ToRegion(open, region, kernel.Portable)
		if region.Count() != want {
			t.Errorf("%d neighbours: got %d cells, want %d", neighbours, region.Count(), want)
		}
	}
}

func TestATallerBoardLeavesNoPathBelowTheNext(t *testing.T) {
	var tiles Board
	tall, _ := grid.NewBoard(3, 7)
	tall.SetAll()
	tiles.Load(tall, tall.Blank(), kernel.Portable)

	open, _ := grid.NewBoard(3, 1)
	open.Set(grid.Point{X: 0})
	open.Set(grid.Point{X: 2})
	region := open.Blank()
	tiles.Load(open, region, kernel.Portable)
	tiles.Arrive(0, 0, 1)
	tiles.Fill(4, math.MaxInt)
	if tiles.ToRegion(open, region, kernel.Portable); region.Count() != 1 {
		t.Errorf("got %d cells, want 1", region.Count())
	}
}
