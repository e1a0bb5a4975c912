package critical

import (
	"cmp"
	"context"

	"example.com/gridlab/impl/internal/finite"
)

// byCounters closes the board after every seed, with one byte a cell.
func byCounters(ctx context.Context, t Trial) (seeds int64, err error) {
	const cellsPerCheck = 1 << 12
	if err := t.Validate(); err != nil {
		return 0, err
	}
	ctx = cmp.Or(ctx, context.Background())
	board, key, goal := finite.NewCounters(t.board(), t.rule().Moves(), t.rule().Threshold), t.Key(), t.Goal()
	for i := int64(0); board.Filled < goal && err == nil; i++ {
		isNew := board.Seed(draw(key, uint64(t.Side), i))
		if isNew {
			seeds++
		}
		for !board.Spread(cellsPerCheck) && board.Filled < goal && err == nil {
			err = ctx.Err()
		}
		if err == nil && i%cellsPerCheck == 0 {
			err = ctx.Err()
		}
	}
	return seeds, err
}
