package regions

import (
	"image"
	"math"
	"math/bits"

	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
)

// tally is the cells that got one provisional number. Its right and bottom are included.
type tally struct{ size, left, top, right, bottom int32 }

// Find returns the size and box of each region. Region i of the result has the label i+1 in
// [Label]. It needs memory for two rows and the regions, and fails with [flood.ErrNilBoard] or
// [flood.ErrBadConnectivity].
func Find(open *grid.Board, c flood.Connectivity) ([]Region, error) {
	if err := validate(open, c); err != nil {
		return nil, err
	}
	words, stride, f := open.Tidied().Words(), open.Stride(), newForest(c)
	above, tallies := make([]uint64, stride), make([]tally, 1, 256)
	numbers, before := make([]int32, mostRuns(stride)+2), make([]int32, mostRuns(stride)+2)
	for y := range open.Height() {
		row := words[y*stride:][:stride]
		runs := f.number(row, above, numbers, before)
		for len(tallies) < len(f.parents) {
			tallies = append(tallies, tally{left: math.MaxInt32, top: int32(y)})
		}
		if runs > 0 {
			count(tallies, row, numbers, int32(y))
		}
		clear(before)
		above, numbers, before = row, before, numbers
	}
	all := make([]Region, f.finish())
	for number, t := range tallies[1:] {
		r := &all[f.parents[number+1]-1]
		r.Size, r.Bounds = r.Size+int(t.size), r.Bounds.Union(image.Rectangle{image.Pt(int(t.left), int(t.top)), image.Pt(int(t.right)+1, int(t.bottom)+1)})
	}
	return all, nil
}

// count adds each run of row y to the tally of its number.
func count(tallies []tally, row []uint64, numbers []int32, y int32) {
	// A run is counted in the word that holds the wall after it. pending is where it starts.
	var last uint64
	run, pending := 0, 0
	for i := 0; i <= len(row); i++ {
		var cells uint64
		if i < len(row) {
			cells = row[i]
		}
		shifted := cells<<1 | last>>63
		starts, ends := cells&^shifted, shifted&^cells
		if last>>63 != 0 && ends != 0 {
			run++
			tallies[numbers[run]].add(pending, 64*i+bits.TrailingZeros64(ends), y)
			ends &= ends - 1
		}
		for ; ends != 0; starts, ends = starts&(starts-1), ends&(ends-1) {
			run++
			tallies[numbers[run]].add(64*i+bits.TrailingZeros64(starts|1<<63), 64*i+bits.TrailingZeros64(ends), y)
		}
		if starts != 0 {
			pending = 64*i + bits.TrailingZeros64(starts)
		}
		last = cells
	}
}

func (t *tally) add(left, end int, y int32) {
	t.size += int32(end - left)
	t.left, t.right, t.bottom = min(t.left, int32(left)), max(t.right, int32(end-1)), y
}
