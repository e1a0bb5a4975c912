package regions

import (
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/pixels"
)

// Label writes the number of each cell's region into labels[y*width+x], and 0 for a wall. It
// returns how many regions there are. labels may hold anything beforehand, so one buffer can serve
// many calls. It fails as [Find] does, and with [grid.ErrSizeMismatch] unless labels has one
// element for each cell.
func Label(labels []int32, open *grid.Board, c flood.Connectivity) (count int, err error) {
	if err := validateLabels(labels, open, c); err != nil || len(labels) == 0 {
		return 0, err
	}
	words, stride, width, f := open.Tidied().Words(), open.Stride(), open.Width(), newForest(c)
	// The runs' numbers wait at the start of labels, where a run takes no more room than its first
	// cell. Rows are then written from the last, so none overwrites numbers that are still needed.
	ends, above := make([]int32, open.Height()+1), make([]uint64, stride)
	numbers, before := make([]int32, mostRuns(stride)+1+pixels.Spare), make([]int32, mostRuns(stride)+1+pixels.Spare)
	for y := range open.Height() {
		row := words[y*stride:][:stride]
		runs := f.number(row, above, numbers, before)
		ends[y+1] = ends[y] + int32(copy(labels[ends[y]:], numbers[1:runs+1]))
		clear(before[:ends[y]-ends[max(y-1, 0)]+1])
		above, numbers, before = row, before, numbers
	}
	count = int(f.finish())
	for y := open.Height() - 1; y >= 0; y-- {
		provisional := labels[ends[y]:ends[y+1]]
		final := numbers[1:][:len(provisional)]
		for i, number := range provisional {
			final[i] = f.parents[number]
		}
		pixels.PaintRuns(labels[y*width:][:width], words[y*stride:][:stride], numbers)
	}
	return count, nil
}
