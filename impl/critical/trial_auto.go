package critical

import (
	"cmp"
	"context"
	"iter"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/finite"
)

// Run returns how many seeds the board has at the first moment at which their closure holds the share.
// It fails if [Trial.Validate] does, and with ctx's error soon after ctx is done. A nil ctx stands for
// [context.Background].
func Run(ctx context.Context, t Trial) (seeds int64, err error) {
	if err := t.Validate(); err != nil {
		return 0, err
	}
	ctx = cmp.Or(ctx, context.Background())
	if !t.isBatched() {
		return byCounters(ctx, t)
	}
	board, err := finite.NewWindows(t.board(), t.rule().Moves(), t.rule().Threshold)
	if err != nil {
		return 0, err
	}
	b := batcher{t, ctx, board, make([]grid.Point, min(chunk, t.board().Cells()/firstBatches))}
	draws, err := b.findMoment()
	// The closure is no longer needed, so its board can count the distinct draws.
	words, stride := board.Cells.Words(), board.Cells.Stride()
	clear(words)
	for cells := range b.chunks(0, draws) {
		for _, p := range cells {
			words[p.Y*stride+p.X>>6] |= 1 << (p.X & 63)
		}
	}
	return int64(board.Cells.Count()), cmp.Or(err, ctx.Err())
}

const (
	// A smaller board is done sooner by counters.
	smallestBatched = 192
	// The first batch has a draw for so many cells.
	firstBatches = 32
	// chunk is how many draws are held at a time.
	chunk = 1 << 13
)

func (t Trial) isBatched() bool {
	return t.Side >= smallestBatched && finite.SuitsWindows(t.board(), t.rule().Moves())
}

// Bytes returns about how much memory [Run] needs: two bits a cell, or a byte for a leap longer than 2.
func (t Trial) Bytes() int64 {
	if t.isBatched() {
		return t.board().Cells() / 4
	}
	return t.board().Cells()
}

type batcher struct {
	Trial
	ctx     context.Context
	windows *finite.Windows
	buffer  []grid.Point
}

// chunks yields the draws from first up to end. It stops early if ctx is done.
func (b *batcher) chunks(first, end int64) iter.Seq[[]grid.Point] {
	return func(yield func([]grid.Point) bool) {
		for key, side := b.Key(), uint64(b.Side); first < end && b.ctx.Err() == nil; first += int64(len(b.buffer)) {
			cells := b.buffer[:min(int64(len(b.buffer)), end-first)]
			for i := range cells {
				cells[i] = draw(key, side, first+int64(i))
			}
			if !yield(cells) {
				return
			}
		}
	}
}

// findMoment returns how many draws it takes.
func (b *batcher) findMoment() (draws int64, err error) {
	area, goal := b.board().Cells(), b.Goal()
	// Before suspect, some draw makes the closure grow far.
	for batch, suspect := area/firstBatches, int64(0); ; {
		limit := goal
		if batch > 1 {
			limit = min(goal, b.windows.Filled+2*batch+area/512+4096)
		}
		stands := b.try(draws, draws+batch, limit)
		switch {
		case b.ctx.Err() != nil:
			return 0, b.ctx.Err()
		case stands:
			draws += batch
		case batch == 1:
			return draws + 1, nil
		default:
			b.windows.Undo()
			suspect = draws + batch
		}
		batch = min(2*batch, area/firstBatches)
		if draws < suspect {
			batch = max((suspect-draws)/2, 1)
		}
	}
}

// try adds a batch, and reports whether its closure has fewer than limit cells.
func (b *batcher) try(first, end, limit int64) bool {
	const visitsPerCheck = 1 << 12
	b.windows.Mark()
	for cells := range b.chunks(first, end) {
		b.windows.Seed(cells)
	}
	for closed := false; !closed && b.windows.Filled < limit && b.ctx.Err() == nil; {
		closed = b.windows.Spread(visitsPerCheck, limit)
	}
	return b.windows.Filled < limit
}
