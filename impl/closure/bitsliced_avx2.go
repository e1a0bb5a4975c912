package closure

import (
	"context"

	"example.com/gridlab/impl/closure/internal/bitboard"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
)

// bitslicedAVX2 is [Bitsliced] with AVX2 instructions, which take 256 cells of a row
// at once.
func bitslicedAVX2(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, func(j *job.Job) (store.Cells, error) {
		if bitboard.AVX2 == nil {
			return nil, errNoInstructions("AVX2")
		}
		return growBitsliced(j, bitboard.AVX2)
	})
}
