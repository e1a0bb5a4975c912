package king

import (
	"fmt"

	"example.com/gridlab/impl/grid"
)

// maxSearchedSide keeps a square's index within 32 bits, and a board within
// [grid.MaxCells].
const maxSearchedSide = 1 << 15

func (p Problem) validateSearch() error {
	if err := p.Validate(); err != nil {
		return err
	}
	if p.N > maxSearchedSide {
		return fmt.Errorf("%w: a search takes boards up to n=%d", grid.ErrDeclined, maxSearchedSide)
	}
	return nil
}

// layout numbers the squares of the board and of a border round it, in rows of pitch.
type layout struct {
	Problem
	pitch int
}

func (p layout) index(square grid.Point) int { return square.Y*p.pitch + square.X }

// forbidden yields the index of each square that is attacked or on the border.
func (p layout) forbidden(yield func(int) bool) {
	for i := range p.N + 2 {
		offset := i - p.Queen.Y
		for _, square := range [...]grid.Point{
			{X: i, Y: 0}, {X: i, Y: p.N + 1}, {X: 0, Y: i}, {X: p.N + 1, Y: i},
			{X: i, Y: p.Queen.Y}, {X: p.Queen.X, Y: i}, {X: p.Queen.X + offset, Y: i}, {X: p.Queen.X - offset, Y: i},
		} {
			if uint(square.X) < uint(p.N+2) && !yield(p.index(square)) {
				return
			}
		}
	}
}

// firstLevels returns the two levels that a search holds at a time, the first with
// the king on it. Two levels stay in the cache, where a whole queue would not.
func (p layout) firstLevels() (level, next []int32) {
	return append(make([]int32, 0, 2*p.N), int32(p.index(p.King))), make([]int32, 0, 2*p.N)
}
