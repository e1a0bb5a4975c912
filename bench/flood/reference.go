package flood

import "example.com/gridlab/impl/grid"

// largestRegion returns the largest 8-connected region and its first cell. It
// shares no code with the contenders.
func largestRegion(open *grid.Board) (region *grid.Board, start grid.Point) {
	seen, largest := open.Blank(), 0
	for p := range open.All() {
		if !seen.Has(p) {
			if size := mark(open, seen, p); size > largest {
				largest, start = size, p
			}
		}
	}
	region = open.Blank()
	if largest > 0 {
		mark(open, region, start)
	}
	return region, start
}

// mark sets in seen the region of start, and returns its size.
func mark(open, seen *grid.Board, start grid.Point) (size int) {
	seen.Set(start)
	var next []grid.Point
	for level := []grid.Point{start}; len(level) > 0; level, next = next, level[:0] {
		size += len(level)
		for _, cell := range level {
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
	return size
}
