package regions

import (
	"bytes"
	"image"

	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
)

type cell struct{ x, y int32 }

const unseen = 1

// eachLevel searches each region breadth first, and returns how many there are. It calls visit with
// the cells at each distance from a region's first. Two such levels stay in the cache, where a whole
// queue would not.
func eachLevel(open *grid.Board, c flood.Connectivity, visit func(label int, level []cell)) (count int) {
	// A border of walls spares the search a test for the board's edge.
	pitch := open.Width() + 2
	cells := make([]byte, pitch*(open.Height()+2))
	// The sizes are the same.
	_ = open.DrawBytes(grid.Bytes{Pix: cells[pitch+1:], Width: open.Width(), Height: open.Height(), Stride: pitch}, unseen)
	var level, next []cell
	for first := 0; ; {
		skipped := bytes.IndexByte(cells[first:], unseen)
		if skipped < 0 {
			return count
		}
		first, count = first+skipped, count+1
		cells[first], level = 0, append(level, cell{int32(first%pitch - 1), int32(first/pitch - 1)})
		for ; len(level) > 0; level, next = next, level[:0] {
			visit(count, level)
			next = expand(cells, pitch, c, level, next)
		}
	}
}

// expand appends the unseen neighbours of a level to next, and marks them as seen.
func expand(cells []byte, pitch int, c flood.Connectivity, level, next []cell) []cell {
	for _, from := range level {
		at := int(from.y+1)*pitch + int(from.x+1)
		step := func(dx, dy int) {
			if to := at + dy*pitch + dx; cells[to] == unseen {
				cells[to], next = 0, append(next, cell{from.x + int32(dx), from.y + int32(dy)})
			}
		}
		step(-1, 0)
		step(1, 0)
		step(0, -1)
		step(0, 1)
		if c == flood.Eight {
			step(-1, -1)
			step(1, -1)
			step(-1, 1)
			step(1, 1)
		}
	}
	return next
}

func findByQueue(open *grid.Board, c flood.Connectivity) (all []Region, err error) {
	if err := validate(open, c); err != nil {
		return nil, err
	}
	var low, high cell
	eachLevel(open, c, func(label int, level []cell) {
		if label > len(all) {
			all, low, high = append(all, Region{}), level[0], level[0]
		}
		left, right, bottom := low.x, high.x, high.y
		for _, p := range level {
			left, right, bottom = min(left, p.x), max(right, p.x), max(bottom, p.y)
		}
		low.x, high = left, cell{right, bottom}
		r := &all[label-1]
		r.Size, r.Bounds = r.Size+len(level), image.Rectangle{image.Pt(int(left), int(low.y)), image.Pt(int(right)+1, int(bottom)+1)}
	})
	return all, nil
}

func labelByQueue(labels []int32, open *grid.Board, c flood.Connectivity) (count int, err error) {
	if err := validateLabels(labels, open, c); err != nil {
		return 0, err
	}
	clear(labels)
	width := open.Width()
	return eachLevel(open, c, func(label int, level []cell) {
		for _, p := range level {
			labels[int(p.y)*width+int(p.x)] = int32(label)
		}
	}), nil
}
