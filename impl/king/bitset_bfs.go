package king

import "github.com/bits-and-blooms/bitset"

// BitsetBFS is [SliceBFS] with one bit a square: an eighth of the memory, for a
// shift and a mask at every step.
func BitsetBFS(p Problem) (bool, error) {
	if err := p.validateSearch(); err != nil {
		return false, err
	}
	pitch, target := uint(p.N+2), uint(p.index(p.Target))
	closed := bitset.New(pitch * pitch)
	for at := range p.forbidden {
		closed.Set(uint(at))
	}
	closed.Set(uint(p.index(p.King)))
	level, next := p.firstLevels()
	for len(level) > 0 && !closed.Test(target) {
		level, next = expandBits(closed.Words(), pitch, level, next[:0]), level
	}
	return closed.Test(target), nil
}

// expandBits works on the set's words, since Set may grow the set, and so is not inlined.
func expandBits(closed []uint64, pitch uint, level, next []int32) []int32 {
	visit := func(at uint) {
		if word := closed[at/64]; word&(1<<(at%64)) == 0 {
			closed[at/64] = word | 1<<(at%64)
			next = append(next, int32(at))
		}
	}
	for _, square := range level {
		at := uint(square)
		visit(at - pitch - 1)
		visit(at - pitch)
		visit(at - pitch + 1)
		visit(at - 1)
		visit(at + 1)
		visit(at + pitch - 1)
		visit(at + pitch)
		visit(at + pitch + 1)
	}
	return next
}
