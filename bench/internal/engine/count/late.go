package count

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"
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

// Late returns the benchmarks whose brief counts disagree with one run of each side that is as long as under go test.
// Work may begin or end late, as when a cache fills up.
func (c *Counter) Late(ctx context.Context, ways []way, threshold float64) ([]table.Way[gotest.Benchmark], error) {
	// A large change may be off by this part of itself, since the hasty counters include a set-up that is timed.
	const part = 4
	threshold = max(threshold, stats.CountNoise)
	ways = slices.DeleteFunc(slices.Clone(ways), func(w way) bool {
		_, hasOld := c.profileOf(w.Old)
		_, hasNew := c.profileOf(w.New)
		return !hasOld || !hasNew || !c.isBrief(w.Old) && !c.isBrief(w.New)
	})
	full, err := c.atFullLength(ctx, ways)
	return slices.DeleteFunc(ways, func(w way) bool {
		before, hasOld := full[w.Old]
		after, hasNew := full[w.New]
		brief, late := ratio(c.Statements(w.Old), c.Statements(w.New)), ratio(before, after)
		hasSameVerdict := (late > 1+threshold) == (brief > 1+threshold)
		isClose := late == brief || math.Abs(math.Log(late/brief)) <= max(threshold, math.Abs(math.Log(brief))/part)
		// A side that gave no count meets its trouble again in the longer counts, which name it.
		return hasOld && hasNew && hasSameVerdict && isClose
	}), err
}

// Lengthen gives some benchmarks the length of go test from now on. If there are any, it forgets all counts so far.
func (c *Counter) Lengthen(late []way) {
	for _, w := range late {
		c.isLate[w.New.Row] = true
		clear(c.sheets)
	}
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
