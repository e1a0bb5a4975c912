package tileboard

import (
	"example.com/gridlab/impl/flood/internal/kernel"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/buffer"
)

// Load makes the free cells the open ones that are not in region.
func (t *Board) Load(open, region *grid.Board, k *kernel.Set) {
	openWords, regionWords, stride, height := open.Words(), region.Words(), open.Stride(), open.Height()
	t.pitch, t.level = 8*stride+1, t.level[:0]
	t.free, t.lastBands = buffer.Zeroed(t.free, t.pitch*((height+7)/8+2)+1), buffer.Zeroed(t.lastBands, 2*8*stride)
	for y := 0; y < height; y += 8 {
		k.Pack(t.free[t.index(0, y):][:8*stride], band(openWords, y, stride, t.lastBands), band(regionWords, y, stride, t.lastBands[8*stride:]), stride)
	}
}

// ToRegion sets region to the open cells that are no longer free.
func (t *Board) ToRegion(open, region *grid.Board, k *kernel.Set) {
	openWords, regionWords, stride, height := open.Words(), region.Words(), open.Stride(), open.Height()
	for y := 0; y < height; y += 8 {
		out := band(regionWords, y, stride, t.lastBands[8*stride:])
		k.Unpack(out, band(openWords, y, stride, t.lastBands), t.free[t.index(0, y):][:8*stride], stride)
		if y+8 > height {
			copy(regionWords[y*stride:], out)
		}
	}
}

// band returns the eight rows from y on. At the board's end it copies them into padded.
func band(words []uint64, y, stride int, padded []uint64) []uint64 {
	size := 8 * stride
	rest := words[y*stride:]
	if len(rest) >= size {
		return rest[:size]
	}
	copy(padded, rest)
	return padded[:size]
}
