package closure

import (
	"fmt"

	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/errkind"
)

// MaxLeap is the largest magnitude of a rule's P and Q.
const MaxLeap = 1000

// Rule says when a cell fills: once at least Threshold filled cells attack it. A cell
// attacks those that a (P,Q)-leaper reaches from it, by a move of (±P,±Q) or (±Q,±P).
type Rule struct{ P, Q, Threshold int }

// Knight returns the default rule: the (1,2)-leaper with threshold 4.
func Knight() Rule { return Rule{1, 2, 4} }

// Moves returns the leaper's distinct moves: eight, or four if P or Q is zero or
// they have the same magnitude.
func (r Rule) Moves() []grid.Point { return job.Rule(r).Moves() }

// Validate fails with [ErrBadRule] if the leaper does not move, if it leaps further
// than [MaxLeap], or if the threshold is so low that a closure could grow without end.
func (r Rule) Validate() error {
	if min(r.P, r.Q) < -MaxLeap || max(r.P, r.Q) > MaxLeap {
		return errkind.New(ErrBadRule, fmt.Sprintf("leaper (%d,%d) is beyond ±%d", r.P, r.Q, MaxLeap))
	}
	short, long := job.Rule(r).Legs()
	moves := 8
	if short == 0 || short == long {
		moves = 4
	}
	switch {
	case long == 0:
		return errkind.New(ErrBadRule, fmt.Sprintf("leaper (%d,%d) does not move", r.P, r.Q))
	case r.Threshold < moves/2:
		return errkind.New(ErrBadRule, fmt.Sprintf("leaper (%d,%d) with threshold %d can grow without end; the threshold must be at least %d",
			r.P, r.Q, r.Threshold, moves/2))
	}
	return nil
}
