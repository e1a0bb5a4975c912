// Package finite runs the rule of package closure on a box or a torus. [Counters] takes any rule
// and any size, a cell at a time. [Windows] takes short leaps on larger boards, 64×64 cells at a time.
package finite

import "example.com/gridlab/impl/grid"

// Board is the cells from (0,0) to (Width−1, Height−1). If Wrap is set, a move off one edge comes
// back at the other. The zero Board is the infinite one.
type Board struct {
	Width, Height int
	Wrap          bool
}

// Cells returns the area.
func (b Board) Cells() int64 { return int64(b.Width) * int64(b.Height) }

// Has reports whether a cell is on the board.
func (b Board) Has(p grid.Point) bool {
	return b.Width == 0 || uint(p.X) < uint(b.Width) && uint(p.Y) < uint(b.Height)
}

// Step returns the cell that a move leads to, and whether there is one.
func (b Board) Step(from, move grid.Point) (grid.Point, bool) {
	p := from.Add(move)
	if b.Has(p) || !b.Wrap {
		return p, b.Has(p)
	}
	return grid.Point{X: wrapped(p.X, b.Width), Y: wrapped(p.Y, b.Height)}, true
}

func wrapped(at, side int) int {
	at %= side
	if at < 0 {
		return at + side
	}
	return at
}

func reachOf(moves []grid.Point) (reach int) {
	for _, move := range moves {
		reach = max(reach, move.X, move.Y)
	}
	return reach
}
