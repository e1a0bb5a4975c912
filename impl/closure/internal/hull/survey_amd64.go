//go:build !purego

package hull

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"example.com/gridlab/impl/grid"
)

// surveyByVector works in 32 bits, and gives up on coordinates that are too large for that.
func surveyByVector(seeds []grid.Point) (o Outline, ok bool) {
	const perVector, largest = 4, 1 << 29
	if !cpu.X86.HasAVX2 || len(seeds) < perVector {
		return o, false
	}
	// These are the least and the greatest of x, y, and the four sums of [Outline.sums].
	var low, high [6]int32
	if !extremesAVX2(unsafe.Slice((*int)(unsafe.Pointer(&seeds[0])), 2*len(seeds)), &low, &high) ||
		min(low[0], low[1]) < -largest || max(high[0], high[1]) > largest {
		return o, false
	}
	extremes := func(i int) Range { return Range{int64(low[i]), int64(high[i])} }
	return Outline{extremes(0), extremes(1), [4]Range{extremes(2), extremes(3), extremes(4), extremes(5)}, [2]int64{1, 2}, seeds}, true
}
