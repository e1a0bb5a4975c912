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
	var f forest.Forest
	f.Cut(open.Tidied(), int(c))
	count = f.Grow(labels)
	width := open.Width()
	ofRuns := make([]int32, 1+(width+1)/2+pixels.Spare)
	if count > 1 {
		// The runs' numbers wait at the end of labels, where a run takes no more room than one of its
		// cells. So no band overwrites numbers that a later one needs.
		f.MoveToEnd()
	} else {
		// On a board that is all one region, no run's label needs looking up.
		for i := range ofRuns {
			ofRuns[i] = 1
		}
	}
	for band := range f.Bands() {
		if count > 1 {
			f.Labels(band, ofRuns[1:])
		}
		first, last := band*f.Thickness, min((band+1)*f.Thickness, open.Height())-1
		pixels.PaintRuns(labels[first*width:][:width], labels[last*width:][:width], f.Row(first), f.Row(last), ofRuns)
	}
	return count, nil
}
