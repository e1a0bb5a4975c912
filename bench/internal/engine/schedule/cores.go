package schedule

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"example.com/gridlab/bench/internal/engine/subject"
)

// advanceAll takes the next round of each heat. Those that need just one CPU run side by side.
func (r *runner) advanceAll(ctx context.Context, heats []*racing) error {
	var beside []*racing
	widest := 1
	for _, h := range heats {
		if h.pace.Beside {
			beside, widest = append(beside, h), max(widest, len(h.Entrants))
		}
	}
	cores := r.Cores[:min(len(r.Cores), len(beside), subject.MostAtOnce/widest)]
	if len(cores) < 2 {
		return r.advanceOn(ctx, nil, new(slices.Clone(heats)))
	}
	alone := slices.DeleteFunc(slices.Clone(heats), func(h *racing) bool { return h.pace.Beside })
	if err := r.advanceOn(ctx, nil, &alone); err != nil {
		return err
	}
	// No heat is to keep the same neighbour, or the same core.
	r.Random.Shuffle(len(beside), func(i, j int) { beside[i], beside[j] = beside[j], beside[i] })
	errs := make([]error, len(cores))
	var running sync.WaitGroup
	for i, cpu := range cores {
		running.Go(func() { errs[i] = r.advanceOn(ctx, &cpu, &beside) })
	}
	running.Wait()
	return cmp.Or(errs...)
}

// advanceOn takes heats from a queue that other CPUs may share. With no CPU, the system chooses one.
func (r *runner) advanceOn(ctx context.Context, cpu *int, queue *[]*racing) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for len(*queue) > 0 {
		h := (*queue)[0]
		h.cpu, *queue = cpu, (*queue)[1:]
		r.announce(h)
		if err := r.advance(ctx, h); err != nil {
			*queue = nil
			return err
		}
	}
	return nil
}
