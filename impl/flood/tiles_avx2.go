package flood

import (
	"example.com/gridlab/impl/flood/internal/kernel"
	"example.com/gridlab/impl/grid"
)

// tilesAVX2 is [Tiles] with AVX2 instructions to repack the board, 32 tiles at once.
// Rows too short for a vector get the portable code.
func tilesAVX2(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	if kernel.AVX2 == nil {
		return nil, errNoAVX2
	}
	return tilesWith(kernel.Fastest(open), open, start, c)
}
