package closure

import (
	"context"

	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/closure/internal/tiling"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// Octagon runs the tiles until a solid patch of cells forms, and then grows that patch
// as an octagon, a whole line at a time. It copies the octagon into the tiles, and lets
// them finish. The work is in proportion to the octagon's perimeter, not its area. It
// knows only the knight rule.
func Octagon(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, func(j *job.Job) (store.Cells, error) {
		if !j.Rule.IsKnight() {
			return nil, errKnightOnly
		}
		return tiling.Config{Kernel: tile.Fastest(), Octagons: true}.Grow(j)
	})
}
