package closure

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/errkind"
	"example.com/gridlab/impl/internal/finite"
)

// Contender is one implementation of [Grow]. Idea says in a sentence how it works.
type Contender struct {
	Name string
	Idea string
	Grow func(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error)
}

// Contenders lists the implementations, plainest first.
func Contenders() []Contender {
	return []Contender{
		{"hashmap", "Counts each cell's attackers in a hash map.", HashMap},
		{"dense", "Counts attackers in one byte a cell, over a box that must hold the closure.", Dense},
		{"bitsliced", "Counts the attackers of 64 cells at once, and visits only the words next to a change.", Bitsliced},
		{"bitsliced_avx2", "Like bitsliced, with AVX2 to take 256 cells an instruction.", bitslicedAVX2},
		{"tiled", "Keeps one bit a cell in 64×64 tiles, made only where cells appear.", Tiled},
		{"tiled_avx2", "Like tiled, with AVX2 to take four rows an instruction.", tiledAVX2},
		{"tiled_avx512", "Like tiled, with AVX-512 to hold a whole tile in eight registers.", tiledAVX512},
		{"parallel", "Shares the tiles among all CPUs, and never visits two neighbours at once.", Parallel},
		{"octagon", "Grows a solid octagon a whole line at a time, and leaves the rest to tiles.", Octagon},
		{"grow_auto", "The default: sweeps along a band, or else octagons and parallel tiles.", Grow},
	}
}

// A method is the part in which contenders differ. It gets at least one seed.
type method func(j *job.Job) (store.Cells, error)

// newJob checks the arguments, and fills in their defaults.
func newJob(ctx context.Context, seeds []grid.Point, opts Options) (*job.Job, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	j := &job.Job{
		Rule: job.Rule(cmp.Or(opts.Rule, Knight())), Board: finite.Board(opts.Board), MemoryLimit: cmp.Or(opts.MemoryLimit, DefaultMemoryLimit),
		Progress: opts.Progress, Context: ctx, Seeds: seeds,
	}
	if ctx == nil {
		j.Context = context.Background()
	}
	if len(seeds) == 0 {
		return j, j.Context.Err()
	}
	j.Outline = hull.Survey(seeds)
	o := &j.Outline
	if min(o.X.Low, o.Y.Low) < -MaxCoordinate || max(o.X.High, o.Y.High) > MaxCoordinate {
		i := slices.IndexFunc(seeds, func(s grid.Point) bool { return min(s.X, s.Y) < -MaxCoordinate || max(s.X, s.Y) > MaxCoordinate })
		return nil, errkind.New(ErrSeedOutOfRange, fmt.Sprintf("seed %d, %v, is beyond ±%d", i+1, seeds[i], MaxCoordinate))
	}
	if !o.Bounds().IsOn(j.Board) {
		i := slices.IndexFunc(seeds, func(s grid.Point) bool { return !j.Board.Has(s) })
		return nil, errkind.New(ErrSeedOutOfRange, fmt.Sprintf("seed %d, %v, is off the %d×%d board, whose cells count from (0,0)", i+1, seeds[i], j.Board.Width, j.Board.Height))
	}
	return j, j.Context.Err()
}

// run is [runOn] for a contender that knows only the infinite board.
func run(ctx context.Context, seeds []grid.Point, opts Options, m method) (*Set, error) {
	return runOn(ctx, seeds, opts, m, func(*job.Job) (store.Cells, error) { return nil, errInfiniteOnly })
}

// runOn checks the arguments, applies the method for their board, and reports the final count.
func runOn(ctx context.Context, seeds []grid.Point, opts Options, m, onFinite method) (*Set, error) {
	j, err := newJob(ctx, seeds, opts)
	if opts.Board != (Board{}) {
		m = onFinite
	}
	if err != nil {
		return nil, err
	}
	set := &Set{}
	if len(seeds) > 0 {
		cells, err := m(j)
		if err != nil {
			return nil, err
		}
		set = &Set{cells, cells.Count()}
	}
	if opts.Progress != nil {
		opts.Progress(set.size)
	}
	return set, nil
}
