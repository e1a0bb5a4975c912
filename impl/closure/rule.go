package closure

import (
	"fmt"
	"slices"

	"example.com/gridlab/impl/grid"
)

// MaxLeap is the largest magnitude of a rule's P and Q.
const MaxLeap = 1000

// Rule fills a cell that at least Threshold filled cells attack as (P,Q)-leapers,
// which move by (±P,±Q) and (±Q,±P).
type Rule struct{ P, Q, Threshold int }

// Knight returns the default rule: the (1,2)-leaper with threshold 4.
func Knight() Rule { return Rule{1, 2, 4} }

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

// Validate fails for a rule that could grow without end, or makes no sense.
func (r Rule) Validate() error {
	if min(r.P, r.Q) < -MaxLeap || max(r.P, r.Q) > MaxLeap {
		return fmt.Errorf("leaper (%d,%d) is beyond ±%d", r.P, r.Q, MaxLeap)
	}
	short, long := r.legs()
	moves := 8
	if short == 0 || short == long {
		moves = 4
	}
	switch {
	case long == 0:
		return fmt.Errorf("leaper (%d,%d) does not move", r.P, r.Q)
	case r.Threshold < moves/2:
		return fmt.Errorf("leaper (%d,%d) with threshold %d can grow without end; the threshold must be at least %d",
			r.P, r.Q, r.Threshold, moves/2)
	}
	return nil
}

func (r Rule) legs() (short, long int) {
	p, q := max(r.P, -r.P), max(r.Q, -r.Q)
	return min(p, q), max(p, q)
}

func (r Rule) isKnight() bool {
	short, long := r.legs()
	return short == 1 && long == 2 && r.Threshold == 4
}

// needed is the threshold as a counter. No cell has nine attackers, so all higher
// thresholds act alike.
func (r Rule) needed() uint8 { return uint8(min(r.Threshold, 9)) }

var errKnightOnly = fmt.Errorf("%w: it knows only the knight with threshold 4", grid.ErrDeclined)
