package kernel

import "math/bits"

const allCells = ^uint64(0)

// FillRun sets in got the run of row that holds column x, and returns its
// columns [left,right).
func FillRun(row, got []uint64, x int) (left, right int) {
	got = got[:len(row)]
	first, last := x>>6, x>>6
	wallsLeft := ^row[first] & (1<<(x&63) - 1)
	for wallsLeft == 0 && first > 0 {
		first--
		wallsLeft = ^row[first]
	}
	wallsRight := ^row[last] & (allCells << (x & 63))
	for wallsRight == 0 && last+1 < len(row) {
		last++
		wallsRight = ^row[last]
	}
	low, high := bits.Len64(wallsLeft), bits.TrailingZeros64(wallsRight)
	head, tail := allCells<<low, (wallsRight-1)&^wallsRight
	if first == last {
		got[first] |= head & tail
	} else {
		got[first] |= head
		copy(got[first+1:last], row[first+1:last])
		got[last] |= tail
	}
	return first<<6 + low, last<<6 + high
}
