package pixels

import (
	"bytes"
	"encoding/binary"
)

// Next returns the first of the columns [x,end) of a row that holds a member, or else end.
func (s *Set) Next(row []byte, x, end int) int {
	if s.isRange && s.span == 0 && x < end {
		if i := bytes.IndexByte(row[x:end], s.low); i >= 0 {
			return x + i
		}
		return end
	}
	for ; x < end && !s.Has(row[x]); x++ {
		// A stretch that was searched from both sides is all of one colour.
		for flat := uint64(row[x]) * eachByte; x+9 <= end && load(row[x+1:x+9]) == flat; {
			x += 8
		}
	}
	return min(x, end)
}

// TakeRun gives mark, which must not be in the set, to the first run of members that meets the
// columns [x,end) of a row. It returns that run's columns [left,right), which are the same if there is none.
func (s *Set) TakeRun(row []byte, x, end int, mark byte) (left, right int) {
	x = s.Next(row, x, end)
	if x == end {
		return end, end
	}
	flat, marks := uint64(row[x])*eachByte, uint64(mark)*eachByte
	for left = x; left >= 8 && load(row[left-8:left]) == flat; left -= 8 {
		store(row[left-8:left], marks)
	}
	for ; left > 0 && s.Has(row[left-1]); left-- {
		row[left-1] = mark
	}
	for ; x+8 <= len(row) && load(row[x:x+8]) == flat; x += 8 {
		store(row[x:x+8], marks)
	}
	for ; x < len(row) && s.Has(row[x]); x++ {
		row[x] = mark
	}
	return left, x
}

// TakeRun is [Set.TakeRun] for a row of quads.
func (b *Box) TakeRun(row []byte, x, end int, mark [4]byte) (left, right int) {
	at := func(x int) *[4]byte { return (*[4]byte)(row[4*x : 4*x+4 : 4*x+4]) }
	for x < end && !b.Has(at(x)) {
		x++
	}
	if x == end {
		return x, x
	}
	flat, marks := twice(*at(x)), twice(mark)
	for left = x; left >= 2 && load(row[4*left-8:4*left]) == flat; left -= 2 {
		store(row[4*left-8:4*left], marks)
	}
	for ; left > 0 && b.Has(at(left-1)); left-- {
		*at(left - 1) = mark
	}
	for ; 4*x+8 <= len(row) && load(row[4*x:4*x+8]) == flat; x += 2 {
		store(row[4*x:4*x+8], marks)
	}
	for ; 4*x < len(row) && b.Has(at(x)); x++ {
		*at(x) = mark
	}
	return left, x
}

func twice(quad [4]byte) uint64 { return uint64(binary.LittleEndian.Uint32(quad[:])) * eachHalf }
