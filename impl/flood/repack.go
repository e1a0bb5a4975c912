package flood

import "example.com/gridlab/impl/grid"

// toTiles returns the open cells that are not in region.
func toTiles(open, region *grid.Board, k *kernels) tileBoard {
	stride := open.Stride()
	t := tileBoard{pitch: 8*stride + 1}
	t.free = make([]uint64, t.pitch*((open.Height()+7)/8+2)+1)
	for y := 0; y < open.Height(); y += 8 {
		k.pack(t.free[t.index(0, y):][:8*stride], band(open, y), band(region, y), stride)
	}
	return t
}

// toRegion sets region to the open cells that are no longer free.
func (t tileBoard) toRegion(open, region *grid.Board, k *kernels) {
	stride := open.Stride()
	for y := 0; y < open.Height(); y += 8 {
		out := band(region, y)
		k.unpack(out, band(open, y), t.free[t.index(0, y):][:8*stride], stride)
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

func packBand(tiles, rows, skip []uint64, stride int) {
	for i := range stride {
		block := (*[8]uint64)(tiles[8*i:])
		for y := range block {
			block[y] = rows[y*stride+i] &^ skip[y*stride+i]
		}
		transposeBytes(block)
	}
}

func unpackBand(out, rows, tiles []uint64, stride int) {
	for i := range stride {
		block := [8]uint64(tiles[8*i:])
		transposeBytes(&block)
		for y, free := range block {
			out[y*stride+i] = rows[y*stride+i] &^ free
		}
	}
}

// transposeBytes exchanges byte i of word j with byte j of word i.
func transposeBytes(w *[8]uint64) {
	swap := func(a, b uint64, shift uint, mask uint64) (uint64, uint64) {
		differ := (a>>shift ^ b) & mask
		return a ^ differ<<shift, b ^ differ
	}
	const halves, quarters, eighths = 0x00000000ffffffff, 0x0000ffff0000ffff, 0x00ff00ff00ff00ff
	a, e := swap(w[0], w[4], 32, halves)
	b, f := swap(w[1], w[5], 32, halves)
	c, g := swap(w[2], w[6], 32, halves)
	d, h := swap(w[3], w[7], 32, halves)
	a, c = swap(a, c, 16, quarters)
	b, d = swap(b, d, 16, quarters)
	e, g = swap(e, g, 16, quarters)
	f, h = swap(f, h, 16, quarters)
	w[0], w[1] = swap(a, b, 8, eighths)
	w[2], w[3] = swap(c, d, 8, eighths)
	w[4], w[5] = swap(e, f, 8, eighths)
	w[6], w[7] = swap(g, h, 8, eighths)
}
