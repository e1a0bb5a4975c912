package king

import (
	"math/bits"

	"github.com/bits-and-blooms/bitset"
)

// BitsetBFS is [SliceBFS] with one bit a square, and so an eighth of the memory. Its rows are
// whole words, so one mask picks the three neighbours in each of three rows.
func BitsetBFS(p Problem) (bool, error) {
	if err := p.validateSearch(); err != nil {
		return false, err
	}
	rows := layout{p, (p.N + 2 + 63) &^ 63}
	closed, target := bitset.New(uint(rows.pitch*(p.N+2))), uint(rows.index(p.Target))
	for at := range rows.forbidden {
		closed.Set(uint(at))
	}
	closed.Set(uint(rows.index(p.King)))
	level, next := rows.firstLevels()
	for len(level) > 0 && !closed.Test(target) {
		level, next = expandBits(closed.Words(), uint(rows.pitch/64), level, next[:0]), level
	}
	return closed.Test(target), nil
}

// expandBits works on the set's words, since Set may grow the set, and so is not inlined.
func expandBits(closed []uint64, stride uint, level, next []int32) []int32 {
	visit := func(word uint, squares uint64) {
		for open := squares &^ closed[word]; open != 0; open &= open - 1 {
			closed[word] |= open
			next = append(next, int32(64*word)+int32(bits.TrailingZeros64(open)))
		}
	}
	for _, square := range level {
		word, shift := uint(square-1)/64, uint(square-1)%64
		squares := uint64(0b111) << shift
		visit(word-stride, squares)
		visit(word, squares)
		visit(word+stride, squares)
		if shift > 64-3 {
			squares = 0b111 >> (64 - shift)
			visit(word+1-stride, squares)
			visit(word+1, squares)
			visit(word+1+stride, squares)
		}
	}
	return next
}
