// Package king solves the problem King Escape (Codeforces 1033A). A queen stands
// still on an n×n board, and a king must walk to a target without entering her row,
// her column or her diagonals.
//
// Call [CanEscape]. [Contenders] lists every implementation, for tests and
// benchmarks. The searches among them exist to check the answer, and to compare ways
// of holding a board in memory.
//
// # Why no search is needed
//
// A king's step changes each coordinate by at most one, so he cannot cross the
// queen's row or column without standing on it. Those two lines cut the board into
// four quadrants, and he can never leave his own.
//
// Inside a quadrant, number the squares (u,v) by their distances from those lines, so
// that u,v ≥ 1 and only the squares with u = v are attacked. From any square with
// u > v the king can walk to (2,1): first to v = 1, and then along that line.
// Likewise he can walk from any square with u < v to (1,2). If both kinds of square
// exist, (2,1) and (1,2) are one diagonal step apart. So the answer is yes exactly
// when the king and the target are in the same quadrant.
package king

import (
	"errors"
	"fmt"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/errkind"
)

// Problem is one position. Squares are numbered from 1 to N, as on Codeforces.
type Problem struct {
	N                   int
	Queen, King, Target grid.Point
}

// The errors of [Problem.Validate] wrap one of these.
var (
	// ErrOffBoard means that the queen, the king or the target is off the board.
	ErrOffBoard = errors.New("a piece is off the board")
	// ErrInCheck means that the queen attacks the king or the target.
	ErrInCheck = errors.New("the king or the target is in check")
)

// CanEscape reports whether the king can reach the target. It takes constant time on
// a board of any size, and fails only if [Problem.Validate] does.
func CanEscape(p Problem) (bool, error) { return Analytic(p) }

var pieces = [...]string{"queen", "king", "target"}

// Validate fails if a piece is off the board, or the king or target is in check.
func (p Problem) Validate() error {
	for i, square := range [...]grid.Point{p.Queen, p.King, p.Target} {
		if min(square.X, square.Y) < 1 || max(square.X, square.Y) > p.N {
			return errkind.New(ErrOffBoard, fmt.Sprintf("the %s %v is off the %d×%d board", pieces[i], square, p.N, p.N))
		}
		if i > 0 && p.Attacks(square) {
			return errkind.New(ErrInCheck, fmt.Sprintf("the %s %v is in check from the queen %v", pieces[i], square, p.Queen))
		}
	}
	return nil
}

// Attacks reports whether a square is on the queen's row, column or diagonals.
func (p Problem) Attacks(square grid.Point) bool {
	dx, dy := square.X-p.Queen.X, square.Y-p.Queen.Y
	return dx == 0 || dy == 0 || dx == dy || dx == -dy
}
