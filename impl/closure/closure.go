package closure

import (
	"context"
	"fmt"

	"example.com/gridlab/impl/grid"
)

// MaxCoordinate is the largest magnitude of a seed's coordinates.
const MaxCoordinate = 1 << 30

// DefaultMemoryLimit is the memory limit, in bytes, if [Options] gives none.
const DefaultMemoryLimit = 2 << 30

// Options are the settings of one computation. The zero value asks for the knight
// rule within [DefaultMemoryLimit].
type Options struct {
	// Rule is the rule to apply. The zero Rule stands for [Knight].
	Rule Rule
	// MemoryLimit bounds the working memory, in bytes. Past it, the computation
	// stops with an error that wraps [ErrMemoryLimit].
	MemoryLimit int64
	// Progress, if set, is told how many cells are filled: a few times a second,
	// and once at the end. It is called on the caller's goroutine.
	Progress func(cells int64)
}

// Contender is one implementation of the closure.
type Contender struct {
	Name string
	Idea string
	Grow func(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error)
}

// Contenders lists the implementations, plainest first.
func Contenders() []Contender {
	return []Contender{
		{"hashmap", "Counts each cell's attackers in a hash map.", HashMap},
		{"dense", "Counts attackers in one byte a cell over the hull's box.", Dense},
		{"bitsliced", "Adds attackers 64 cells at a time, sweeping the words next to a change.", Bitsliced},
		{"bitsliced_avx2", "The row sweeps, 256 cells an instruction.", bitslicedAVX2},
		{"tiled", "Bit-sliced 64×64 tiles, made only where cells appear.", Tiled},
		{"tiled_avx2", "The tiles, four rows an instruction.", tiledAVX2},
		{"tiled_avx512", "The tiles, each held whole in eight registers.", tiledAVX512},
		{"parallel", "The fastest tiles on every core, one chessboard colour at a time.", Parallel},
		{"octagon", "Grows a solid octagon by whole lines; tiles finish exactly.", Octagon},
		{"grow_auto", "The default: row sweeps while they pay, then octagons and parallel tiles.", Grow},
	}
}

// A method is the part in which contenders differ. It gets at least one seed.
type method func(j *job) (storage, error)

// run checks the arguments, applies a method and reports the final count.
func run(ctx context.Context, seeds []grid.Point, opts Options, m method) (*Set, error) {
	if opts.Rule == (Rule{}) {
		opts.Rule = Knight()
	}
	if err := opts.Rule.Validate(); err != nil {
		return nil, err
	}
	if opts.MemoryLimit < 0 {
		return nil, fmt.Errorf("the memory limit %d is negative", opts.MemoryLimit)
	}
	if opts.MemoryLimit == 0 {
		opts.MemoryLimit = DefaultMemoryLimit
	}
	for i, s := range seeds {
		if uint(s.X+MaxCoordinate) > 2*MaxCoordinate || uint(s.Y+MaxCoordinate) > 2*MaxCoordinate {
			return nil, fmt.Errorf("seed %d, (%d,%d), is beyond ±%d", i+1, s.X, s.Y, MaxCoordinate)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	set := &Set{}
	if len(seeds) > 0 {
		cells, err := m(&job{Options: opts, ctx: ctx, seeds: seeds})
		if err != nil {
			return nil, err
		}
		set = &Set{cells, cells.count()}
	}
	if opts.Progress != nil {
		opts.Progress(set.size)
	}
	return set, nil
}
