package closure

import (
	"context"

	"example.com/gridlab/impl/closure/internal/tiling"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// Parallel shares the visits of [Tiled] among GOMAXPROCS threads whenever enough tiles
// have work to do, and uses the best vector instructions of this CPU. The result is the
// same on any number of threads.
func Parallel(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, tiling.Config{Kernel: tile.Fastest(), Threaded: true}.Grow)
}
