package closure

import (
	"context"
	"errors"

	"example.com/gridlab/impl/closure/internal/bitboard"
	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/closure/internal/tiling"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// Grow returns the closure of seeds. It is the default contender, and picks among the
// others' methods as it goes. A repeated seed counts once. It takes any valid rule, needs
// memory in proportion to the closure however the seeds are spread, and stops with ctx's
// error soon after ctx is done. A nil ctx stands for [context.Background], here and in
// every contender.
//
// If the hull's box is small and has many seeds in each row, Grow first sweeps rows as
// [Bitsliced] does, which is the quickest way to fill whole rows. Otherwise, or once the
// sweeps gain too little, it uses [Octagon] on the threads of [Parallel]. If the closure
// turns out to grow only one or two lines at a time, so that a visit to a tile adds only
// a few cells, Grow starts again as [Dense]. Leaps longer than 2 go to [Dense] if the box
// is small, and otherwise to [HashMap].
func Grow(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, growAuto)
}

func growAuto(j *job.Job) (store.Cells, error) {
	b := hull.BoxOf(j.Seeds, j.Rule)
	if _, long := j.Rule.Legs(); long > tile.Reach {
		if isCompact(b, j.Seeds) && b.Fits(j.MaxAllocation()) {
			return growDense(j)
		}
		return growHashMap(j)
	}
	best := tiling.Config{Kernel: tile.Fastest(), Threaded: true, Octagons: true}
	if b.Fits(j.MaxAllocation()) {
		best.GiveUp = func(cells, visits int64) bool {
			return cells < cellsPerVisit*visits && cells >= 4*int64(len(j.Seeds)) && b.Fits(boxCellsPerCell*cells)
		}
	}
	cells, err := growOnBits(j, b, best)
	if errors.Is(err, tiling.ErrGaveUp) {
		return growDense(j)
	}
	return cells, err
}

func growOnBits(j *job.Job, b hull.Box, best tiling.Config) (store.Cells, error) {
	if !isCompact(b, j.Seeds) || !j.Rule.IsKnight() || !b.Fits(min(maxSweptCells, j.MaxAllocation()/8)) {
		return best.Grow(j)
	}
	if b.Width <= tile.Side && b.Height <= tile.Side {
		return bitboard.CloseWindow(j.Seeds, b), nil
	}
	var rows hull.Range
	wide := b.Width > 64*(minSweptWords-1)
	if wide {
		rows = hull.Rows(j.Seeds)
		if (rows.High-rows.Low)*minSeedsPerRow > int64(len(j.Seeds)) {
			return best.Grow(j)
		}
	}
	board, err := bitboard.New(j, j.Seeds, b)
	if err != nil {
		return nil, err
	}
	if wide && sweepWhilePaying(board, rows, len(j.Seeds)) {
		return board, nil
	}
	return best.GrowFrom(j, board)
}

const (
	// cellsPerVisit is how many cells [Dense] fills in the time of a visit to a tile.
	cellsPerVisit = 32
	// boxCellsPerCell keeps the memory of [Dense] in proportion to the closure so far.
	boxCellsPerCell = 128
	// A box of up to maxSweptCells stays in the cache, and is swept so quickly that
	// no checkpoint is needed.
	maxSweptCells = 1 << 22
	// minSweptWords is the shortest row that repays the cost of visiting a row.
	minSweptWords = 4
	// With fewer than minSeedsPerRow, visiting the rows costs more than filling tiles.
	minSeedsPerRow = 4
)

// sweepWhilePaying sweeps the board while it has credit, and reports whether that
// finished the closure. The seeds give the first credit, each visit to a word costs
// some, and each word that becomes full earns some.
func sweepWhilePaying(board *bitboard.Board, rows hull.Range, seeds int) (closed bool) {
	const visitsPerFullWord = 4
	relax := bitboard.Fastest()
	board.MarkSeeds(rows)
	for step, credit := 1, seeds/2; credit > 0 && !board.Closed(); step = -step {
		visited, completed := board.Sweep(relax, step)
		credit += visitsPerFullWord*completed - visited
	}
	return board.Closed()
}
