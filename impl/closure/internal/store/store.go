// Package store says how a finished closure is read, whatever form it has, and offers
// one such form for cells that lie far apart.
package store

import "example.com/gridlab/impl/grid"

// Cells is a closure in the form that its contender built. Reading it in place saves
// converting it.
type Cells interface {
	Count() int64
	Contains(p grid.Point) bool
	// Words yields each cell once, by increasing Y, then X.
	Words(yield func(Word) bool)
}

// Word is up to 64 cells of a row: bit i of Cells is cell (X+i, Y).
type Word struct {
	X, Y  int
	Cells uint64
}
