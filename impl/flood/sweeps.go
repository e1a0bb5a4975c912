package flood

import "example.com/gridlab/impl/grid"

// Sweeps passes down and up the board, a row of words at a time, and visits only
// the rows next to a change. If the passes stop paying, tiles finish the region.
func Sweeps(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	return sweepsWith(portable, open, start, c)
}

// The sweeps' budget is counted in words looked at. A word changes at most 64
// times, so the total is linear in the area.
const (
	boardsOfCredit = 2 // about the cost of repacking the board for tiles
	creditPerGain  = 6 // what a changed word earns
	rowOverhead    = 4 // the cost of a visit to a row, besides its words
)

// sweeper is the state of one fill by sweeps.
type sweeper struct {
	open, region *grid.Board
	kernels      *kernels
	diagonal     uint64
	marked       []bool   // row y may gain if marked[y+1]
	gain, walls  []uint64 // scratch space, and a row of walls to stand beyond the board
	credit       int64
}

func sweepsWith(k *kernels, open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	if err := validate(open, start, c); err != nil {
		return nil, err
	}
	stride, height := open.Stride(), open.Height()
	scratch := make([]uint64, 2*stride+vectorWords)
	s := sweeper{
		open: open, region: open.Blank(), kernels: k,
		diagonal: allCells * uint64(c.slack()),
		marked:   make([]bool, height+2),
		gain:     scratch[stride:], walls: scratch[:stride],
		credit: int64(boardsOfCredit * (stride + rowOverhead) * height),
	}
	fillRun(s.row(open, start.Y), s.row(s.region, start.Y), start.X)
	s.marked[start.Y], s.marked[start.Y+2] = true, true
	top, bottom := start.Y, start.Y
	for step := 1; top <= bottom; step = -step {
		if s.credit < 0 {
			s.finishWithTiles(c)
			break
		}
		top, bottom = s.sweep(max(top-1, 0), min(bottom+1, height-1), step)
	}
	return s.region, nil
}

// sweep relaxes the marked rows from top to bottom, or the reverse if step is -1,
// and goes on past the end while rows change. It returns the range that changed.
func (s *sweeper) sweep(top, bottom, step int) (first, last int) {
	region, open, marked := s.region.Words(), s.open.Words(), s.marked
	stride, height := s.open.Stride(), s.open.Height()
	first, last = height, -1
	y := top
	if step < 0 {
		y = bottom
	}
	visits, gains := 0, 0
	for ; uint(y) < uint(height); y += step {
		if !marked[y+1] {
			if y < top || y > bottom {
				break
			}
			continue
		}
		var changed int
		if y >= 2 && y < height-2 {
			changed = s.kernels.relax(region, open, s.gain, y*stride, stride, s.diagonal)
		} else {
			changed = relaxRow(s.row(s.region, y), s.row(s.open, y), s.row(s.region, y-1), s.row(s.region, y+1), s.diagonal)
		}
		visits++
		marked[y+1] = changed != 0
		if changed != 0 {
			marked[y], marked[y+2] = true, true
			first, last = min(first, y), max(last, y)
			gains += changed
		}
	}
	s.credit += int64(gains*creditPerGain - visits*(stride+rowOverhead) - (bottom - top))
	return first, last
}

func (s *sweeper) row(b *grid.Board, y int) []uint64 {
	if uint(y) >= uint(b.Height()) {
		return s.walls
	}
	return b.Words()[y*b.Stride():][:b.Stride()]
}

// finishWithTiles gives the tiles, as their front, what each marked row would gain.
func (s *sweeper) finishWithTiles(c Connectivity) {
	t := toTiles(s.open, s.region, s.kernels)
	var front []arrival
	for y := range s.open.Height() {
		if !s.marked[y+1] {
			continue
		}
		got := s.row(s.region, y)
		grown := s.gain[:copy(s.gain, got)]
		relaxRow(grown, s.row(s.open, y), s.row(s.region, y-1), s.row(s.region, y+1), s.diagonal)
		for i, word := range grown {
			front = t.appendArrivals(front, i*64, y, word&^got[i])
		}
	}
	t.fill(front, c)
	t.toRegion(s.open, s.region, s.kernels)
}
