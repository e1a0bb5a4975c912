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
// If the seeds lie in a thin band, Grow first sweeps along it as [Bitsliced] does, which is
// the quickest way to fill whole rows or columns. Otherwise, or once the sweeps gain too
// little, it uses [Octagon] on the threads of [Parallel]. If a visit to a tile turns out to
// add only a few cells, Grow starts again as [Dense].
//
// The classic rule, leaper (0,1) with threshold 2, runs on tiles too, and so does a field of seeds
// under any leap up to 2. Other inputs are counted in a hash table, until the closure is large enough
// to repay [Dense]. Some leapers, such as (2,4), (1,3) and (0,3), are the knight or the classic
// one on a coarser lattice. Grow works there if all the seeds share a lattice, or once the closure
// has grown far.
//
// On a finite board, a closure that cannot reach an edge is grown as on the infinite one. Otherwise
// dense seeds are closed 64×64 cells at a time, and others go to [Dense], or to [HashMap] on a vast board.
func Grow(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return runOn(ctx, seeds, opts, growAuto, growFinite)
}

func growAuto(j *job.Job) (store.Cells, error) {
	const fewSeeds = 24
	if j.Rule.IsKnight() || j.Rule.IsRook() && len(j.Seeds) > fewSeeds {
		return growOnTiles(j, cellsPerVisit, patientVisits)
	}
	return growByCounting(j)
}

// growOnTiles starts again as [Dense] if, after so many visits, each has added few cells.
func growOnTiles(j *job.Job, few, patience int64) (store.Cells, error) {
	cells, err := growOnBits(j, tiling.Config{Kernel: tile.Fastest(), Threaded: true, Octagons: true, Patience: patience, GiveUp: func(cells, visits int64) bool {
		return cells < few*visits && cells >= 4*int64(len(j.Seeds)) && j.Box().Fits(min(boxCellsPerCell*cells, j.MaxAllocation()))
	}})
	if errors.Is(err, tiling.ErrGaveUp) {
		return growDense(j)
	}
	return cells, err
}

const (
	// cellsPerVisit is about how many cells [Dense] fills in the time of a visit to a tile.
	cellsPerVisit = 28
	// patientVisits leaves time for a few octagons to be tried.
	patientVisits = 512
	// boxCellsPerCell keeps the memory of [Dense] in proportion to the closure so far.
	boxCellsPerCell = 128
	// A box of up to maxSweptCells is swept in milliseconds, so no checkpoint is needed.
	maxSweptCells = 1 << 25
	// A band is at least minBandRatio times as long as it is thick.
	minBandRatio = 6
)

func growOnBits(j *job.Job, tiles tiling.Config) (store.Cells, error) {
	bounds := j.Outline.Bounds()
	long, thick := max(bounds.Width, bounds.Height), min(bounds.Width, bounds.Height)
	// A band needs more than a seed for each step along it to grow far.
	isBand := j.Rule.IsKnight() && long >= minBandRatio*thick && 5*long <= 4*int64(len(j.Seeds))
	if !isBand && (long > tile.Side || !j.Rule.IsKnight() && !j.Rule.IsRook()) {
		return tiles.Grow(j)
	}
	b := j.Box()
	switch {
	case b.Width <= tile.Side && b.Height <= tile.Side && j.Rule.IsRook():
		return bitboard.CloseWindow(tile.Rook, j.Seeds, b), nil
	case b.Width <= tile.Side && b.Height <= tile.Side:
		return bitboard.CloseWindow(tile.Fastest(), j.Seeds, b), nil
	case !isBand || !b.Fits(min(maxSweptCells, j.MaxAllocation()/8)):
		return tiles.Grow(j)
	}
	board, closed, err := sweepBand(j, b, bounds.Height > bounds.Width)
	if err != nil || closed {
		return board, err
	}
	return tiles.GrowFrom(j, board)
}

func sweepBand(j *job.Job, b hull.Box, upright bool) (board *bitboard.Board, closed bool, err error) {
	sow, rows := bitboard.New, j.Outline.Y
	if upright {
		sow, rows = bitboard.NewTransposed, j.Outline.X
	}
	board, err = sow(j, j.Seeds, b)
	if err != nil {
		return nil, false, err
	}
	closed = sweepWhilePaying(board, rows, len(j.Seeds))
	if upright {
		board = board.Transposed()
	}
	return board, closed, nil
}

// sweepWhilePaying sweeps the board while it has credit, and reports whether that
// finished the closure. The seeds give the first credit, each visit to a word costs
// some, and each word that becomes full earns some.
func sweepWhilePaying(board *bitboard.Board, rows hull.Range, seeds int) (closed bool) {
	// A short row has no full word, so a small band needs more to start with.
	const visitsPerFullWord, leastCredit = 4, 400
	relax := bitboard.Fastest()
	board.MarkSeeds(rows)
	for step, credit := 1, seeds/2+leastCredit; credit > 0 && !board.Closed(); step = -step {
		visited, completed := board.Sweep(relax, step)
		credit += visitsPerFullWord*completed - visited
	}
	return board.Closed()
}
