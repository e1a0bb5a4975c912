package closure

import (
	"context"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// tiledAVX2 is [Tiled] with AVX2 instructions, which take four rows of a tile at once.
// It knows only the knight rule.
func tiledAVX2(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, vectorTiles("AVX2", tile.AVX2))
}
