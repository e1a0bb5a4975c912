package regions

import (
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/forest"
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
	// The runs' numbers wait at the start of labels, where a run takes no more room than one of its
	// cells. Bands are then written from the last, so none overwrites numbers that are still needed.
	var f forest.Forest
	f.Cut(open.Tidied(), int(c))
	count, width := f.Grow(labels), open.Width()
	ofRuns, union := make([]int32, (width+1)/2+1+pixels.Spare), make([]uint64, open.Stride())
	for i := range ofRuns {
		ofRuns[i] = 1
	}
	for band := f.Bands() - 1; band >= 0; band-- {
		// On a board that is all one region, no run's label needs looking up.
		if count > 1 {
			inBand, _ := f.Labels(band)
			copy(ofRuns[1:], inBand)
		}
		top, bottom := f.Rows(band)
		for i := range union {
			union[i] = top[i] | bottom[i]
		}
		for y := band * f.Thickness; y < min((band+1)*f.Thickness, open.Height()); y++ {
			pixels.PaintRuns(labels[y*width:][:width], f.Row(y), union, ofRuns)
		}
	}
	return count, nil
}
