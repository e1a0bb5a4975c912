// Package grid holds what the library's packages share: [Point], the position of a
// cell, and [Board], a rectangle of cells packed 64 to a word. [FromImage] and [FromBytes]
// make a board of what you have, and [Board.Draw] and [Board.DrawBytes] put one back.
//
// The other packages each solve one problem in several ways, and call each
// implementation a contender. A contender that cannot take an input says so with
// [ErrDeclined].
package grid

import (
	"errors"
	"fmt"
)

// Point is the position of a cell. On a [Board], X is the column, Y the row,
// and (0,0) the top left.
type Point struct{ X, Y int }

// Add returns p moved by step.
func (p Point) Add(step Point) Point { return Point{p.X + step.X, p.Y + step.Y} }

// String returns p in the form "(3,-4)".
func (p Point) String() string { return fmt.Sprintf("(%d,%d)", p.X, p.Y) }

// ErrDeclined is wrapped by the error of a contender that does not take a valid
// input, or cannot run on this CPU. Another contender may well take it.
var ErrDeclined = errors.New("declined")
