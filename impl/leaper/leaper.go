// Package leaper decides whether a (p,q)-leaper, which moves by (±p,±q) and
// (±q,±p), can get from (0,0) to (x,y) on the infinite grid (Codeforces Gym
// 104380E). Call [Formula]; the other contenders exist to be compared with it.
//
// # Why each shortcut is exact
//
// The lattice. Moves can be undone and taken in any order, so the reachable cells
// are the integer combinations of the moves. Let g = gcd(p,q) > 0. Two moves make
// (2p,0), (2q,0), (0,2p) and (0,2q), so the lattice holds (2g,0) and (0,2g), and
// every move is a multiple of g in both coordinates.
//
// The formula. So only x/g and y/g modulo 2 matter. p/g and q/g are not both even.
// If one is, the moves are (1,0) and (0,1) modulo 2, and reach every class. If both
// are odd, every move is (1,1), and x/g+y/g must be even.
//
// The box. Let M = max(|p|,|q|), and let m moves add up to the target t. The vectors
// move − t/m add up to zero and have no coordinate beyond 2M. By the Steinitz lemma,
// whose constant in the plane is at most 2 for any norm, they can be ordered so that
// no partial sum has a coordinate beyond 4M. That walk stays within 4M of the
// segment from the origin to t, so [BoxBFS] needs no wider margin.
package leaper

// Query asks whether the (P,Q)-leaper can reach (X,Y). Any value may be negative
// or zero.
type Query struct{ P, Q, X, Y int64 }

// Contender is one implementation of the problem. Answer takes a batch, so that a
// contender may keep its working memory from one query to the next.
type Contender struct {
	Name   string
	Idea   string
	Answer func([]Query) ([]bool, error)
}

// Contenders lists the implementations, plainest first.
func Contenders() []Contender {
	return []Contender{
		{"box_bfs", "Breadth-first search in a box round the origin and the target.", boxBFSAll},
		{"lattice", "Reduces the moves to a basis and tests membership.", each(Lattice)},
		{"formula", "One binary gcd, two divisions and a parity.", each(Formula)},
	}
}

func each(reachable func(Query) bool) func([]Query) ([]bool, error) {
	return func(queries []Query) ([]bool, error) {
		answers := make([]bool, len(queries))
		for i, q := range queries {
			answers[i] = reachable(q)
		}
		return answers, nil
	}
}

// magnitudes returns the absolute values, which even the least int64 has as a
// uint64. Signs do not matter, since the moves are symmetric.
func (q Query) magnitudes() (a, b, x, y uint64) {
	abs := func(v int64) uint64 { return uint64(v ^ v>>63 - v>>63) }
	return abs(q.P), abs(q.Q), abs(q.X), abs(q.Y)
}
