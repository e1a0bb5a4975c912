package flood

import (
	"math/bits"

	"example.com/gridlab/impl/flood/internal/kernel"
	"example.com/gridlab/impl/grid"
)

// WordRuns is the scanline fill on the packed board itself: it finds the ends of
// a run with a bit scan, and fills 64 cells with one store.
func WordRuns(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	open, err := prepare(open, start, c)
	if err != nil {
		return nil, err
	}
	// A span is the columns [from,to) of row y that are still to be searched. It
	// may overhang the board. The search came from row y-step.
	type span struct{ y, from, to, step int32 }
	region := open.Blank()
	// As separate variables, these would be loaded again after every call in the loop.
	b := struct {
		open, region                 []uint64
		width, height, stride, slack int
	}{open.Words(), region.Words(), open.Width(), open.Height(), open.Stride(), c.slack()}
	x0, y0 := int32(start.X), int32(start.Y)
	stack := append(make([]span, 0, 128), span{y0 - 1, x0, x0 + 1, -1}, span{y0, x0, x0 + 1, 1})
	for len(stack) > 0 {
		s := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if uint(s.y) >= uint(b.height) {
			continue
		}
		x, end := max(int(s.from), 0), min(int(s.to), b.width)
		first := int(s.y) * b.stride
		row, got := b.open[first:first+b.stride], b.region[first:first+b.stride]
		for x < end {
			fresh := (row[x>>6] &^ got[x>>6]) >> (x & 63)
			if fresh == 0 {
				x = x | 63 + 1
				continue
			}
			x += bits.TrailingZeros64(fresh)
			if x >= end {
				break
			}
			var left int
			left, x = kernel.FillRun(row, got, x)
			from, to := int32(left-b.slack), int32(x+b.slack)
			if from < s.from {
				stack = append(stack, span{s.y - s.step, from, s.from, -s.step})
			}
			if to > s.to {
				stack = append(stack, span{s.y - s.step, s.to, to, -s.step})
			}
			stack = append(stack, span{s.y + s.step, from, to, s.step})
		}
	}
	return region, nil
}
