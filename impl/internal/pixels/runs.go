package pixels

import "slices"

// Spare is how many values past those that it needs [PaintRuns] may read.
const Spare = 9

// PaintRuns paints the two rows upper and lower, whose cells are the bits of top and bottom. A set
// cell gets values[i+1] if it lies in run i of the rows' union, and a clear one gets 0. The two may be
// the same row. No bit past the rows' end may be set.
func PaintRuns(upper, lower []int32, top, bottom []uint64, values []int32) {
	done, runs := len(upper)&^7, 0
	switch {
	case done == 0:
	case hasVectors:
		runs = paintRunsAVX2(upper[:done], lower, top, bottom, values)
	default:
		runs = paintRuns(upper[:done], top, bottom, values)
		// In a coarse image, a row is mostly like the one above it.
		if slices.Equal(top, bottom) {
			copy(lower, upper[:done])
		} else {
			paintRuns(lower[:done], bottom, top, values)
		}
	}
	if done == len(upper) {
		return
	}
	var before uint64
	if done > 0 {
		before = (top[(done-1)/64] | bottom[(done-1)/64]) >> ((done - 1) % 64) & 1
	}
	high, low := top[done/64]>>(done%64), bottom[done/64]>>(done%64)
	starts := (high | low) &^ ((high|low)<<1 | before)
	for x := done; x < len(upper); x++ {
		runs += int(starts & 1)
		upper[x] = values[runs] & -int32(high&1)
		lower[x] = values[runs] & -int32(low&1)
		starts, high, low = starts>>1, high>>1, low>>1
	}
}
