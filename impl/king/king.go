// Package king solves king escape (Codeforces 1033A): a queen stands still on an
// n×n board, and a king must walk to a target without entering her row, column or
// diagonals. Call [Analytic]; the searches exist to be compared with it, and to
// compare ways of holding a board.
//
// # Why the quadrant decides
//
// A king's step changes each coordinate by at most one, so he cannot cross the
// queen's row or column without standing on it. That leaves four quadrants.
//
// Inside one, count squares (u,v) from the queen, so that u,v ≥ 1 and only u = v is
// attacked. The squares with u > v are joined: go towards v = 1, and then along
// that line to (2,1). Likewise those with u < v are joined to (1,2). If both kinds
// exist, (2,1) and (1,2) are one diagonal step apart. So the answer is yes exactly
// when king and target share a quadrant.
package king

import (
	"fmt"

	"example.com/gridlab/impl/grid"
)

// Problem is one position. Squares are numbered from 1 to N, as the judge has them.
type Problem struct {
	N                   int
	Queen, King, Target grid.Point
}

// Contender is one implementation of the problem.
type Contender struct {
	Name      string
	Idea      string
	CanEscape func(Problem) (bool, error)
}

// Contenders lists the implementations, plainest first.
func Contenders() []Contender {
	return []Contender{
		{"slice_bfs", "Breadth-first search over one byte a square.", SliceBFS},
		{"bitset_bfs", "The same search over one bit a square.", BitsetBFS},
		{"word_flood", "Floods the king's region, 64 or more squares an operation.", WordFlood},
		{"analytic", "Compares the quadrants of king and target.", Analytic},
	}
}

// Validate fails if a piece is off the board, or the king or target is in check.
func (p Problem) Validate() error {
	for i, square := range [...]grid.Point{p.Queen, p.King, p.Target} {
		name := [...]string{"queen", "king", "target"}[i]
		if min(square.X, square.Y) < 1 || max(square.X, square.Y) > p.N {
			return fmt.Errorf("the %s (%d,%d) is off the %d×%d board", name, square.X, square.Y, p.N, p.N)
		}
		if i > 0 && p.Attacks(square) {
			return fmt.Errorf("the %s (%d,%d) is in check from the queen (%d,%d)", name, square.X, square.Y, p.Queen.X, p.Queen.Y)
		}
	}
	return nil
}

// Attacks reports whether a square is on the queen's row, column or diagonals.
func (p Problem) Attacks(square grid.Point) bool {
	dx, dy := square.X-p.Queen.X, square.Y-p.Queen.Y
	return dx == 0 || dy == 0 || dx == dy || dx == -dy
}
