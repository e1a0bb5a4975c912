package grid

import (
	"errors"
	"image"
	"iter"
	"math/bits"
	"slices"
)

// ErrSizeMismatch is wrapped by the error for two boards, or a board and a buffer, whose sizes do not fit.
var ErrSizeMismatch = errors.New("the sizes do not match")

// Clone returns a copy that shares no storage with b.
func (b *Board) Clone() *Board {
	clone := &Board{b.Width(), b.Height(), slices.Clone(b.Words())}
	clone.clearPadding()
	return clone
}

// Invert sets the clear cells, and clears the set ones.
func (b *Board) Invert() {
	words := b.Words()
	for i := range words {
		words[i] = ^words[i]
	}
	b.clearPadding()
}

// And clears the cells that are clear in other. It fails with [ErrSizeMismatch] unless the
// boards have the same size, and so do [Board.Or] and [Board.AndNot].
func (b *Board) And(other *Board) error {
	return b.combine(other, func(ours, theirs uint64) uint64 { return ours & theirs })
}

// Or sets the cells that are set in other.
func (b *Board) Or(other *Board) error {
	return b.combine(other, func(ours, theirs uint64) uint64 { return ours | theirs })
}

// AndNot clears the cells that are set in other.
func (b *Board) AndNot(other *Board) error {
	return b.combine(other, func(ours, theirs uint64) uint64 { return ours &^ theirs })
}

// combine is small enough to be inlined, and its operation with it.
func (b *Board) combine(other *Board, operation func(ours, theirs uint64) uint64) error {
	ours, theirs, err := b.beside(other)
	for i, word := range theirs {
		ours[i] = operation(ours[i], word)
	}
	return err
}

func (b *Board) beside(other *Board) (ours, theirs []uint64, err error) {
	if err := b.expectSize(other.Width(), other.Height()); err != nil {
		return nil, nil, err
	}
	return b.Words(), other.Tidied().Words(), nil
}

// Bounds returns the smallest rectangle that holds the set cells. It is empty if there are none.
func (b *Board) Bounds() image.Rectangle {
	if len(b.Words()) == 0 {
		return image.Rectangle{}
	}
	left, right, top, bottom := b.width, 0, 0, 0
	for y := range b.height {
		row := b.row(y)
		first, last, cells := 0, len(row)-1, row[len(row)-1]&b.lastWord()
		for cells == 0 && last > 0 {
			last--
			cells = row[last]
		}
		if cells == 0 {
			continue
		}
		for row[first] == 0 {
			first++
		}
		if bottom == 0 {
			top = y
		}
		left, right, bottom = min(left, 64*first+bits.TrailingZeros64(row[first])), max(right, 64*last+bits.Len64(cells)), y+1
	}
	return image.Rect(min(left, right), top, right, bottom)
}

// Run is the cells of row Y from column Left to column Right, both included.
type Run struct{ Y, Left, Right int }

// Runs yields the set cells as horizontal runs, each as long as it can be, in reading order.
func (b *Board) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for y := range b.Height() {
			row := b.row(y)
			for left := next(row, 0, 0); left < b.width; {
				end := min(next(row, left, ^uint64(0)), b.width)
				if !yield(Run{y, left, end - 1}) {
					return
				}
				left = next(row, end, 0)
			}
		}
	}
}

// next returns the first column from x on whose bit is not that of skipped, or the row's end.
func next(row []uint64, x int, skipped uint64) int {
	for ; x>>6 < len(row); x = x | 63 + 1 {
		if found := (row[x>>6] ^ skipped) >> (x & 63); found != 0 {
			return x + bits.TrailingZeros64(found)
		}
	}
	return 64 * len(row)
}
