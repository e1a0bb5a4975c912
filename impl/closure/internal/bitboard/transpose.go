package bitboard

import (
	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/grid"
)

// NewTransposed is [New] with x and y exchanged, in the box and in every seed. The rule is
// the same either way, and sweeps are quickest along the longer side.
func NewTransposed(j *job.Job, seeds []grid.Point, b hull.Box) (*Board, error) {
	board, err := New(j, nil, b.Transposed())
	if err != nil {
		return nil, err
	}
	cells, left, top, stride := board.Cells[1:], board.Left, board.Top, board.Stride
	for _, seed := range seeds {
		x := seed.Y - left
		cells[(seed.X-top)*stride+x>>6] |= 1 << (x & 63)
	}
	return board, nil
}

// Transposed returns the cells with x and y exchanged, on a board that cannot be swept.
func (b *Board) Transposed() *Board {
	t := &Board{Left: b.Top, Top: b.Left, Stride: (b.Height + 63) / 64, Height: 64 * b.Stride}
	t.Cells = make([]uint64, t.Stride*t.Height+1+spareWords)
	for band := range t.Stride {
		rows := min(b.Height-64*band, 64)
		for column := range b.Stride {
			var square [64]uint64
			from, some, all := b.Cells[1+64*band*b.Stride+column:], uint64(0), allCells
			for y := range square[:rows] {
				cells := from[y*b.Stride]
				square[y], some, all = cells, some|cells, all&cells
			}
			if some == 0 {
				continue
			}
			if all != allCells || rows < 64 {
				transpose(&square)
			}
			to := t.Cells[1+64*column*t.Stride+band:]
			for y, cells := range &square {
				to[y*t.Stride] = cells
			}
		}
	}
	return t
}

// transpose exchanges the off-diagonal quarters of ever smaller blocks. Eight rows at a time
// go through three sizes in registers.
func transpose(s *[64]uint64) {
	for y := range 8 {
		a, b, c, d, e, f, g, h := s[y], s[y+8], s[y+16], s[y+24], s[y+32], s[y+40], s[y+48], s[y+56]
		const half, quarter, eighth = 0x00000000ffffffff, 0x0000ffff0000ffff, 0x00ff00ff00ff00ff
		a, e = exchange(a, e, 32, half)
		b, f = exchange(b, f, 32, half)
		c, g = exchange(c, g, 32, half)
		d, h = exchange(d, h, 32, half)
		a, c = exchange(a, c, 16, quarter)
		b, d = exchange(b, d, 16, quarter)
		e, g = exchange(e, g, 16, quarter)
		f, h = exchange(f, h, 16, quarter)
		s[y], s[y+8] = exchange(a, b, 8, eighth)
		s[y+16], s[y+24] = exchange(c, d, 8, eighth)
		s[y+32], s[y+40] = exchange(e, f, 8, eighth)
		s[y+48], s[y+56] = exchange(g, h, 8, eighth)
	}
	for y := 0; y < 64; y += 8 {
		r := (*[8]uint64)(s[y:])
		const fours, twos, ones = 0x0f0f0f0f0f0f0f0f, 0x3333333333333333, 0x5555555555555555
		a, e := exchange(r[0], r[4], 4, fours)
		b, f := exchange(r[1], r[5], 4, fours)
		c, g := exchange(r[2], r[6], 4, fours)
		d, h := exchange(r[3], r[7], 4, fours)
		a, c = exchange(a, c, 2, twos)
		b, d = exchange(b, d, 2, twos)
		e, g = exchange(e, g, 2, twos)
		f, h = exchange(f, h, 2, twos)
		r[0], r[1] = exchange(a, b, 1, ones)
		r[2], r[3] = exchange(c, d, 1, ones)
		r[4], r[5] = exchange(e, f, 1, ones)
		r[6], r[7] = exchange(g, h, 1, ones)
	}
}

// exchange swaps the bits of lower that are in mask with those of upper that lie shift higher.
func exchange(upper, lower uint64, shift uint, mask uint64) (_, _ uint64) {
	differ := (upper>>shift ^ lower) & mask
	return upper ^ differ<<shift, lower ^ differ
}
