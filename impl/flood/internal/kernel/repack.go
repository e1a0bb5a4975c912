package kernel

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
