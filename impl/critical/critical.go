// Package critical finds the density at which random seeds take over a square board.
//
// A [Trial] adds seeds in random order until their closure holds a share of the board. The share of
// cells that are then seeds is its critical density. Package closure describes the rules.
//
// Call [Run]. [Contenders] lists every implementation, for tests and benchmarks.
//
// # The order
//
// A trial draws cells at random, and a cell that is drawn again is not counted again. That is a random
// order of the cells, which needs no memory. [Trial.Draw] computes any draw from its number alone.
//
// # Why batches find the exact moment
//
// Closures only grow. So if the closure after a batch of draws is below the share, it was so after each
// of them, and the batch stands. If the batch grows far, [Run] takes it back before much work is lost,
// and tries half of it. Only a batch of one draw may end the trial.
package critical

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/errkind"
	"example.com/gridlab/impl/internal/finite"
)

// MaxSide is the longest side of a trial's board.
const MaxSide = 1 << 15

// ErrBadShare is wrapped by the error for a share that is not above 0 and at most 1.
var ErrBadShare = errors.New("the share is out of range")

// Trial is one experiment. The same Trial always has the same result.
type Trial struct {
	Side int
	// Wrap makes the board a torus, and otherwise it is a box.
	Wrap bool
	// Rule may have any threshold from 1 up. The zero Rule stands for [closure.Knight].
	Rule closure.Rule
	// Share is how much of the board the closure must hold. Zero stands for a half.
	Share float64
	// Seed and Number pick the order of the cells. Trials that differ in either, or in their side,
	// are independent.
	Seed, Number uint64
}

// Validate fails with [ErrBadShare], [closure.ErrBadRule] or [closure.ErrBadBoard].
func (t Trial) Validate() error {
	if t.Side < 1 || t.Side > MaxSide {
		return errkind.New(closure.ErrBadBoard, fmt.Sprintf("the side is %d; it must be from 1 to %d", t.Side, MaxSide))
	}
	if !(t.Share >= 0 && t.Share <= 1) {
		return errkind.New(ErrBadShare, fmt.Sprintf("the share is %v; it must be above 0 and at most 1", t.Share))
	}
	return closure.Options{Rule: t.Rule, Board: closure.Board(t.board())}.Validate()
}

func (t Trial) board() finite.Board { return finite.Board{Width: t.Side, Height: t.Side, Wrap: t.Wrap} }
func (t Trial) rule() closure.Rule  { return cmp.Or(t.Rule, closure.Knight()) }

// Goal returns how many cells the closure must hold.
func (t Trial) Goal() int64 {
	// A share such as 0.07 is a little more than that in binary, which must not cost a cell.
	const rounding = 1 - 1e-13
	return int64(math.Ceil(cmp.Or(t.Share, 0.5) * float64(t.board().Cells()) * rounding))
}

// Key returns the state of the SplitMix64 generator from which the trial's draws come.
func (t Trial) Key() uint64 { return mix(mix(mix(t.Seed)+uint64(t.Side)) + t.Number) }

// Draw returns the cell of draw i, from 0.
func (t Trial) Draw(i int64) grid.Point { return draw(t.Key(), uint64(t.Side), i) }

// draw scales each half of a random word to the side.
func draw(key, side uint64, i int64) grid.Point {
	word := mix(key + uint64(i)*increment)
	return grid.Point{X: int(word >> 32 * side >> 32), Y: int(word & math.MaxUint32 * side >> 32)}
}

// These are the constants of SplitMix64 (Steele, Lea and Flood, 2014).
const increment, firstFactor, secondFactor = 0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9, 0x94d049bb133111eb

func mix(z uint64) uint64 {
	z += increment
	z = (z ^ z>>30) * firstFactor
	z = (z ^ z>>27) * secondFactor
	return z ^ z>>31
}

// Contender is one implementation of [Run]. Idea says in a sentence how it works.
type Contender struct {
	Name string
	Idea string
	Run  func(ctx context.Context, t Trial) (seeds int64, err error)
}

// Contenders lists the implementations, plainest first.
func Contenders() []Contender {
	return []Contender{
		{"trial_counters", "Adds one seed at a time to an array of counters.", byCounters},
		{"trial_auto", "The default: adds seeds in batches to packed rows, and takes back only the last.", Run},
	}
}
