package flood

import (
	"math"

	"example.com/gridlab/impl/flood/internal/kernel"
	"example.com/gridlab/impl/flood/internal/tileboard"
	"example.com/gridlab/impl/grid"
)

// Tiles repacks the board into 8×8 tiles of one word each, and spreads the
// region through a queue of tiles. The cost hardly depends on how the walls lie.
func Tiles(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	return tilesWith(kernel.Portable, open, start, c)
}

func tilesWith(k *kernel.Set, open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	open, err := prepare(open, start, c)
	if err != nil {
		return nil, err
	}
	region := open.Blank()
	var t tileboard.Board
	t.Load(open, region, k)
	t.Arrive(start.X&^63, start.Y, 1<<(start.X&63))
	t.Fill(int(c), math.MaxInt)
	t.ToRegion(open, region, k)
	return region, nil
}
