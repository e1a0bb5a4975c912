package closure

import (
	"context"
	"errors"

	"example.com/gridlab/impl/closure/internal/bitboard"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/plan"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/closure/internal/tally"
	"example.com/gridlab/impl/closure/internal/tiling"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/finite"
	"example.com/gridlab/impl/internal/tile"
)

// Grow returns the closure of seeds. It is the default contender, and picks among the
// others' methods as it goes. A repeated seed counts once. It takes any valid rule, needs
// memory in proportion to the closure however the seeds are spread, and stops with ctx's
// error soon after ctx is done. A nil ctx stands for [context.Background], here and in
// every contender.
//
// If the seeds lie in a thin band, Grow first sweeps along it as [Bitsliced] does, which is
// the quickest way to fill whole rows or columns. Otherwise, or once the sweeps gain too
// little, it uses [Octagon] on the threads of [Parallel]. If a visit to a tile turns out to
// add only a few cells, Grow starts again as [Dense].
//
// The classic rule, leaper (0,1) with threshold 2, runs on tiles too, and so does a field of seeds
// under any leap up to 2. Other inputs are counted in a hash table, until the closure is large enough
// to repay [Dense]. Some leapers, such as (2,4), (1,3) and (0,3), are the knight or the classic
// one on a coarser lattice. Grow works there if all the seeds share a lattice, or once the closure
// has grown far.
//
// On a finite board, a closure that cannot reach an edge is grown as on the infinite one. Otherwise
// dense seeds are closed 64×64 cells at a time, and others go to [Dense], or to [HashMap] on a vast board.
func Grow(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return runOn(ctx, seeds, opts, growAuto, growAuto)
}

// growAuto takes the steps that package plan chooses, until one does not give up.
func growAuto(j *job.Job) (cells store.Cells, err error) {
	for _, step := range plan.Append(make([]plan.Step, 0, plan.MostSteps), j) {
		if cells, err = take(j, step); cells != nil || err != nil {
			break
		}
	}
	return cells, err
}

// take returns nil if the step gives up.
func take(j *job.Job, step plan.Step) (store.Cells, error) {
	switch step.Method {
	case plan.Window:
		if j.Rule.IsRook() {
			return bitboard.CloseWindow(tile.Rook, j.Seeds, j.Box()), nil
		}
		return bitboard.CloseWindow(tile.Fastest(), j.Seeds, j.Box()), nil
	case plan.Band, plan.Tiles:
		return growOnTiles(j, step)
	case plan.Table:
		return tally.Grow(j, step.Most)
	case plan.Array:
		return growDenseUpTo(j, step.Most)
	case plan.Lattices:
		return growLattices(j, int(step.Most))
	case plan.Unbounded:
		j.Board = finite.Board{}
		return growAuto(j)
	case plan.BoardWindows:
		return growInWindows(j)
	case plan.BoardArray:
		return growDenseFinite(j)
	case plan.BoardMap:
		return growHashMap(j)
	}
	panic("closure: a plan has an unknown method")
}

func growOnTiles(j *job.Job, step plan.Step) (cells store.Cells, err error) {
	tiles := tiling.Config{Kernel: tile.Fastest(), Threaded: true, Octagons: true, Patience: step.Patience}
	if step.Patience > 0 {
		tiles.GiveUp = func(cells, cost int64) bool { return plan.TilesGiveUp(j, cells, cost) }
	}
	if step.Method == plan.Band {
		cells, err = growBand(j, tiles)
	} else {
		cells, err = tiles.Grow(j)
	}
	if errors.Is(err, tiling.ErrGaveUp) {
		return nil, nil
	}
	return cells, err
}
