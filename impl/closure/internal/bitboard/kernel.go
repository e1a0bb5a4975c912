package bitboard

import (
	"math/bits"

	"example.com/gridlab/impl/internal/tile"
)

// Kernel is the contract that both the portable and the vector code keep. A kernel
// applies the knight rule to word first+i of cells for each bit i of todo. Its first
// three results are the fields of a change, and the last is how many words became full.
// It may read spareWords past the words that it needs.
type Kernel func(cells []uint64, first, stride int, todo uint64) (words, west, east uint64, full int)

const spareWords = 4

// Fastest returns the best kernel for this CPU.
func Fastest() Kernel {
	if AVX2 != nil {
		return AVX2
	}
	return Portable
}

// change names, in 64 words of a row, those with new cells, and those among them
// whose new cells also attack the word to the west or to the east.
type change struct{ words, west, east uint64 }

func (c change) with(word, gain uint64) change {
	c.words |= word
	if gain&3 != 0 {
		c.west |= word
	}
	if gain>>62 != 0 {
		c.east |= word
	}
	return c
}

// Portable is the [Kernel] in plain Go.
func Portable(cells []uint64, first, stride int, todo uint64) (words, west, east uint64, full int) {
	var changed change
	for ; todo != 0; todo &= todo - 1 {
		at := first + bits.TrailingZeros64(todo)
		if cells[at] == allCells {
			continue
		}
		a, b := (*[3]uint64)(cells[at-2*stride-1:]), (*[3]uint64)(cells[at+2*stride-1:])
		c, d := (*[3]uint64)(cells[at-stride-1:]), (*[3]uint64)(cells[at+stride-1:])
		far1, far2, near1, near2 := a[1]^b[1], a[1]&b[1], c[1]^d[1], c[1]&d[1]
		gain := tile.FourOfEight(
			far1<<1|(a[0]^b[0])>>63, far2<<1|a[0]&b[0]>>63,
			far1>>1|(a[2]^b[2])<<63, far2>>1|a[2]&b[2]<<63,
			near1<<2|(c[0]^d[0])>>62, near2<<2|c[0]&d[0]>>62,
			near1>>2|(c[2]^d[2])<<62, near2>>2|c[2]&d[2]<<62,
		) &^ cells[at]
		if gain == 0 {
			continue
		}
		cells[at] |= gain
		if cells[at] == allCells {
			full++
		}
		changed = changed.with(todo&-todo, gain)
	}
	return changed.words, changed.west, changed.east, full
}
