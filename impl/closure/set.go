package closure

import (
	"iter"
	"math/bits"

	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
)

// Set is a closure. It never changes, so goroutines may share it. The zero value
// is empty, and so is a nil *Set.
type Set struct {
	cells store.Cells
	size  int64
}

// Run is the cells of row Y from column Left to column Right, both included.
type Run struct{ Y, Left, Right int }

// Count returns the number of cells, seeds included.
func (s *Set) Count() int64 {
	if s == nil {
		return 0
	}
	return s.size
}

// Contains reports whether p is filled.
func (s *Set) Contains(p grid.Point) bool { return s != nil && s.cells != nil && s.cells.Contains(p) }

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

// Runs yields the cells as horizontal runs, each as long as it can be, in the order of
// [Set.All].
func (s *Set) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		if s == nil || s.cells == nil {
			return
		}
		var run Run
		started := false
		for w := range s.cells.Words {
			for w.Cells != 0 {
				skip := bits.TrailingZeros64(w.Cells)
				length := bits.TrailingZeros64(^(w.Cells >> skip))
				left := w.X + skip
				w.X, w.Cells = left+length, w.Cells>>(skip+length)
				if started && run.Y == w.Y && run.Right+1 == left {
					run.Right += length
					continue
				}
				if started && !yield(run) {
					return
				}
				run, started = Run{w.Y, left, left + length - 1}, true
			}
		}
		if started {
			yield(run)
		}
	}
}
