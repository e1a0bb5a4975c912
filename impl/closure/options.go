package closure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/errkind"
	"example.com/gridlab/impl/internal/finite"
)

// MaxCoordinate is the largest magnitude of a seed's coordinates.
const MaxCoordinate = 1 << 30

// DefaultMemoryLimit is the memory limit, in bytes, if [Options] gives none.
const DefaultMemoryLimit = 2 << 30

// Options are the settings of one computation. The zero value asks for the knight
// rule on the infinite board, within [DefaultMemoryLimit].
type Options struct {
	// Rule is the rule to apply. The zero Rule stands for [Knight].
	Rule Rule
	// MemoryLimit bounds the working memory, in bytes. Past it, the computation
	// stops with an error that wraps [ErrMemoryLimit]. Zero stands for
	// [DefaultMemoryLimit]. A higher limit counts only up to three quarters of the
	// machine's memory, so math.MaxInt64 asks for as much as is safe.
	MemoryLimit int64
	// Progress, if set, is told how many cells are filled: a few times a second,
	// and once at the end. It is called on the caller's goroutine.
	Progress func(cells int64)
	// Board, if set, is a box or a torus. The zero Board is the infinite one.
	Board Board
}

// Board is a finite board: the cells from (0,0) to (Width−1, Height−1). No cell outside it exists.
// There, any threshold from 1 up is valid.
type Board struct {
	Width, Height int
	// Wrap makes it a torus: a move off one edge comes back at the other.
	Wrap bool
}

// Validate fails with [ErrBadRule], [ErrBadBoard] or [ErrNegativeMemoryLimit].
func (o Options) Validate() error {
	rule := cmp.Or(o.Rule, Knight())
	if o.MemoryLimit < 0 {
		return errkind.New(ErrNegativeMemoryLimit, fmt.Sprintf("the memory limit %d is negative", o.MemoryLimit))
	}
	if o.Board == (Board{}) {
		return rule.Validate()
	}
	// A threshold that no closure can outgrow leaves only the leaper to be checked.
	if err := (Rule{rule.P, rule.Q, math.MaxInt}).Validate(); err != nil {
		return err
	}
	if rule.Threshold < 1 {
		return errkind.New(ErrBadRule, fmt.Sprintf("the threshold is %d; it must be at least 1", rule.Threshold))
	}
	return o.Board.validate(rule)
}

func (b Board) validate(rule Rule) error {
	if min(b.Width, b.Height) < 1 || max(b.Width, b.Height) > MaxCoordinate {
		return errkind.New(ErrBadBoard, fmt.Sprintf("a board cannot be %d×%d; each side must be from 1 to %d", b.Width, b.Height, MaxCoordinate))
	}
	reached := []grid.Point{{}}
	for _, move := range rule.Moves() {
		p, _ := finite.Board(b).Step(grid.Point{}, move)
		if slices.Contains(reached, p) {
			return errkind.New(ErrBadBoard, fmt.Sprintf("a %d×%d torus is so small that moves of the leaper (%d,%d) coincide", b.Width, b.Height, rule.P, rule.Q))
		}
		reached = append(reached, p)
	}
	return nil
}
