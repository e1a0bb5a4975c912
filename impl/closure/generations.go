package closure

import (
	"cmp"
	"context"
	"slices"

	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/grid"
)

// Generations calls visit with the cells of each generation of the closure, in order. Generation 0
// is the seeds, without repeats. Each later one is all the cells that the ones before attack often
// enough. visit must not change or keep the slice.
//
// The contenders fill cells in no such order, so this replays the closure a cell at a time. It
// needs about a byte for each cell that is not a seed, and fails as [Grow] does.
func Generations(ctx context.Context, seeds []grid.Point, opts Options, visit func(generation int, cells []grid.Point)) error {
	j, err := newJob(ctx, seeds, opts)
	if err != nil {
		return err
	}
	opts.Progress = nil
	set, err := Grow(ctx, seeds, opts)
	if err != nil {
		return err
	}
	current := slices.Compact(slices.SortedFunc(slices.Values(seeds), func(a, b grid.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }))
	h := history{Job: j, moves: j.Rule.Moves(), pages: map[grid.Point]*page{}}
	if err := h.prepare(current, set); err != nil {
		return err
	}
	var done int64
	for generation := 0; len(current) > 0; generation++ {
		visit(generation, current)
		for _, cell := range current {
			h.attackFrom(cell)
			done++
			if done%cellsPerCheckpoint != 0 {
				continue
			}
			if err := j.Checkpoint(0, func() int64 { return done }); err != nil {
				return err
			}
		}
		current, h.next = h.next, current[:0]
	}
	if j.Progress != nil {
		j.Progress(done)
	}
	return nil
}

const (
	pageShift = 4
	pageSide  = 1 << pageShift
	// pageBytes includes the page's entry in the map.
	pageBytes = pageSide*pageSide + 48
)

// page counts the attackers of a square of cells.
type page [pageSide * pageSide]uint8

func pageOf(p grid.Point) grid.Point { return grid.Point{X: p.X >> pageShift, Y: p.Y >> pageShift} }

func (pg *page) counter(p grid.Point) *uint8 {
	return &pg[p.Y&(pageSide-1)<<pageShift|p.X&(pageSide-1)]
}

// history is the state of a replay. It has pages only where a cell will be filled, so a lone seed
// costs nothing.
type history struct {
	*job.Job
	moves []grid.Point
	pages map[grid.Point]*page
	next  []grid.Point
}

// prepare takes distinct seeds in reading order.
func (h *history) prepare(seeds []grid.Point, set *Set) error {
	grown := set.Count() - int64(len(seeds))
	if err := h.Afford(grown); err != nil || grown == 0 {
		return err
	}
	ahead := seeds
	for run := range set.Runs() {
		left := run.Left
		for ; len(ahead) > 0 && ahead[0].Y == run.Y && ahead[0].X <= run.Right; ahead = ahead[1:] {
			h.cover(run.Y, left, ahead[0].X-1)
			left = ahead[0].X + 1
		}
		h.cover(run.Y, left, run.Right)
		if err := cmp.Or(h.Context.Err(), h.Afford(int64(len(h.pages))*pageBytes)); err != nil {
			return err
		}
	}
	for _, p := range seeds {
		if pg := h.pages[pageOf(p)]; pg != nil {
			*pg.counter(p) = h.Rule.Needed()
		}
	}
	return nil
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
	home, needed := h.pages[pageOf(cell)], h.Rule.Needed()
	for _, move := range h.moves {
		p, pg, exists := cell.Add(move), home, true
		if !h.Board.Has(p) {
			p, exists = h.Board.Step(cell, move)
		}
		if pageOf(p) != pageOf(cell) {
			pg = h.pages[pageOf(p)]
		}
		if pg == nil || !exists {
			continue
		}
		counter := pg.counter(p)
		*counter++
		if *counter == needed {
			h.next = append(h.next, p)
		}
	}
}
