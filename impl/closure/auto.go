package closure

import (
	"context"
	"errors"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// Grow returns the closure of seeds. A repeated seed counts once. It takes any
// valid rule, needs memory in proportion to the closure however the seeds are
// spread, and stops with ctx's error soon after ctx is done.
//
// Where the hull's box is small and the seeds crowd its rows, it first sweeps rows
// as [Bitsliced] does, which is the quickest way to finish a flat front. Otherwise, or
// if that stops paying, it uses [Octagon] on the threads of [Parallel]. If growth turns
// out to creep along a line or two at a time, where bits gain nothing, it starts again
// as [Dense]. Leaps longer than 2 go to [Dense] if the box is small, and otherwise to
// [HashMap].
func Grow(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, growAuto)
}

func growAuto(j *job) (storage, error) {
	b := hullBox(j.seeds, j.Rule)
	if _, long := j.Rule.legs(); long > tile.Reach {
		if isCompact(b, j.seeds) && b.fits(j.MemoryLimit) {
			return growDense(j)
		}
		return growHashMap(j)
	}
	best := tiling{kernel: tile.Fastest(), threaded: true, octagons: true}
	if b.fits(j.MemoryLimit) {
		best.giveUp = func(cells, visits int64) bool {
			return cells < cellsPerVisit*visits && cells >= 4*int64(len(j.seeds)) && b.fits(boxCellsPerCell*cells)
		}
	}
	cells, err := growOnBits(j, b, best)
	if errors.Is(err, errGaveUp) {
		return growDense(j)
	}
	return cells, err
}

func growOnBits(j *job, b box, best tiling) (storage, error) {
	if !isCompact(b, j.seeds) || !j.Rule.isKnight() || !b.fits(min(maxSweptCells, j.MemoryLimit/8)) {
		return best.grow(j)
	}
	if b.width <= tile.Side && b.height <= tile.Side {
		return closeWindow(j.seeds, b), nil
	}
	var rows extremes
	wide := b.width > 64*(minSweptWords-1)
	if wide {
		if rows = rowsOf(j.seeds); (rows.high-rows.low)*minSeedsPerRow > int64(len(j.seeds)) {
			return best.grow(j)
		}
	}
	board, err := newBitBoard(j, j.seeds, b)
	if err != nil {
		return nil, err
	}
	if wide && sweepWhilePaying(board, rows, len(j.seeds)) {
		return board, nil
	}
	e := best.start(j, grid.Point{X: board.left + tile.Side/2, Y: board.top + tile.Side/2})
	e.takeOver(board)
	return e.finish()
}

const (
	// cellsPerVisit is how many cells [Dense] fills in the time of a visit to a tile.
	cellsPerVisit = 32
	// boxCellsPerCell keeps the memory of [Dense] in proportion to the closure so far.
	boxCellsPerCell = 128
	// maxSweptCells is a box that stays in the cache, and is swept so soon that no
	// checkpoint is needed.
	maxSweptCells = 1 << 22
	// minSweptWords is the shortest row that repays the cost of visiting a row.
	minSweptWords = 4
	// With fewer than minSeedsPerRow, visiting the rows costs more than sowing tiles.
	minSeedsPerRow = 4
)

// closeWindow closes seeds whose box fits in a single window.
func closeWindow(seeds []grid.Point, b box) *bitBoard {
	w := new(tile.Window)
	board := &bitBoard{cells: tile.PaddedRows(w), left: int(b.left), top: int(b.top), stride: 1, height: tile.Side}
	board.sow(seeds)
	tile.Fastest().Close(w, allCells)
	return board
}

// sweepWhilePaying sweeps for as long as its visits to words are paid for by words
// that become full, beyond an allowance for looking at the seeds.
func sweepWhilePaying(board *bitBoard, rows extremes, seeds int) (closed bool) {
	const visitsPerFullWord = 4
	relax := fastestRowKernel()
	board.markSeeds(rows)
	for step, credit := 1, seeds/2; credit > 0 && !board.closed(); step = -step {
		visited, completed := board.sweep(relax, step)
		credit += visitsPerFullWord*completed - visited
	}
	return board.closed()
}
