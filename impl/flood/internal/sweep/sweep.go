// Package sweep floods a board by sweeps: passes down and up its rows, in which each
// row takes all the cells that it can reach from the rows beside it. When the sweeps
// have used up their budget of work, package tileboard goes on. If the region winds through
// much of the board, labelling all of that with package forest is quicker still.
package sweep

import (
	"math/bits"

	"example.com/gridlab/impl/flood/internal/kernel"
	"example.com/gridlab/impl/flood/internal/tileboard"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/buffer"
	"example.com/gridlab/impl/internal/forest"
)

const allCells = ^uint64(0)

// The sweeps' budget is counted in words looked at. A word changes at most 64
// times, so the total is linear in the area.
const (
	boardsOfCredit = 2 // about the cost of repacking the board for tiles
	creditPerGain  = 6 // what a changed word earns
	rowOverhead    = 4 // the cost of a visit to a row, besides its words
)

// sweeper is the state of one fill by sweeps.
type sweeper struct {
	// The boards' words and size are held here to keep their tests for nil out of the loops.
	open, region   []uint64
	stride, height int
	kernels        *kernel.Set
	diagonal       uint64
	// marked has a bit for each row that may gain. Rows are handled in bands of 64,
	// and band i is word i+1.
	marked      []uint64
	gain, walls []uint64 // scratch space, and a row of walls to stand beyond the board
	credit      int64
}

// Space is the working memory of sweeps. It is kept from one fill to the next.
type Space struct {
	words   []uint64
	tiles   tileboard.Board
	forest  forest.Forest
	numbers []int32
	chosen  []bool
}

// Spread adds to region all the open cells that it reaches. It must consist of whole runs,
// in the rows from first to last, that were reached from the starts. A cell has 4 or 8 neighbours.
func (space *Space) Spread(k *kernel.Set, open, region *grid.Board, starts []grid.Point, first, last, neighbours int) {
	stride, height := open.Stride(), open.Height()
	var diagonal uint64
	if neighbours == 8 {
		diagonal = allCells
	}
	if stride == 1 {
		walk(open.Words(), region.Words(), first, last, diagonal)
		return
	}
	bands := (height + 63) / 64
	space.words = buffer.Zeroed(space.words, bands+2+2*stride+kernel.VectorWords)
	scratch := space.words
	s := sweeper{
		open: open.Words(), region: region.Words(), stride: stride, height: height, kernels: k, diagonal: diagonal,
		marked: scratch[:bands+2], walls: scratch[bands+2:][:stride], gain: scratch[bands+2+stride:],
		credit: int64(boardsOfCredit * (stride + rowOverhead) * height),
	}
	// The marked rows are in the bands from top to bottom, or next to them.
	top, bottom := first>>6, last>>6
	for band := top; band <= bottom; band++ {
		s.markNeighbours(band, rowsBefore(last+1, band)&^rowsBefore(first, band), allCells)
	}
	for step := 1; top <= bottom; step = -step {
		if s.credit < 0 {
			space.finish(&s, open, region, starts, neighbours)
			break
		}
		top, bottom = s.sweep(max(top-1, 0), min(bottom+1, bands-1), step)
	}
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
		height := s.height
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
	stride, y, inOrder := s.stride, 64*band, func(rows uint64) uint64 { return rows }
	if step < 0 {
		y, inOrder = y+63, bits.Reverse64
	}
	var words int
	if inner {
		changed, words = s.kernels.Relax(s.region, s.open, s.gain, y*stride, step*stride, stride, inOrder(todo), inOrder(allowed), s.diagonal)
	} else {
		changed, words = kernel.Chase(inOrder(todo), inOrder(allowed), func(i int) int { return s.relaxInto(s.row(s.region, y+i*step), y+i*step) })
	}
	// The row after a changed one has been visited since, if it was allowed.
	seenSince := inOrder(changed<<1&^(changed>>1)) & allowed
	changed = inOrder(changed)
	s.markNeighbours(band, changed, ^seenSince)
	s.marked[band+1] |= changed
	// One word must not pay for its whole row, or a narrow board would be swept however it winds.
	rowCost := stride + rowOverhead
	s.credit += int64(words*min(creditPerGain, rowCost/2) - bits.OnesCount64(todo|changed)*rowCost)
	return changed
}

// relaxInto relaxes got as row y, which may be at the board's edge.
func (s *sweeper) relaxInto(got []uint64, y int) int {
	return kernel.RelaxRow(got, s.row(s.open, y), s.row(s.region, y-1), s.row(s.region, y+1), s.diagonal)
}

func (s *sweeper) row(words []uint64, y int) []uint64 {
	if uint(y) >= uint(s.height) {
		return s.walls
	}
	return words[y*s.stride:][:s.stride]
}
