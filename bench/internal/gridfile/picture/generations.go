package picture

import (
	"cmp"
	"context"
	"slices"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

const (
	pageShift = 4
	pageSide  = 1 << pageShift
	pageCells = pageSide * pageSide
	// maxPages keeps a replay to a second or two. They hold the cross of 10,000 seeds.
	maxPages = 80_000
)

// page counts the attackers of a square of cells.
type page [pageCells]uint8

// history replays a closure in generations: in each, all the cells that the ones
// before attack often enough are filled at once. The fast kernels work in no such
// order. It has pages only where a cell will be filled, so a lone seed costs nothing.
type history struct {
	pages  map[grid.Point]*page
	moves  []grid.Point
	needed uint8
	next   []grid.Point
}

func pageOf(p grid.Point) grid.Point { return grid.Point{X: p.X >> pageShift, Y: p.Y >> pageShift} }

func (pg *page) counter(p grid.Point) *uint8 {
	return &pg[p.Y&(pageSide-1)<<pageShift|p.X&(pageSide-1)]
}

// newHistory returns nil if the closure needs more than maxPages.
func newHistory(seeds []grid.Point, set *closure.Set, rule closure.Rule) *history {
	if set.Count()-int64(len(seeds)) > maxPages*pageCells {
		return nil
	}
	h := &history{pages: map[grid.Point]*page{}, moves: rule.Moves(), needed: uint8(min(rule.Threshold, len(rule.Moves())+1))}
	if set.Count() == int64(len(seeds)) {
		return h
	}
	ahead := slices.Compact(slices.SortedFunc(slices.Values(seeds), func(a, b grid.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }))
	for run := range set.Runs() {
		left := run.Left
		for ; len(ahead) > 0 && ahead[0].Y == run.Y && ahead[0].X <= run.Right; ahead = ahead[1:] {
			h.cover(run.Y, left, ahead[0].X-1)
			left = ahead[0].X + 1
		}
		h.cover(run.Y, left, run.Right)
		if len(h.pages) > maxPages {
			return nil
		}
	}
	return h
}

// cover makes the pages of the cells from left to right.
func (h *history) cover(y, left, right int) {
	for x := left; x <= right; x = x | (pageSide - 1) + 1 {
		if at := pageOf(grid.Point{X: x, Y: y}); h.pages[at] == nil {
			h.pages[at] = new(page)
		}
	}
}

// attackFrom counts a filled cell among its neighbours' attackers.
func (h *history) attackFrom(cell grid.Point) {
	home := h.pages[pageOf(cell)]
	for _, move := range h.moves {
		p, pg := cell.Add(move), home
		if pageOf(p) != pageOf(cell) {
			pg = h.pages[pageOf(p)]
		}
		if pg == nil {
			continue
		}
		counter := pg.counter(p)
		*counter++
		if *counter == h.needed {
			h.next = append(h.next, p)
		}
	}
}

// replay calls visit with each cell of the closure of distinct seeds, by generation from 0.
// progress may be nil.
func (h *history) replay(ctx context.Context, seeds []grid.Point, progress func(int64), visit func(p grid.Point, generation int32)) error {
	const cellsPerCheckpoint = 1 << 14
	for _, p := range seeds {
		if pg := h.pages[pageOf(p)]; pg != nil {
			*pg.counter(p) = h.needed
		}
	}
	var done int64
	current := slices.Clone(seeds)
	for generation := int32(0); len(current) > 0; generation++ {
		for _, cell := range current {
			visit(cell, generation)
			h.attackFrom(cell)
			done++
			if done%cellsPerCheckpoint != 0 {
				continue
			}
			if progress != nil {
				progress(done)
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
		}
		current, h.next = h.next, current[:0]
	}
	return nil
}
