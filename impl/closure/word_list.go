package closure

import (
	"cmp"
	"math/bits"
	"slices"

	"example.com/gridlab/impl/grid"
)

// wordList stores sparse cells as words that start at multiples of 64.
type wordList []word

const listedWordBytes = 24

func wordOf(p grid.Point) word { return word{p.X &^ 63, p.Y, 1 << (p.X & 63)} }

// appendAligned adds a word that may start at any column.
func (l wordList) appendAligned(w word) wordList {
	first, shift := w.x&^63, w.x&63
	for i, cells := range [...]uint64{w.cells << shift, w.cells >> (64 - shift)} {
		if cells != 0 {
			l = append(l, word{first + 64*i, w.y, cells})
		}
	}
	return l
}

func readingOrder(a, b word) int {
	if a.y != b.y {
		return cmp.Compare(a.y, b.y)
	}
	return cmp.Compare(a.x, b.x)
}

// merged sorts the list and joins the words that have the same place. The other
// methods need that done.
func (l wordList) merged() wordList {
	slices.SortFunc(l, readingOrder)
	out := l[:0]
	for _, w := range l {
		if last := len(out) - 1; last >= 0 && readingOrder(out[last], w) == 0 {
			out[last].cells |= w.cells
		} else {
			out = append(out, w)
		}
	}
	return out
}

func (l wordList) count() (cells int64) {
	for _, w := range l {
		cells += int64(bits.OnesCount64(w.cells))
	}
	return cells
}

func (l wordList) contains(p grid.Point) bool {
	i, found := slices.BinarySearchFunc(l, wordOf(p), readingOrder)
	return found && l[i].cells&wordOf(p).cells != 0
}

func (l wordList) words(yield func(word) bool) { slices.Values(l)(yield) }
