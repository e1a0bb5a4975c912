package picture

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

const (
	pageShift = 5
	pageSide  = 1 << pageShift
	// pageBytes includes the page's entry in the map.
	pageBytes = pageSide*pageSide + 192
)

// page counts the attackers of a square of cells.
type page struct {
	counters [pageSide * pageSide]uint8
	filled   int
}

// history replays a closure in generations: in each, all the cells that the ones
// before attack often enough are filled at once. The fast kernels work in no such
// order. A page is dropped once it is full, so memory follows the front.
type history struct {
	pages     map[grid.Point]*page // nil for a full page
	livePages int64
	needed    uint8
	next      []pagedCell
}

type pagedCell struct {
	grid.Point
	page *page
}

func pageOf(p grid.Point) grid.Point { return grid.Point{X: p.X >> pageShift, Y: p.Y >> pageShift} }

// raise adds to a cell's counter. near is a filled cell, whose page saves a lookup.
func (h *history) raise(p grid.Point, by uint8, near pagedCell) {
	pg := near.page
	if pg == nil || pageOf(p) != pageOf(near.Point) {
		var known bool
		pg, known = h.pages[pageOf(p)]
		if !known {
			pg = new(page)
			h.pages[pageOf(p)] = pg
			h.livePages++
		} else if pg == nil {
			return
		}
	}
	counter := &pg.counters[p.Y&(pageSide-1)<<pageShift|p.X&(pageSide-1)]
	if *counter >= h.needed {
		return
	}
	*counter += by
	if *counter == h.needed {
		h.next = append(h.next, pagedCell{p, pg})
		pg.filled++
		if pg.filled == len(pg.counters) {
			h.pages[pageOf(p)] = nil
			h.livePages--
		}
	}
}

// eachGeneration calls visit with each cell of the closure, by generation from 0.
func eachGeneration(ctx context.Context, seeds []grid.Point, opts closure.Options, visit func(p grid.Point, generation int32)) error {
	const cellsPerCheckpoint, fullPageBytes = 1 << 14, 48
	moves := opts.Rule.Moves()
	h := &history{pages: map[grid.Point]*page{}, needed: uint8(min(opts.Rule.Threshold, len(moves)+1))}
	steps := 0
	checkpoint := func() error {
		steps++
		if steps%cellsPerCheckpoint != 0 {
			return nil
		}
		if opts.Progress != nil {
			opts.Progress(int64(max(steps-len(seeds), 0)))
		}
		if h.livePages*pageBytes+int64(len(h.pages))*fullPageBytes > opts.MemoryLimit {
			return fmt.Errorf("%w: the picture needs more than %s", closure.ErrMemoryLimit, humanize.IBytes(uint64(opts.MemoryLimit)))
		}
		return ctx.Err()
	}
	for _, p := range seeds {
		h.raise(p, h.needed, pagedCell{})
		if err := checkpoint(); err != nil {
			return err
		}
	}
	var current []pagedCell
	for generation := int32(0); len(h.next) > 0; generation++ {
		current, h.next = h.next, current[:0]
		for _, cell := range current {
			visit(cell.Point, generation)
			for _, move := range moves {
				h.raise(cell.Add(move), 1, cell)
			}
			if err := checkpoint(); err != nil {
				return err
			}
		}
	}
	return nil
}
