// Package grid holds what the cores share: a cell's position, a bit-packed
// board, and the error by which a contender declines an input.
package grid

import "errors"

// Point is the position of a cell. On a [Board], X is the column, Y the row,
// and (0,0) the top left.
type Point struct{ X, Y int }

// ErrDeclined is wrapped by the error of a contender that does not take a valid
// input, or cannot run on this CPU. Another contender may well take it.
var ErrDeclined = errors.New("declined")
