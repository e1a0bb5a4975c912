package tile

import "math/bits"

// FourOfEight returns the cells with at least four attackers. The eight attackers
// come in four pairs, a to d. a1 is the cells that exactly one of pair a attacks, a2
// is those that both attack, and so on.
func FourOfEight(a1, a2, b1, b2, c1, c2, d1, d2 uint64) uint64 {
	abTwo, cdTwo, bothOdd := a1&b1|a2|b2, c1&d1|c2|d2, (a1^b1)&(c1^d1)
	return a2&b2 | c2&d2 | abTwo&cdTwo | bothOdd&(abTwo|cdTwo)
}

// advanceKnight sweeps down and then up, so a chain of cells that runs either way crosses the
// window in one call. It goes on until the sweeps have outweighed the rest of a visit to a tile.
func advanceKnight(w *Window, fresh uint64) uint64 {
	const enoughRows = 80
	todo := fresh>>2 | fresh>>1 | fresh<<1 | fresh<<2
	// After a sweep, only the two rows that it passed before each change have not seen that.
	for rows := 0; ; todo = fresh<<1 | fresh<<2 {
		upwards := sweepKnight[down](w, todo)
		fresh = sweepKnight[up](w, upwards<<1|upwards<<2)
		if rows += bits.Len64(todo) - bits.TrailingZeros64(todo); fresh == 0 || rows >= enoughRows {
			return fresh
		}
	}
}

// The direction of a sweep is a type, so that each gets code of its own and a register to spare.
// The array's length, less one, is the step from row to row: 1 or -1.
type (
	down [2]struct{}
	up   [0]struct{}
)

// sweepKnight applies the rule to the ith row that it passes for each bit i of todo, and to the two
// after each that gains. It returns those that gained. Bit 0 of that is the window's last row in this
// direction, where a sweep the other way starts.
//
// No CPU could predict which rows gain, so that steers no branch within a stretch of them. Each row
// has to wait for the last, whose attacks are therefore counted after the other six.
func sweepKnight[Direction down | up](w *Window, todo uint64) (gained uint64) {
	step := len(*new(Direction)) - 1
	first := (Side - 1) * (1 - step) / 2
	y := first
	for todo != 0 {
		skip := bits.TrailingZeros64(todo) & 63
		todo, gained, y = todo>>skip, gained<<skip, y+skip*step
		for before, last := w[pad+y-2*step], w[pad+y-step]; (todo|gained)&3 != 0 && uint(y) < Side; todo, y = todo>>1, y+step {
			// odd, two and four are the cells with an odd number of attackers so far, and with at least so many.
			one, both := before^w[pad+y+2*step], before&w[pad+y+2*step]
			odd, two, four := one<<1^one>>1, one<<1&(one>>1)|both<<1|both>>1, both<<1&(both>>1)
			left, right := w[pad+y+step]<<2, w[pad+y+step]>>2
			// Adding left and right to odd carries where at least two of the three are set. That is written
			// in two ways, here and for the last row, so that x86 need not copy a register for either.
			unlike := left ^ right
			odd, carry := odd^unlike, ((odd^left)|unlike)^(odd^unlike)
			two, four = two|carry, four|two&carry|w[pad+y]
			before, left, right = last, last<<2, last>>2
			last = four | two&((left^odd)&(right^odd)^odd)
			_, grew := bits.Sub64(w[pad+y], last, 0)
			gained, _ = bits.Add64(gained, gained, grew)
			w[pad+y] = last
		}
	}
	return gained << (Side - (y-first)*step)
}
