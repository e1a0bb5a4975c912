package closure

import (
	"context"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// tiledAVX512 is [Tiled] with AVX-512 instructions, which hold a whole tile in eight
// registers. It knows only the knight rule.
func tiledAVX512(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, vectorTiles("AVX-512", tile.AVX512))
}
