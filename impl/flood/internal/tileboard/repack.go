package tileboard

import (
	"example.com/gridlab/impl/flood/internal/kernel"
	"example.com/gridlab/impl/grid"
)

// New returns a board whose free cells are the open cells that are not in region.
func New(open, region *grid.Board, k *kernel.Set) Board {
	openWords, regionWords, stride, height := open.Words(), region.Words(), open.Stride(), open.Height()
	t := Board{pitch: 8*stride + 1}
	t.free = make([]uint64, t.pitch*((height+7)/8+2)+1)
	for y := 0; y < height; y += 8 {
		k.Pack(t.free[t.index(0, y):][:8*stride], band(openWords, y, stride), band(regionWords, y, stride), stride)
	}
	return t
}

// ToRegion sets region to the open cells that are no longer free.
func (t Board) ToRegion(open, region *grid.Board, k *kernel.Set) {
	openWords, regionWords, stride, height := open.Words(), region.Words(), open.Stride(), open.Height()
	for y := 0; y < height; y += 8 {
		out := band(regionWords, y, stride)
		k.Unpack(out, band(openWords, y, stride), t.free[t.index(0, y):][:8*stride], stride)
		if y+8 > height {
			copy(regionWords[y*stride:], out)
		}
	}
}

// band returns the eight rows from y on. At the board's end it is a padded copy.
func band(words []uint64, y, stride int) []uint64 {
	size := 8 * stride
	rest := words[y*stride:]
	if len(rest) >= size {
		return rest[:size]
	}
	padded := make([]uint64, size)
	copy(padded, rest)
	return padded
}
