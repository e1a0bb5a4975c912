package tile

import (
	"math/bits"
	"slices"

	"example.com/gridlab/impl/grid"
)

// FastestFor returns the best kernel for a leaper's moves, which must be within [Reach].
func FastestFor(moves []grid.Point, threshold int) *Kernel {
	switch {
	case len(moves) == 8 && threshold == 4:
		return Fastest()
	case threshold == 2 && slices.Contains(moves, grid.Point{X: 1}):
		return Rook
	}
	return ForRule(moves, threshold)
}

// ForRule returns a kernel for up to eight moves within [Reach] and a positive
// threshold.
func ForRule(moves []grid.Point, threshold int) *Kernel {
	advance := func(w *Window, fresh uint64) uint64 {
		if threshold > len(moves) {
			return 0
		}
		todo := fresh | fresh<<1 | fresh<<2 | fresh>>1 | fresh>>2
		for fresh = 0; todo != 0; todo &= todo - 1 {
			y := bits.TrailingZeros64(todo)
			if gain := Attacked(w, y, moves, threshold) &^ w[pad+y]; gain != 0 {
				w[pad+y] |= gain
				fresh |= 1 << y
				todo |= 6 << y
			}
		}
		return fresh
	}
	return &Kernel{Fastest().Absorb, advance, Fastest().Owes}
}

// Attacked returns the cells of row y that have at least threshold attackers,
// for a threshold from 1 to 8.
func Attacked(w *Window, y int, moves []grid.Point, threshold int) uint64 {
	// Each cell's counter starts at 8-threshold, so that it overflows at the threshold.
	start := uint64(8 - threshold)
	ones, twos, fours, overflow := -(start & 1), -(start >> 1 & 1), -(start >> 2 & 1), uint64(0)
	for _, move := range moves {
		carry := w[pad+y+move.Y] << (max(-move.X, 0) & 63) >> (max(move.X, 0) & 63)
		ones, carry = ones^carry, ones&carry
		twos, carry = twos^carry, twos&carry
		fours, carry = fours^carry, fours&carry
		overflow |= carry
	}
	return overflow
}
