package tileboard

import (
	"example.com/gridlab/impl/flood/internal/kernel"
	"example.com/gridlab/impl/grid"
)

// New returns a board whose free cells are the open cells that are not in region.
func New(open, region *grid.Board, k *kernel.Set) Board {
	stride := open.Stride()
	t := Board{pitch: 8*stride + 1}
	t.free = make([]uint64, t.pitch*((open.Height()+7)/8+2)+1)
	for y := 0; y < open.Height(); y += 8 {
		k.Pack(t.free[t.index(0, y):][:8*stride], band(open, y), band(region, y), stride)
	}
	return t
}

// ToRegion sets region to the open cells that are no longer free.
func (t Board) ToRegion(open, region *grid.Board, k *kernel.Set) {
	stride := open.Stride()
	for y := 0; y < open.Height(); y += 8 {
		out := band(region, y)
		k.Unpack(out, band(open, y), t.free[t.index(0, y):][:8*stride], stride)
		if y+8 > open.Height() {
			copy(region.Words()[y*stride:], out)
		}
	}
}

// band returns the eight rows from y on. At the board's end it is a padded copy.
func band(b *grid.Board, y int) []uint64 {
	size := 8 * b.Stride()
	rest := b.Words()[y*b.Stride():]
	if len(rest) >= size {
		return rest[:size]
	}
	padded := make([]uint64, size)
	copy(padded, rest)
	return padded
}
