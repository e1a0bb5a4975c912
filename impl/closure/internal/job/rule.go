package job

import (
	"slices"

	"example.com/gridlab/impl/grid"
)

// Rule is a closure.Rule. It has the same fields, so one converts to the other.
type Rule struct{ P, Q, Threshold int }

// Moves returns the leaper's distinct moves: eight, or four if P or Q is zero or
// they have the same magnitude.
func (r Rule) Moves() []grid.Point {
	moves := make([]grid.Point, 0, 8)
	for _, move := range [...]grid.Point{{X: r.P, Y: r.Q}, {X: r.Q, Y: r.P}} {
		for range 4 {
			if !slices.Contains(moves, move) {
				moves = append(moves, move)
			}
			move = grid.Point{X: -move.Y, Y: move.X}
		}
	}
	return moves
}

// Legs returns the magnitudes of P and Q, the smaller first.
func (r Rule) Legs() (short, long int) {
	p, q := max(r.P, -r.P), max(r.Q, -r.Q)
	return min(p, q), max(p, q)
}

// IsKnight reports whether this is the knight rule, with threshold 4.
func (r Rule) IsKnight() bool {
	short, long := r.Legs()
	return short == 1 && long == 2 && r.Threshold == 4
}

// IsRook reports whether this is the classic rule: two of the four nearest cells.
func (r Rule) IsRook() bool {
	short, long := r.Legs()
	return short == 0 && long == 1 && r.Threshold == 2
}

// Needed returns the threshold as a byte. No cell has nine attackers, so all higher
// thresholds act alike.
func (r Rule) Needed() uint8 { return uint8(min(r.Threshold, 9)) }
