package count

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/engine/table"
)

// A way is the two sides of a benchmark.
type way = table.Way[gotest.Benchmark]

// Exceeds reports whether a benchmark's counts repeat, and have risen by more than a threshold.
func (c *Counter) Exceeds(w way, threshold float64) bool {
	repeats := !c.tallyOf(w.Old).mayVary() && !c.tallyOf(w.New).mayVary()
	return repeats && ratio(c.Statements(w.Old), c.Statements(w.New)) > 1+threshold+stats.CountNoise
}

// Confirm checks brief counts against one run of each side that is as long as under go test, since work may
// begin late, as when a cache fills up. Where those disagree, it forgets the counts so far, and the next ones have
// that length. A count that exceeds the threshold needs no check.
func (c *Counter) Confirm(ctx context.Context, ways []way, threshold float64) error {
	threshold = max(threshold, stats.CountNoise)
	var passing []way
	for _, w := range ways {
		_, hasOld := c.profileOf(w.Old)
		_, hasNew := c.profileOf(w.New)
		if hasOld && hasNew && !c.Exceeds(w, threshold) && (c.isBrief(w.Old) || c.isBrief(w.New)) {
			passing = append(passing, w)
		}
	}
	full, err := c.atFullLength(ctx, passing)
	if err != nil {
		return err
	}
	for _, w := range passing {
		before, hasOld := full[w.Old]
		after, hasNew := full[w.New]
		brief, late := ratio(c.Statements(w.Old), c.Statements(w.New)), ratio(before, after)
		// A side that gave no count meets its trouble again in the longer counts, which name it.
		if !hasOld || !hasNew || late > 1+threshold && brief <= 1+threshold || math.Abs(late-brief) > threshold {
			c.isLate[w.New.Row] = true
		}
	}
	if len(c.isLate) > 0 {
		clear(c.sheets)
	}
	return nil
}

// isBrief reports whether a benchmark is counted for fewer iterations than go test would take.
func (c *Counter) isBrief(b *gotest.Benchmark) bool {
	return 2*c.sheets[b.Package].plan[b.WithoutProcs()] < b.FullIterations()
}

// ratio is 1 if neither side runs anything.
func ratio(before, after float64) float64 {
	if before == after {
		return 1
	}
	return after / before
}

// atFullLength returns the statements of an operation, by hasty counters. The other benchmarks stay brief.
func (c *Counter) atFullLength(ctx context.Context, ways []way) (map[*gotest.Benchmark]float64, error) {
	plans, wanted := map[*gotest.Package]plan{}, map[*gotest.Package][]*gotest.Benchmark{}
	// The variants of a benchmark get one number of iterations, so that they meet the same inputs.
	iterations := map[records.Name]int{}
	for _, w := range ways {
		iterations[w.New.Row] = min(cmp.Or(iterations[w.New.Row], math.MaxInt), w.Old.FullIterations(), w.New.FullIterations())
	}
	for _, w := range ways {
		for _, b := range []*gotest.Benchmark{w.Old, w.New} {
			if plans[b.Package] == nil {
				plans[b.Package] = maps.Clone(c.sheets[b.Package].plan)
			}
			plans[b.Package][b.WithoutProcs()] = iterations[w.New.Row]
			wanted[b.Package] = append(wanted[b.Package], b)
		}
	}
	var mu sync.Mutex
	var group errgroup.Group
	group.SetLimit(c.workers())
	statements := map[*gotest.Benchmark]float64{}
	for p, full := range plans {
		group.Go(func() error {
			ended, err := (&prober{Package: p}).run(ctx, build.Hasty, full, func(probed gotest.Probed) error {
				_, _, err := p.Survey(ctx, probed, wanted[p])
				return err
			})
			if _, isTrouble := errors.AsType[*subject.Dropped](err); err != nil && !isTrouble {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			for _, b := range wanted[p] {
				if last, hasEnded := ended.of(b); hasEnded {
					statements[b] = rounded(last.statements() / float64(full[b.WithoutProcs()]))
				}
			}
			return nil
		})
	}
	return statements, cmp.Or(group.Wait(), ctx.Err())
}
