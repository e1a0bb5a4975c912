package leaper

// Lattice reduces the moves to a triangular basis, (g,rise) and (0,g) or (0,2g),
// and tests whether the target is a combination of them. It is exact for every
// int64.
func Lattice(q Query) bool {
	a, b, x, y := q.magnitudes()
	// This is Euclid's algorithm on the vectors (a,b) and (b,a), led by their first
	// coordinates. The second ones may wrap round: they are multiples of g that
	// matter only modulo 2g, and that is a single bit, which wrapping keeps.
	g, rise, rest, vertical := a, b, b, a
	for rest != 0 {
		g, rise, rest, vertical = rest, vertical, g%rest, rise-g/rest*vertical
	}
	if g == 0 {
		return x|y == 0
	}
	if x%g != 0 || y%g != 0 {
		return false
	}
	// The other moves differ from these two by multiples of (0,2g).
	oddMultiple := g & -g
	return vertical&oddMultiple != 0 || (y-x/g*rise)&oddMultiple == 0
}
