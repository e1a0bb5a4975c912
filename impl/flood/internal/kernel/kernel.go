// Package kernel holds the kernels of the flood fills: their innermost loops, which
// work on rows of cells packed 64 to a word. Those in a [Set] exist both in plain Go and
// in AVX2 assembly, which impl/internal/asmgen generates.
//
// A run is a horizontal line of open cells from one wall to the next. To relax a row is
// to add to the region the open cells of that row that touch the region.
package kernel

import "example.com/gridlab/impl/grid"

// Set is the kernels for one kind of CPU. Its comments are the contract that both the
// portable and the vector code keep.
//
// Rows have stride words each. A band is eight rows, which hold the same cells as one
// row of 8×8 tiles.
type Set struct {
	// Pack sets tiles to the cells of the band rows that are not in the band skip.
	Pack func(tiles, rows, skip []uint64, stride int)
	// Unpack sets the band out to the cells of the band rows that are not in tiles.
	Unpack func(out, rows, tiles []uint64, stride int)
	// Relax visits, for each bit i of todo from the lowest, the row of region that
	// starts at word at+i·rowStep. It adds every open cell that touches the region,
	// with the rest of that cell's run within its word, and may add other cells that
	// those reach. If the row changes, the next is visited too, provided that its bit is in
	// allowed. It returns the rows that changed, and how many words did.
	// Each row must have two rows on either side of it.
	// gain is scratch space of stride+VectorWords words. diagonal has every bit set if
	// cells that share only a corner touch, and is 0 otherwise.
	Relax func(region, open, gain []uint64, at, rowStep, stride int, todo, allowed, diagonal uint64) (rows uint64, words int)
}

// VectorWords is the shortest row that the vector kernels take.
const VectorWords = 4

// Portable is the kernels in plain Go.
var Portable = &Set{packBand, unpackBand, relaxRows}

// Fastest returns the best kernels for this CPU and board.
func Fastest(open *grid.Board) *Set {
	if AVX2 != nil && open.Stride() >= VectorWords {
		return AVX2
	}
	return Portable
}
