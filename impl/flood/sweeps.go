package flood

import (
	"math/bits"

	"example.com/gridlab/impl/grid"
)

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
	// marked has a bit for each row that may gain. Rows are handled in bands of 64,
	// and band i is word i+1.
	marked      []uint64
	gain, walls []uint64 // scratch space, and a row of walls to stand beyond the board
	credit      int64
}

func sweepsWith(k *kernels, open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	if err := validate(open, start, c); err != nil {
		return nil, err
	}
	stride, height := open.Stride(), open.Height()
	bands := (height + 63) / 64
	scratch := make([]uint64, bands+2+2*stride+vectorWords)
	s := sweeper{
		open: open, region: open.Blank(), kernels: k,
		diagonal: allCells * uint64(c.slack()),
		marked:   scratch[:bands+2], walls: scratch[bands+2:][:stride], gain: scratch[bands+2+stride:],
		credit: int64(boardsOfCredit * (stride + rowOverhead) * height),
	}
	fillRun(s.row(open, start.Y), s.row(s.region, start.Y), start.X)
	s.markNeighbours(start.Y>>6, 1<<(start.Y&63), allCells)
	// The marked rows are in the bands from top to bottom, or next to them.
	top, bottom := start.Y>>6, start.Y>>6
	for step := 1; top <= bottom; step = -step {
		if s.credit < 0 {
			s.finishWithTiles(c)
			break
		}
		top, bottom = s.sweep(max(top-1, 0), min(bottom+1, bands-1), step)
	}
	return s.region, nil
}

// markNeighbours marks the rows next to some rows of a band. Within the band it marks
// only those in wanted.
func (s *sweeper) markNeighbours(band int, rows, wanted uint64) {
	s.marked[band] |= rows << 63
	s.marked[band+1] |= (rows<<1 | rows>>1) & wanted
	s.marked[band+2] |= rows >> 63
}

// sweep visits the bands from top to bottom, or the reverse if step is -1, and goes on
// past the end while they are marked. It returns the range of bands that changed.
func (s *sweeper) sweep(top, bottom, step int) (first, last int) {
	bands := len(s.marked) - 2
	first, last = bands, -1
	band := top
	if step < 0 {
		band = bottom
	}
	for ; uint(band) < uint(bands) && (top <= band && band <= bottom || s.marked[band+1] != 0); band += step {
		s.credit--
		// The kernel may not take the two rows at each edge of the board.
		height := s.open.Height()
		inner := rowsBefore(height-2, band) &^ rowsBefore(2, band)
		before, after := rowsBefore(min(2, height), band), rowsBefore(height, band)&^rowsBefore(max(height-2, 2), band)
		if step < 0 {
			before, after = after, before
		}
		if s.visit(band, before, step, false)|s.visit(band, inner, step, true)|s.visit(band, after, step, false) != 0 {
			first, last = min(first, band), max(last, band)
		}
	}
	return first, last
}

// rowsBefore returns the rows of a band that come before row y.
func rowsBefore(y, band int) uint64 { return 1<<max(y-64*band, 0) - 1 }

// visit relaxes the marked rows among the allowed ones, and returns those that changed.
func (s *sweeper) visit(band int, allowed uint64, step int, inner bool) (changed uint64) {
	todo := s.marked[band+1] & allowed
	if todo == 0 {
		return 0
	}
	s.marked[band+1] &^= allowed
	stride, y, inOrder := s.open.Stride(), 64*band, func(rows uint64) uint64 { return rows }
	if step < 0 {
		y, inOrder = y+63, bits.Reverse64
	}
	var words int
	if inner {
		changed, words = s.kernels.relax(s.region.Words(), s.open.Words(), s.gain, y*stride, step*stride, stride, inOrder(todo), inOrder(allowed), s.diagonal)
	} else {
		changed, words = chase(inOrder(todo), inOrder(allowed), func(i int) int { return s.relaxInto(s.row(s.region, y+i*step), y+i*step) })
	}
	// The row after a changed one has been visited since, if it was allowed.
	seenSince := inOrder(changed<<1&^(changed>>1)) & allowed
	changed = inOrder(changed)
	s.markNeighbours(band, changed, ^seenSince)
	s.marked[band+1] |= changed
	s.credit += int64(words*creditPerGain - bits.OnesCount64(todo|changed)*(stride+rowOverhead))
	return changed
}

// relaxInto relaxes got as row y, which may be at the board's edge.
func (s *sweeper) relaxInto(got []uint64, y int) int {
	return relaxRow(got, s.row(s.open, y), s.row(s.region, y-1), s.row(s.region, y+1), s.diagonal)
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
		if s.marked[y>>6+1]>>(y&63)&1 == 0 {
			continue
		}
		got := s.row(s.region, y)
		grown := s.gain[:copy(s.gain, got)]
		s.relaxInto(grown, y)
		for i, word := range grown {
			front = t.appendArrivals(front, i*64, y, word&^got[i])
		}
	}
	t.fill(front, c)
	t.toRegion(s.open, s.region, s.kernels)
}
