package closure

import (
	"iter"
	"math/bits"

	"example.com/gridlab/impl/grid"
)

// Set is a closure. It never changes, so goroutines may share it. The zero value
// is empty.
type Set struct {
	cells storage
	size  int64
}

// Run is the cells of row Y from column Left to column Right, both included.
type Run struct{ Y, Left, Right int }

// storage is a contender's own form of the result, which is never converted.
type storage interface {
	count() int64
	contains(p grid.Point) bool
	// words yields the cells in reading order, each once.
	words(yield func(word) bool)
}

// word is up to 64 cells of a row: bit i is cell (x+i, y).
type word struct {
	x, y  int
	cells uint64
}

// Count returns the number of cells, seeds included.
func (s *Set) Count() int64 { return s.size }

// Contains reports whether p is filled.
func (s *Set) Contains(p grid.Point) bool { return s.cells != nil && s.cells.contains(p) }

// All yields the cells by increasing Y, then X.
func (s *Set) All() iter.Seq[grid.Point] {
	return func(yield func(grid.Point) bool) {
		for run := range s.Runs() {
			for x := run.Left; x <= run.Right; x++ {
				if !yield(grid.Point{X: x, Y: run.Y}) {
					return
				}
			}
		}
	}
}

// Runs yields the maximal horizontal runs of cells, in the order of [Set.All].
func (s *Set) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		if s.cells == nil {
			return
		}
		var run Run
		started := false
		for w := range s.cells.words {
			for w.cells != 0 {
				skip := bits.TrailingZeros64(w.cells)
				length := bits.TrailingZeros64(^(w.cells >> skip))
				left := w.x + skip
				w.x, w.cells = left+length, w.cells>>(skip+length)
				if started && run.Y == w.y && run.Right+1 == left {
					run.Right += length
					continue
				}
				if started && !yield(run) {
					return
				}
				run, started = Run{w.y, left, left + length - 1}, true
			}
		}
		if started {
			yield(run)
		}
	}
}
