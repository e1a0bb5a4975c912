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

// ForRule returns a kernel for a leaper's moves, which must be within [Reach], and a positive threshold.
func ForRule(moves []grid.Point, threshold int) *Kernel {
	x, y := max(moves[0].X, -moves[0].X), max(moves[0].Y, -moves[0].Y)
	r := anyRule{min(x, y), max(x, y), min(threshold, len(moves)+1)}
	return &Kernel{Fastest().Absorb, r.advance, Fastest().Owes, 160}
}

type anyRule struct{ short, long, threshold int }

// advance sweeps down and then up, so a chain of cells that runs either way crosses the window in one call.
func (r anyRule) advance(w *Window, fresh uint64) uint64 {
	fresh = r.sweep(w, fresh|fresh<<1|fresh<<2|fresh>>1|fresh>>2, 0)
	return bits.Reverse64(r.sweep(w, bits.Reverse64(fresh>>1|fresh>>2), Side-1))
}

// sweep closes the rows of todo in order, and the two after each that gains. Bit i is row i^flip.
func (r anyRule) sweep(w *Window, todo uint64, flip int) (fresh uint64) {
	for ; todo != 0; todo &= todo - 1 {
		i := bits.TrailingZeros64(todo)
		near := (*[2*Reach + 1]uint64)(w[pad-Reach+(i^flip)&63:])
		for gain := r.attacked(near) &^ near[Reach]; gain != 0; gain = r.attacked(near) &^ near[Reach] {
			near[Reach] |= gain
			fresh, todo = fresh|1<<(i&63), todo|6<<(i&63)
			// Only a leaper with a leg of 0 attacks its own row.
			if r.short > 0 {
				break
			}
		}
	}
	return fresh
}

// attacked returns the cells of the middle row that have enough attackers.
func (r anyRule) attacked(near *[2*Reach + 1]uint64) uint64 {
	var one, two, three, four uint64
	switch {
	case r.short == 0 && r.long == 1:
		one, two, three, four = atLeast(near[1], near[3], near[2]<<1, near[2]>>1)
	case r.short == 0:
		one, two, three, four = atLeast(near[0], near[4], near[2]<<2, near[2]>>2)
	case r.long == 1:
		one, two, three, four = atLeast(near[1]<<1, near[3]<<1, near[1]>>1, near[3]>>1)
	case r.short == 2:
		one, two, three, four = atLeast(near[0]<<2, near[4]<<2, near[0]>>2, near[4]>>2)
	default:
		return byKnights(near, r.threshold)
	}
	return [...]uint64{0, one, two, three, four, 0}[r.threshold]
}

func byKnights(near *[2*Reach + 1]uint64, threshold int) uint64 {
	one, two, three, four := atLeast(near[0]<<1, near[4]<<1, near[0]>>1, near[4]>>1)
	a, b, c, d := atLeast(near[1]<<2, near[3]<<2, near[1]>>2, near[3]>>2)
	switch threshold {
	case 1:
		return one | a
	case 2:
		return two | one&a | b
	case 3:
		return three | two&a | one&b | c
	case 4:
		return four | three&a | two&b | one&c | d
	case 5:
		return four&a | three&b | two&c | one&d
	case 6:
		return four&b | three&c | two&d
	case 7:
		return four&c | three&d
	case 8:
		return four & d
	}
	return 0
}

// atLeast returns the cells that are in one, two, three and all of four sets.
func atLeast(a, b, c, d uint64) (one, two, three, four uint64) {
	ab1, ab2, cd1, cd2 := a|b, a&b, c|d, c&d
	return ab1 | cd1, ab2 | cd2 | ab1&cd1, ab2&cd1 | ab1&cd2, ab2 & cd2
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
