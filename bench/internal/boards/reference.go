package boards

import (
	"errors"

	"example.com/gridlab/impl/grid"
)

// The reference shares no code with the contenders.

// LargestRegion returns that region, and the input that starts at its first cell.
func LargestRegion(open *grid.Board) (*grid.Board, Input, error) {
	in, largest := Input{Open: open}, 0
	EachRegion(open, func(first grid.Point, cells func(visit func(grid.Point))) {
		size := 0
		cells(func(grid.Point) { size++ })
		if size > largest {
			largest, in.Start = size, first
		}
	})
	if largest == 0 {
		return nil, in, errors.New("the map has no open cell")
	}
	return in.Region(), in, nil
}

// Region returns the cells that the start reaches.
func (in Input) Region() *grid.Board {
	region := in.Open.Blank()
	mark(in.Open, region, in.Start, func(grid.Point) {})
	return region
}

// EachRegion calls found with each region's first cell, in reading order. found must call cells,
// which visits all of the region's.
func EachRegion(open *grid.Board, found func(first grid.Point, cells func(visit func(grid.Point)))) {
	seen := open.Blank()
	for p := range open.All() {
		if !seen.Has(p) {
			found(p, func(visit func(grid.Point)) { mark(open, seen, p, visit) })
		}
	}
}

// mark sets in seen the region of start, and visits its cells.
func mark(open, seen *grid.Board, start grid.Point, visit func(grid.Point)) {
	seen.Set(start)
	var next []grid.Point
	for level := []grid.Point{start}; len(level) > 0; level, next = next, level[:0] {
		for _, cell := range level {
			visit(cell)
			for y := cell.Y - 1; y <= cell.Y+1; y++ {
				for x := cell.X - 1; x <= cell.X+1; x++ {
					if p := (grid.Point{X: x, Y: y}); !seen.Has(p) && open.Has(p) {
						seen.Set(p)
						next = append(next, p)
					}
				}
			}
		}
	}
}
