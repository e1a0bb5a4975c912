package closure

import (
	"context"
	"fmt"
	"slices"

	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/errkind"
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

// run checks the arguments, applies a method and reports the final count.
func run(ctx context.Context, seeds []grid.Point, opts Options, m method) (*Set, error) {
	if ctx == nil {
		ctx = context.Background()
	}
	if opts.Rule == (Rule{}) {
		opts.Rule = Knight()
	}
	if err := opts.Rule.Validate(); err != nil {
		return nil, err
	}
	if opts.MemoryLimit < 0 {
		return nil, errkind.New(ErrNegativeMemoryLimit, fmt.Sprintf("the memory limit %d is negative", opts.MemoryLimit))
	}
	if opts.MemoryLimit == 0 {
		opts.MemoryLimit = DefaultMemoryLimit
	}
	j := &job.Job{Rule: job.Rule(opts.Rule), MemoryLimit: opts.MemoryLimit, Progress: opts.Progress, Context: ctx, Seeds: seeds}
	if len(seeds) > 0 {
		j.Outline = hull.Survey(seeds)
	}
	if o := &j.Outline; min(o.X.Low, o.Y.Low) < -MaxCoordinate || max(o.X.High, o.Y.High) > MaxCoordinate {
		i := slices.IndexFunc(seeds, func(s grid.Point) bool { return min(s.X, s.Y) < -MaxCoordinate || max(s.X, s.Y) > MaxCoordinate })
		return nil, errkind.New(ErrSeedOutOfRange, fmt.Sprintf("seed %d, %v, is beyond ±%d", i+1, seeds[i], MaxCoordinate))
	}
	if err := ctx.Err(); err != nil {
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
