package seed

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/errkind"
	"example.com/gridlab/impl/internal/tile"
)

// ErrNegativeSteps is wrapped by the error of a [Search] whose Steps is negative.
var ErrNegativeSteps = errors.New("the number of steps is negative")

// SearchOptions are the settings of a [Search].
type SearchOptions struct {
	// Seed fixes the random choices. It is a seed of the random generator, not a knight.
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
	// Record is the compact form of the seeds, as the package stores its records.
	Record string
	// Steps and Evaluations count the finished attempts, and the closures computed.
	Steps       int
	Evaluations int64
}

// Search looks for n seeds with a large closure, on every CPU, until it has done its
// steps or ctx is done. Either way it returns the best set that it has found, which is
// no worse than [Comb], [Checker], [Cross] and [OffsetCross]. It does not look at the
// records. If it finishes its steps, the result depends only on n and the options, and
// not on the number of CPUs. A nil ctx stands for [context.Background].
func Search(ctx context.Context, n int, opts SearchOptions) (Found, error) {
	if ctx == nil {
		ctx = context.Background()
	}
	if opts.Steps < 0 {
		return Found{}, errkind.New(ErrNegativeSteps, fmt.Sprintf("the number of steps, %d, is negative", opts.Steps))
	}
	if err := validate(n); err != nil {
		return Found{}, err
	}
	s := &search{SearchOptions: opts, n: n, bestStep: -1}
	for _, d := range []design{offsetCross, cross, checker, comb} {
		if n < minModel {
			d = design{hub: d.seeds(n)}
		}
		s.offer(context.WithoutCancel(ctx), -1, d)
	}
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for step, ok := s.nextStep(); ok && ctx.Err() == nil; step, ok = s.nextStep() {
				s.attempt(newBeam(ctx, opts.Seed, step), step)
			}
		})
	}
	workers.Wait()
	return s.best, nil
}

// search is what the workers share.
type search struct {
	SearchOptions
	n        int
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

// offer keeps the better design. The earlier step wins a tie, whichever ends first.
func (s *search) offer(ctx context.Context, step int, d design) {
	seeds := d.seeds(s.n)
	cells := evaluate(ctx, seeds)
	s.mu.Lock()
	defer s.mu.Unlock()
	improved := cells > s.best.Cells
	if improved || cells == s.best.Cells && step < s.bestStep {
		s.best.Seeds, s.best.Cells, s.best.Record, s.bestStep = seeds, cells, d.String(), step
	}
	if improved && s.Improved != nil {
		s.Improved(s.best)
	}
}

// modelsPerStep is how many of a beam's best shapes are given arms.
const modelsPerStep = 3

// lengthen offers the first design of a model that keeps the model's lead over n²/6.
func (s *search) lengthen(b *beam, step int, model *shape) {
	// Two periods show whether a design holds, at little cost however large n is.
	size := len(model.seeds)
	trial := size + 2*period
	wanted := int64(outlineOf(&model.window).cells + (trial*trial-size*size)/6)
	for d := range b.designsOf(model) {
		b.evaluations++
		if evaluate(b.ctx, d.seeds(trial)) >= wanted {
			s.offer(b.ctx, step, d)
			return
		}
	}
}

func (s *search) attempt(b *beam, step int) {
	n, start := s.n, shapeOf(grid.Point{X: tile.Side / 2, Y: tile.Side / 2})
	if step%2 == 1 && n > 1 && n < 2*maxAnnealed {
		annealed := n
		if n > maxAnnealed || b.random.IntN(4) == 0 {
			annealed = min(n, 8+b.random.IntN(maxAnnealed-7))
		}
		start = b.anneal(annealed)
	}
	shapes := b.grow(start, modelSize(n))
	switch {
	case len(shapes) == 0:
	case n < minModel:
		// This is evaluated even after a stop, so that annealing's best is kept.
		s.offer(context.WithoutCancel(b.ctx), step, design{hub: fromCentre(shapes[0].seeds)})
	default:
		for _, model := range shapes[:min(len(shapes), modelsPerStep)] {
			s.lengthen(b, step, model)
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
