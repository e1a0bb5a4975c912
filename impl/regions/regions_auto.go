package regions

import (
	"image"
	"math"
	"math/bits"

	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/forest"
)

// Find returns the size and box of each region. Region i of the result has the label i+1 in
// [Label]. It fails with [flood.ErrNilBoard] or [flood.ErrBadConnectivity].
func Find(open *grid.Board, c flood.Connectivity) ([]Region, error) {
	if err := validate(open, c); err != nil {
		return nil, err
	}
	var f forest.Forest
	f.Cut(open.Tidied(), int(c))
	numbers := make([]int32, f.Runs())
	all := make([]Region, f.Grow(numbers))
	for i := range all {
		all[i].Bounds.Min = image.Pt(math.MaxInt, math.MaxInt)
	}
	for band := range f.Bands() {
		y := band * f.Thickness
		top, bottom := f.Row(y), f.Row(-1)
		if f.Thickness == 2 {
			bottom = f.Row(y + 1)
		}
		if labels, alike := f.Labels(band, numbers); !alike {
			measure(all, labels, top, bottom, y)
		} else if labels != nil {
			all[labels[0]-1].addWords(top, bottom, 0, y)
		}
	}
	return all, nil
}

// measure adds the runs of the band that starts at row y to their regions.
func measure(all []Region, labels []int32, top, bottom []uint64, y int) {
	for s := range forest.Stretches(top, bottom, labels) {
		if s.First == s.Last {
			all[s.Label-1].add(top[s.First]&s.Cells, bottom[s.First]&s.Cells, 64*s.First, y)
		} else {
			all[s.Label-1].addWords(top[s.First:s.Last+1], bottom[s.First:], 64*s.First, y)
		}
	}
}

// addWords is add for whole words, of which at least one has a cell.
func (r *Region) addWords(top, bottom []uint64, x, y int) {
	first, last := 0, len(top)-1
	bottom = bottom[:len(top)]
	for top[first]|bottom[first] == 0 {
		first++
	}
	for top[last]|bottom[last] == 0 {
		last--
	}
	var size int
	var upper, lower uint64
	for i, cells := range top {
		size, upper, lower = size+bits.OnesCount64(cells)+bits.OnesCount64(bottom[i]), upper|cells, lower|bottom[i]
	}
	r.extend(size, x+64*first+bits.TrailingZeros64(top[first]|bottom[first]), x+64*last+bits.Len64(top[last]|bottom[last]), y, upper != 0, lower != 0)
}

// add takes some cells of rows y and y+1, from column x on.
func (r *Region) add(upper, lower uint64, x, y int) {
	r.extend(bits.OnesCount64(upper)+bits.OnesCount64(lower), x+bits.TrailingZeros64(upper|lower), x+bits.Len64(upper|lower), y, upper != 0, lower != 0)
}

// extend counts cells in the columns [left,right) of row y, of the next, or of both.
func (r *Region) extend(size, left, right, y int, inUpper, inLower bool) {
	b, top, end := &r.Bounds, y, y+1
	if !inUpper {
		top++
	}
	if inLower {
		end++
	}
	r.Size += size
	b.Min.X, b.Max.X, b.Min.Y, b.Max.Y = min(b.Min.X, left), max(b.Max.X, right), min(b.Min.Y, top), max(b.Max.Y, end)
}
