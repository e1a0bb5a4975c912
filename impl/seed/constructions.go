package seed

import (
	"errors"
	"fmt"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/errkind"
)

// MaxN is the largest number of seeds that the constructions and [Search] take.
const MaxN = 100_000

// ErrCountOutOfRange is wrapped by the error for an n that is not from 1 to [MaxN].
var ErrCountOutOfRange = errors.New("the number of seeds is out of range")

// Construction is one way to place n seeds. Idea describes its shape.
type Construction struct {
	Name  string
	Idea  string
	Seeds func(n int) ([]grid.Point, error)
}

// Constructions lists the ways to place seeds, weakest at large n first.
func Constructions() []Construction {
	return []Construction{
		{"comb", "A full row and every other cell of a row three above it.", Comb},
		{"checker", "A band three cells high, in a checker pattern.", Checker},
		{"cross", "Four arms along the two axes.", Cross},
		{"offset_cross", "Four arms around a small hub. Too small for most n from 12 to 29.", OffsetCross},
		{"best", "The best set known for this n.", Best},
	}
}

// Required returns ⌊n²/10⌋, the least closure that Codeforces accepts.
func Required(n int) int64 { return int64(n) * int64(n) / 10 }

func validate(n int) error {
	if n < 1 || n > MaxN {
		return errkind.New(ErrCountOutOfRange, fmt.Sprintf("n is %d; it must be from 1 to %d", n, MaxN))
	}
	return nil
}

func (d design) build(n int) ([]grid.Point, error) {
	if err := validate(n); err != nil {
		return nil, err
	}
	return d.seeds(n), nil
}

var (
	comb        = design{arms: []ray{{0, 0, 2, 0}, {1, 0, 2, 0}, {1, 3, 2, 0}}}
	checker     = design{arms: []ray{{0, 0, 2, 0}, {1, 1, 2, 0}, {1, -1, 2, 0}}}
	cross       = design{hub: []grid.Point{{}}, arms: []ray{{1, 0, 1, 0}, {0, 1, 0, 1}, {-1, 0, -1, 0}, {0, -1, 0, -1}}}
	offsetCross = design{
		hub:  []grid.Point{{X: -4, Y: 3}, {X: -2, Y: 3}, {X: -3, Y: 4}},
		arms: []ray{{1, 0, 1, 0}, {1, 3, 0, 1}, {-1, 0, -1, 0}, {0, -3, 0, -1}},
	}
)

// Comb returns the usual contest answer, which fills about n²/9 cells.
func Comb(n int) ([]grid.Point, error) { return comb.build(n) }

// Checker returns a contest answer that fills a few more cells than the comb.
func Checker(n int) ([]grid.Point, error) { return checker.build(n) }

// Cross returns the best public contest answer, which fills about n²/6 − 2n/3 cells.
func Cross(n int) ([]grid.Point, error) { return cross.build(n) }

// OffsetCross returns a cross that wastes no seed, and fills about n²/6 − 7 cells.
// It is not a valid answer for most n from 12 to 29.
func OffsetCross(n int) ([]grid.Point, error) { return offsetCross.build(n) }
