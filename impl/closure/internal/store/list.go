package store

import (
	"cmp"
	"math/bits"
	"slices"

	"example.com/gridlab/impl/grid"
)

// List stores scattered cells as words that start at multiples of 64.
type List []Word

// WordBytes is the memory that one word of a [List] takes.
const WordBytes = 24

// WordOf returns the word of a [List] that holds only p.
func WordOf(p grid.Point) Word { return Word{p.X &^ 63, p.Y, 1 << (p.X & 63)} }

// AppendAligned adds a word that may start at any column.
func (l List) AppendAligned(w Word) List {
	first, shift := w.X&^63, w.X&63
	for i, cells := range [...]uint64{w.Cells << shift, w.Cells >> (64 - shift)} {
		if cells != 0 {
			l = append(l, Word{first + 64*i, w.Y, cells})
		}
	}
	return l
}

func readingOrder(a, b Word) int {
	if a.Y != b.Y {
		return cmp.Compare(a.Y, b.Y)
	}
	return cmp.Compare(a.X, b.X)
}

// Merged sorts the list and joins the words that have the same place. Only a merged
// list may be used as [Cells].
func (l List) Merged() List {
	slices.SortFunc(l, readingOrder)
	out := l[:0]
	for _, w := range l {
		if last := len(out) - 1; last >= 0 && readingOrder(out[last], w) == 0 {
			out[last].Cells |= w.Cells
		} else {
			out = append(out, w)
		}
	}
	return out
}

// Count implements [Cells].
func (l List) Count() (cells int64) {
	for _, w := range l {
		cells += int64(bits.OnesCount64(w.Cells))
	}
	return cells
}

// Contains implements [Cells].
func (l List) Contains(p grid.Point) bool {
	i, found := slices.BinarySearchFunc(l, WordOf(p), readingOrder)
	return found && l[i].Cells&WordOf(p).Cells != 0
}

// Words implements [Cells].
func (l List) Words(yield func(Word) bool) { slices.Values(l)(yield) }
