package seed

import (
	"context"
	"fmt"
	"runtime"
	"sync"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// SearchOptions are the settings of a [Search].
type SearchOptions struct {
	// Seed fixes the random choices.
	Seed uint64
	// Steps is the number of independent attempts, each of up to a few seconds.
	// Zero means no limit.
	Steps int
	// Improved, if set, is given each new best. Calls never overlap.
	Improved func(Found)
}

// Found is the best set of a search.
type Found struct {
	Seeds []grid.Point
	Cells int64 // the size of their closure
	// Steps and Evaluations count the finished attempts, and the closures computed.
	Steps       int
	Evaluations int64
}

// Search looks for n seeds with a large closure, on every core, until its steps
// are done or ctx is. Either way it returns its best, which is no worse than the
// four constructions. It does not look at the records. If it finishes its steps,
// the result depends only on n and the options, and not on the number of cores.
func Search(ctx context.Context, n int, opts SearchOptions) (Found, error) {
	if opts.Steps < 0 {
		return Found{}, fmt.Errorf("the number of steps, %d, is negative", opts.Steps)
	}
	s := &search{SearchOptions: opts, bestStep: -1}
	for _, construct := range []func(int) ([]grid.Point, error){OffsetCross, Cross, Checker, Comb} {
		seeds, err := construct(n)
		if err != nil {
			return Found{}, err
		}
		s.offer(-1, seeds, evaluate(context.WithoutCancel(ctx), seeds))
	}
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for step, ok := s.nextStep(); ok && ctx.Err() == nil; step, ok = s.nextStep() {
				s.attempt(newBeam(ctx, opts.Seed, step), step, n)
			}
		})
	}
	workers.Wait()
	return s.best, nil
}

// search is what the workers share.
type search struct {
	SearchOptions
	mu       sync.Mutex
	started  int
	best     Found
	bestStep int
}

func (s *search) nextStep() (step int, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.started++
	return s.started - 1, s.Steps == 0 || s.started <= s.Steps
}

// offer keeps the better set. The earlier step wins a tie, whichever ends first.
func (s *search) offer(step int, seeds []grid.Point, cells int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	improved := cells > s.best.Cells
	if improved || cells == s.best.Cells && step < s.bestStep {
		s.best.Seeds, s.best.Cells, s.bestStep = seeds, cells, step
	}
	if improved && s.Improved != nil {
		s.Improved(s.best)
	}
}

// coresPerStep is how many of a beam's best shapes are given arms.
const coresPerStep = 4

func (s *search) attempt(b *beam, step, n int) {
	size := coreSize(n)
	start := shapeOf(grid.Point{X: tile.Side / 2, Y: tile.Side / 2})
	if step%2 == 1 && n > 1 && n < 2*maxAnnealed {
		annealed := n
		if n > maxAnnealed || b.random.IntN(4) == 0 {
			annealed = min(n, 8+b.random.IntN(maxAnnealed-7))
		}
		start = b.anneal(annealed)
	}
	cores := b.grow(start, size)
	for _, core := range cores[:min(len(cores), coresPerStep)] {
		sequences := [][]grid.Point{core.seeds}
		if size < n {
			sequences = b.findArms(core)
		}
		for _, sequence := range sequences {
			seeds := lengthen(sequence, n)
			for i, p := range seeds {
				seeds[i] = grid.Point{X: p.X - tile.Side/2, Y: p.Y - tile.Side/2}
			}
			// A small set is evaluated even after a stop, so that annealing's best is kept.
			ctx := b.ctx
			if size == n {
				ctx = context.WithoutCancel(ctx)
			}
			s.offer(step, seeds, evaluate(ctx, seeds))
			b.evaluations++
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.best.Evaluations += b.evaluations
	if b.ctx.Err() == nil {
		s.best.Steps++
	}
}

// evaluate returns the size of the closure, or 0 if seeds repeat or ctx is done.
func evaluate(ctx context.Context, seeds []grid.Point) int64 {
	distinct := make(map[grid.Point]bool, len(seeds))
	for _, p := range seeds {
		distinct[p] = true
	}
	set, err := closure.Grow(ctx, seeds, closure.Options{})
	if err != nil || len(distinct) < len(seeds) {
		return 0
	}
	return set.Count()
}
