package closure

import (
	"context"

	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/closure/internal/tiling"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// Tiled covers the plane with tiles whose 64×64 windows overlap, made only where cells
// appear, and visits those with work to do. Tiles that are full share one copy of their
// cells, so a large closure costs well under a bit a cell. It declines leaps longer than 2.
func Tiled(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, tiling.Config{Kernel: tile.Portable}.Grow)
}

// vectorTiles runs the tiles on a vector kernel, which is nil if the CPU lacks the
// named instructions.
func vectorTiles(name string, kernel *tile.Kernel) method {
	return func(j *job.Job) (store.Cells, error) {
		if kernel == nil {
			return nil, errNoInstructions(name)
		}
		if !j.Rule.IsKnight() {
			return nil, errKnightOnly
		}
		return tiling.Config{Kernel: kernel}.Grow(j)
	}
}
