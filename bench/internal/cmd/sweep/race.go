package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/impl/closure"
)

const (
	ours, plain = "grow_auto", "dense"
	// A sample lasts long enough to pay for its share of the garbage collections.
	sampleTime = 3 * time.Millisecond
	// largestBox keeps dense from timing how fast the system hands out pages.
	largestBox = 256 << 20
	// A contender that is hopeless times as slow as ours is not sampled again.
	hopeless = 3
)

// race is the times of the contenders on one input, round by round.
type race struct {
	input
	cells int64
	times map[string][]float64
}

func (r *race) grow(ctx context.Context, c closure.Contender) (*closure.Set, error) {
	return c.Grow(ctx, r.seeds, closure.Options{Rule: r.rule, MemoryLimit: largestBox})
}

// enter checks every contender that takes the input against ours.
func enter(ctx context.Context, in input) (*race, error) {
	r := &race{input: in, times: map[string][]float64{}}
	var want []closure.Run
	for _, c := range slices.Backward(closure.Contenders()) {
		// hashmap takes seconds on a large closure, and is never the fastest there.
		if c.Name == "hashmap" && r.cells > 50_000 && r.cells > 4*int64(len(in.seeds)) && r.times[plain] != nil {
			continue
		}
		set, err := r.grow(ctx, c)
		if c.Name != ours && suite.Declined(err) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("%s on %v: %w", c.Name, in, err)
		}
		runs := slices.Collect(set.Runs())
		if want == nil {
			want, r.cells = runs, set.Count()
		}
		if !slices.Equal(runs, want) || set.Count() != r.cells {
			return nil, fmt.Errorf("%s and %s disagree on %v", c.Name, ours, in)
		}
		r.times[c.Name] = []float64{}
	}
	return r, nil
}

// run replaces the times by those of so many rounds.
func (r *race) run(ctx context.Context, rounds int) error {
	for name := range r.times {
		r.times[name] = r.times[name][:0]
	}
	for round := range rounds {
		for _, c := range closure.Contenders() {
			if r.times[c.Name] == nil {
				continue
			}
			started, count := time.Now(), 0
			for ; time.Since(started) < sampleTime; count++ {
				if _, err := r.grow(ctx, c); err != nil {
					return err
				}
			}
			r.times[c.Name] = append(r.times[c.Name], time.Since(started).Seconds()/float64(count))
		}
		maps.DeleteFunc(r.times, func(name string, times []float64) bool {
			return name != plain && times[round] > hopeless*slices.Max(r.times[ours]) && slices.Min(times) > hopeless*slices.Min(r.times[ours])
		})
	}
	return nil
}

// against returns our time over a rival's, or 0 if that does not take the input.
func (r *race) against(rival string) float64 {
	if r.times[rival] == nil {
		return 0
	}
	ratios := make([]float64, len(r.times[ours]))
	for i, t := range r.times[ours] {
		ratios[i] = t / r.times[rival][i]
	}
	return stats.Summarise(ratios).Center
}

// fastest returns the best of the other contenders, or "" if all were hopeless.
func (r *race) fastest() (best string) {
	for _, name := range slices.Sorted(maps.Keys(r.times)) {
		if name != ours && r.against(name) > r.against(best) {
			best = name
		}
	}
	return best
}
