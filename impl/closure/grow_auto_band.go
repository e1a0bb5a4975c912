package closure

import (
	"example.com/gridlab/impl/closure/internal/bitboard"
	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/closure/internal/tiling"
)

// growBand sweeps along the seeds' longer side, and leaves to the tiles what that does not finish.
func growBand(j *job.Job, tiles tiling.Config) (store.Cells, error) {
	sow, rows, upright := bitboard.New, j.Outline.Y, j.Outline.Y.Length() > j.Outline.X.Length()
	if upright {
		sow, rows = bitboard.NewTransposed, j.Outline.X
	}
	board, err := sow(j, j.Seeds, j.Box())
	if err != nil {
		return nil, err
	}
	closed := sweepWhilePaying(board, rows, len(j.Seeds))
	if upright {
		board = board.Transposed()
	}
	if closed {
		return board, nil
	}
	return tiles.GrowFrom(j, board)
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
