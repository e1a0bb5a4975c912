package tile

import (
	"math/bits"

	"example.com/gridlab/impl/internal/runs"
)

// Rook is the classic rule: a cell fills once two of its four neighbours have. A row takes all
// that it can at once, since a filled cell runs along the cells that have one above or below.
var Rook = &Kernel{Fastest().Absorb, advanceRook, Fastest().Owes, 28}

func advanceRook(w *Window, fresh uint64) uint64 {
	todo := fresh | fresh<<1 | fresh>>1
	for fresh = 0; todo != 0; todo &= todo - 1 {
		if y := bits.TrailingZeros64(todo) & 63; relaxRook(w, y) {
			fresh |= 1 << y
			todo |= 2 << y
		}
	}
	todo = fresh >> 1
	for fresh = 0; todo != 0; {
		y := (bits.Len64(todo) - 1) & 63
		todo &^= 1 << y
		if relaxRook(w, y) {
			fresh |= 1 << y
			todo |= 1 << y >> 1
		}
	}
	return fresh
}

func relaxRook(w *Window, y int) (changed bool) {
	y = y&63 + pad
	before, above, below := w[y], w[y-1], w[y+1]
	row, touched := before|above&below, above|below
	for {
		left, right := row<<1, row>>1
		gain := (left&right | (left|right)&touched) &^ row
		if gain == 0 {
			w[y] = row
			return row != before
		}
		row |= gain | runs.Whole(gain&touched, touched)
	}
}
