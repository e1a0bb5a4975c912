// Package leaper decides whether a leaper can get from (0,0) to (x,y) on the infinite
// grid (Codeforces Gym 104380E). A (p,q)-leaper is a piece that jumps by (±p,±q) or
// (±q,±p), so the chess knight is the (1,2)-leaper.
//
// Call [Reachable]. [Contenders] lists every implementation, for tests and benchmarks.
//
// # Why [Lattice] is exact
//
// Moves can be undone and taken in any order, so the reachable cells are the sums of
// whole multiples of the moves. Such a set is called a lattice. Let g = gcd(p,q) > 0.
// Pairs of moves add up to (2p,0), (2q,0), (0,2p) and (0,2q), so the lattice holds
// (2g,0) and (0,2g). Also, both coordinates of every move are multiples of g.
//
// # Why [Formula] is exact
//
// By the above, x and y must be multiples of g, and then it matters only whether x/g
// and y/g are odd or even. p/g and q/g cannot both be even. If one is, the moves
// divided by g are (1,0) and (0,1) modulo 2, and reach all four cases. If both are
// odd, every move is (1,1) modulo 2, so x/g+y/g must be even.
//
// # Why [BoxBFS] is exact
//
// Up to sign there are four moves, and a walk to the target t takes each some whole number
// of times, c₁ to c₄. Let s go from 0 to 1, and take move i whenever s·cᵢ rounds to a new
// whole number. The walk is then at s·t, give or take half of each move. In either
// coordinate those halves add up to |p|+|q|, so the search needs no wider margin than that.
package leaper

// Query asks whether the (P,Q)-leaper can reach (X,Y). Any value may be negative
// or zero.
type Query struct{ P, Q, X, Y int64 }

// Reachable reports whether the leaper can get from (0,0) to the target. It is exact
// for every int64, and needs no search.
func Reachable(q Query) bool { return Formula(q) }

// magnitudes returns the absolute values, which even the least int64 has as a
// uint64. Signs do not matter, since the moves are symmetric.
func (q Query) magnitudes() (a, b, x, y uint64) {
	abs := func(v int64) uint64 { return uint64(v ^ v>>63 - v>>63) }
	return abs(q.P), abs(q.Q), abs(q.X), abs(q.Y)
}
