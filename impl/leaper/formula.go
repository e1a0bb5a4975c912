package leaper

import "math/bits"

// Formula decides by the greatest common divisor (gcd) of P and Q, and a test of
// parity. It is exact for every int64.
func Formula(q Query) bool {
	a, b, x, y := q.magnitudes()
	if a|b == 0 {
		return x|y == 0
	}
	// For a multiple v of the gcd, v/gcd is odd exactly if v has the gcd's lowest bit.
	lowest := (a | b) & -(a | b)
	if (x|y)&(lowest-1) != 0 || a&b&(x^y)&lowest != 0 {
		return false
	}
	odd := oddGCD(a, b)
	return odd == 1 || x%odd == 0 && y%odd == 0
}

// oddGCD returns the odd part of the gcd of two numbers that are not both zero.
func oddGCD(a, b uint64) uint64 {
	if a == 0 || b == 0 {
		return (a | b) >> bits.TrailingZeros64(a|b)
	}
	a, b = a>>bits.TrailingZeros64(a), b>>bits.TrailingZeros64(b)
	for a != b {
		// Both are odd, so they are below 2⁶³, and the difference fits an int64.
		difference := int64(a - b)
		b = min(a, b)
		a = uint64(max(difference, -difference)) >> (bits.TrailingZeros64(uint64(difference)) & 63)
	}
	return a
}
