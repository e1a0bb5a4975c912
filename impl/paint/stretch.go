package paint

import (
	"image"
	"math/bits"

	"example.com/gridlab/impl/grid"
)

// stretch is the columns [from,to) of row y that a scanline fill has yet to search. It may
// overhang the image. The search came from row y-step.
type stretch struct{ y, from, to, step int }

func firstStretches(todo []stretch, start image.Point) []stretch {
	return append(todo[:0], stretch{start.Y - 1, start.X, start.X + 1, -1}, stretch{start.Y, start.X, start.X + 1, 1})
}

// appendNext adds the stretches beside a run of s's row, which touches the columns [from,to).
// Back in the row that s came from, its own columns hold only the previous run and walls.
func (s stretch) appendNext(todo []stretch, from, to int) []stretch {
	if from < s.from {
		todo = append(todo, stretch{s.y - s.step, from, s.from, -s.step})
	}
	if to > s.to {
		todo = append(todo, stretch{s.y - s.step, s.to, to, -s.step})
	}
	return append(todo, stretch{s.y + s.step, from, to, s.step})
}

// appendStarts adds a cell of each run of a board that meets the stretch.
func (s stretch) appendStarts(starts []grid.Point, open *grid.Board) []grid.Point {
	if uint(s.y) >= uint(open.Height()) {
		return starts
	}
	row, end := open.Words()[s.y*open.Stride():], min(s.to, open.Width())
	for x, before := max(s.from, 0), uint64(0); x < end; x = x | 63 + 1 {
		cells := row[x>>6] >> (x & 63) & (1<<(end-x) - 1)
		for firsts := cells &^ (cells<<1 | before); firsts != 0; firsts &= firsts - 1 {
			starts = append(starts, grid.Point{X: x + bits.TrailingZeros64(firsts), Y: s.y})
		}
		before = row[x>>6] >> 63
	}
	return starts
}

// add counts the run [left,right) of row y.
func (r *Result) add(y, left, right int) {
	b := &r.Bounds
	if r.Size == 0 {
		b.Min = image.Point{left, y}
	}
	r.Size += right - left
	b.Min.X, b.Min.Y, b.Max.X, b.Max.Y = min(b.Min.X, left), min(b.Min.Y, y), max(b.Max.X, right), max(b.Max.Y, y+1)
}

func checkedBytes(cells grid.Bytes, start image.Point, opts Options) (Options, error) {
	if err := cells.Validate(); err != nil {
		return opts, err
	}
	return opts.checked(start, image.Rect(0, 0, cells.Width, cells.Height))
}
