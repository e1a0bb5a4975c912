package flood

import (
	"fmt"

	"example.com/gridlab/impl/grid"
)

// kernels is the contract between the portable and the vector code.
type kernels struct {
	// A band is eight rows of stride words, and so is a row of tiles.
	// pack sets tiles to the cells of the band rows that are not in the band skip.
	pack func(tiles, rows, skip []uint64, stride int)
	// unpack sets the band out to the cells of the band rows that are not in tiles.
	unpack func(out, rows, tiles []uint64, stride int)
	// relax visits, for each bit i of todo from the lowest, the row of region that
	// starts at word at+i·rowStep. It adds every open cell that touches the region,
	// with the rest of that cell's run within its word. If the row changes, the next
	// is visited too, provided that its bit is in allowed. It returns the rows that
	// changed, and how many words did. Each row has two rows on either side of it.
	// gain is scratch space of stride+vectorWords words. diagonal is allCells for
	// [Eight] and 0 for [Four].
	relax func(region, open, gain []uint64, at, rowStep, stride int, todo, allowed, diagonal uint64) (rows uint64, words int)
}

// vectorWords is the shortest row that the vector kernels take.
const vectorWords = 4

var portable = &kernels{packBand, unpackBand, relaxRows}

// fastest returns the best kernels for this CPU and board.
func fastest(open *grid.Board) *kernels {
	if avx2 != nil && open != nil && open.Stride() >= vectorWords {
		return avx2
	}
	return portable
}

var errNoAVX2 = fmt.Errorf("%w: no AVX2 in this CPU or build", grid.ErrDeclined)

func tilesAVX2(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	if avx2 == nil {
		return nil, errNoAVX2
	}
	return tilesWith(fastest(open), open, start, c)
}

func sweepsAVX2(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	if avx2 == nil {
		return nil, errNoAVX2
	}
	return sweepsWith(fastest(open), open, start, c)
}
