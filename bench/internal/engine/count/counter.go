package count

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/sync/errgroup"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/engine/table"
)

// A Purpose says how much a run needs its counts.
type Purpose int

// The purposes.
const (
	// Beside takes them beside times, as far as a tenth of the run's time allows.
	Beside Purpose = iota
	// Gated takes them beside times, however long that takes.
	Gated
	// Alone takes no times, so a sample has its allocations and bytes too.
	Alone
)

const (
	// A counted run has this part of the iterations of go test. Counters make it about ten times as slow.
	partBeside, partAlone = 400, 100
	// plainFactor is how many more iterations a plain run takes for allocations. That thins out a set-up that is timed.
	plainFactor = 4
	// fewestIterations has a loop over b.N set up twice, as it is for any more.
	fewestIterations = 2
	// timedLengths is the least that a benchmark's timed rounds take, in benchtimes: three rounds, with their ramps.
	timedLengths = 4
	// leastTime lets a small comparison have its counts. Two of one benchmark take about half a second.
	leastTime = 5 * time.Second
	// mostBeside is the number of counts beside times, if they do not repeat. Any more only narrow a unit that no gate holds.
	mostBeside = 3
)

// A Counter takes the counts of one run.
type Counter struct {
	Purpose Purpose
	// spent is the time that counts and the search for mistakes have taken, and allowed the most for those of [Beside].
	spent, allowed time.Duration
	tallies        map[*gotest.Benchmark]*tally
	// dependents has the verdicts of the audits so far.
	dependents map[*gotest.Benchmark]bool
}

// NewCounter returns one that has counted nothing.
func NewCounter(purpose Purpose) *Counter {
	return &Counter{Purpose: purpose, tallies: map[*gotest.Benchmark]*tally{}, dependents: map[*gotest.Benchmark]bool{}}
}

// A tally is the counts of one benchmark.
type tally struct {
	iterations int
	inOrder    bool
	samples    []records.Sample
	// sum has the profiles of all the samples.
	sum profile
	// trouble is why it gets no more.
	trouble *subject.Dropped
}

// A Row is the variants of a benchmark, which are counted alike, and the number of samples that they have had.
type Row struct {
	Benchmarks []*gotest.Benchmark
	Samples    int
}

// Allow adds a tenth of the time that the benchmarks will be timed for.
func (c *Counter) Allow(benchmarks []*gotest.Benchmark) {
	for _, b := range benchmarks {
		c.allowed += timedLengths * (b.Package.Tree.Flags.FullLength().Duration + b.Discovered().Elapsed) / 10
	}
}

func (c *Counter) timeLeft() time.Duration {
	if c.Purpose != Beside {
		return math.MaxInt64
	}
	return max(c.allowed, leastTime) - c.spent
}

var errNoTime = &subject.Dropped{Status: records.Skipped, Reason: "that would add over a tenth to the time"}

// QuickestFirst orders benchmarks for a counter, so that one with a slow set-up takes no time from the others.
func QuickestFirst(a, b *gotest.Benchmark) int {
	return cmp.Compare(a.Discovered().Elapsed, b.Discovered().Elapsed)
}

// Count takes a row's next samples, if it needs them and there is time.
func (c *Counter) Count(ctx context.Context, row Row) error {
	began := time.Now()
	limited, cancel := context.WithTimeout(ctx, c.timeLeft())
	defer cancel()
	err := c.countRow(limited, row)
	c.spent += time.Since(began)
	if limited.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (c *Counter) countRow(ctx context.Context, row Row) error {
	if c.tallies[row.Benchmarks[0]] == nil {
		if err := c.plan(ctx, row.Benchmarks); err != nil {
			return err
		}
	}
	if !c.wants(row) {
		return nil
	}
	return forEach(row.Benchmarks, func(b *gotest.Benchmark) error {
		// One count cannot show whether it repeats.
		for t := c.tallies[b]; t.trouble == nil && len(t.samples) < max(row.Samples+1, stats.MinRounds); {
			err := c.take(ctx, b, t)
			if dropped, isDropped := errors.AsType[*subject.Dropped](err); isDropped {
				t.trouble = dropped
			} else if err != nil {
				return err
			}
		}
		return nil
	})
}

// wants reports whether a row needs another count.
func (c *Counter) wants(row Row) bool {
	varies := slices.ContainsFunc(row.Benchmarks, func(b *gotest.Benchmark) bool {
		samples := c.tallies[b].samples
		return len(samples) < stats.MinRounds || !stats.Repeats(records.Values(samples, records.UnitStatements))
	})
	return c.Purpose != Beside || varies && row.Samples < mostBeside
}

// forEach works on several benchmarks at once, since a count does not mind the load, unless they could meet.
func forEach(benchmarks []*gotest.Benchmark, work func(*gotest.Benchmark) error) error {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	if slices.ContainsFunc(benchmarks, func(b *gotest.Benchmark) bool { return b.Package.FirstIsolated() != nil }) {
		workers.SetLimit(1)
	}
	for _, b := range benchmarks {
		workers.Go(func() error { return work(b) })
	}
	return workers.Wait()
}

// plan gives the variants of a benchmark one way to run. They also get one number of iterations, so that
// they meet the same inputs, unless that would be far too few for a quick one.
func (c *Counter) plan(ctx context.Context, row []*gotest.Benchmark) error {
	const farFewer = 16
	inOrder, err := c.needsEarlier(ctx, row)
	if err != nil {
		return err
	}
	part := partBeside
	if c.Purpose != Beside {
		part = partAlone
	}
	for _, b := range row {
		own := iterationsOf(b, part, inOrder)
		t := &tally{iterations: own, inOrder: inOrder, sum: profile{}}
		for _, other := range row {
			if n := iterationsOf(other, part, inOrder); n*farFewer >= own {
				t.iterations = min(t.iterations, n)
			}
		}
		c.tallies[b] = t
	}
	return nil
}

// needsEarlier reports whether any variant of a benchmark must be counted after those before it. An audit
// takes in the whole package, however slow that is, so it is only for counts that may decide a gate.
func (c *Counter) needsEarlier(ctx context.Context, row []*gotest.Benchmark) (isNeeded bool, _ error) {
	var lock sync.Mutex
	known := maps.Clone(c.dependents)
	err := forEach(row, func(b *gotest.Benchmark) error {
		differs, err := differsAlone(ctx, b)
		var found map[*gotest.Benchmark]bool
		if _, isAudited := known[b]; !isAudited && c.Purpose != Beside {
			found = findDependents(ctx, b)
		}
		lock.Lock()
		defer lock.Unlock()
		maps.Copy(c.dependents, found)
		isNeeded = isNeeded || differs || c.dependents[b]
		return cmp.Or(err, ctx.Err())
	})
	return isNeeded, err
}

// iterationsOf returns a part of those that go test would take. It is a power of two, so that most runs choose the same.
func iterationsOf(b *gotest.Benchmark, part int, inOrder bool) int {
	full, nanoseconds := b.Package.Tree.Flags.FullLength(), cost(b.Discovered())
	if inOrder {
		for _, earlier := range b.Before() {
			nanoseconds += cost(earlier.Discovered())
		}
	}
	fitting := float64(cmp.Or(full.Duration, time.Second)) / float64(part) / nanoseconds
	if full.Count > 0 {
		fitting = min(fitting, float64(full.Count))
	}
	return max(1<<max(math.Ilogb(fitting), 0), fewestIterations)
}

// cost is the nanoseconds of one iteration. It goes by the clock if the timer was stopped for most of those.
func cost(t gotest.Tried) float64 {
	// The runs by which go test finds b.N take less than so many times the last.
	const ramp = 4
	return max(t.Nanoseconds(), float64(t.Elapsed)/float64(t.Iterations)/ramp, 1)
}

// take adds a sample.
func (c *Counter) take(ctx context.Context, b *gotest.Benchmark, t *tally) error {
	p, err := perOperation(ctx, b, t.iterations, t.inOrder)
	if err != nil {
		return err
	}
	sample := records.Sample{Iterations: t.iterations, Values: []benchfmt.Value{{Value: rounded(p.statements()), Unit: records.UnitStatements}}}
	sample.Package, sample.Name = b.Name()
	if c.Purpose == Alone {
		plain, err := allocations(ctx, b, t)
		if err != nil {
			return err
		}
		for _, unit := range []string{records.UnitBytes, records.UnitAllocs} {
			sample.Values = append(sample.Values, benchfmt.Value{Value: plain.Value(unit), Unit: unit})
		}
	}
	t.samples = append(t.samples, sample)
	t.sum.add(p, 1)
	return nil
}

// allocations takes them from the plain binary, since counters change what is inlined, and so what escapes.
func allocations(ctx context.Context, b *gotest.Benchmark, t *tally) (gotest.Tried, error) {
	// The runtime now and then allocates up to stray bytes for itself, as for a new thread. The least of some tries has none.
	const stray, tries = 64 << 10, 3
	trial := gotest.Trial{Length: subject.Benchtime{Count: plainFactor * t.iterations}, InOrder: t.inOrder}
	if t.iterations == fewestIterations {
		trial.Length.Count = fewestIterations // since each may take seconds
	}
	least, err := b.Try(ctx, trial)
	for range tries - 1 {
		if total := least.Value(records.UnitBytes) * float64(least.Iterations); err != nil || total == 0 || total > stray {
			break
		}
		var next gotest.Tried
		if next, err = b.Try(ctx, trial); next.Value(records.UnitBytes) < least.Value(records.UnitBytes) {
			least = next
		}
	}
	return least, err
}

// rounded keeps a count to hundredths. A set-up that varies can make one negative.
func rounded(count float64) float64 { return records.Rounded(math.Round(max(count, 0)*100) / 100) }

// Samples returns the next one of each benchmark of a row, or nil unless all have one.
func (c *Counter) Samples(row Row) (samples []records.Sample) {
	for _, b := range row.Benchmarks {
		t := c.tallies[b]
		if t == nil || len(t.samples) < max(row.Samples+1, stats.MinRounds) {
			return nil
		}
		samples = append(samples, t.samples[row.Samples])
	}
	return samples
}

// IsInOrder reports whether a benchmark that was counted had those before it run too.
func (c *Counter) IsInOrder(b *gotest.Benchmark) bool { return c.tallies[b].inOrder }

// Trouble says why a benchmark cannot be counted, and is nil if it can.
func (c *Counter) Trouble(b *gotest.Benchmark) *subject.Dropped {
	switch t := c.tallies[b]; {
	case t != nil && t.trouble != nil:
		return t.trouble
	case c.timeLeft() <= 0 && (t == nil || len(t.samples) < stats.MinRounds):
		return errNoTime
	}
	return nil
}

// Judged returns the way by which a benchmark's count is judged, and false if it has none.
func (c *Counter) Judged(v table.Versions[gotest.Benchmark]) (table.Way[gotest.Benchmark], bool) {
	values := func(b *gotest.Benchmark) *[]float64 {
		if t := c.tallies[b]; t != nil && len(t.samples) > 0 {
			return new(records.Values(t.samples, records.UnitStatements))
		}
		return nil
	}
	m := table.Interim("", records.UnitStatements, nil, table.Versions[[]float64]{Old: values(v.Old), New: values(v.New), OldCode: values(v.OldCode), OldTests: values(v.OldTests)})
	if m == nil {
		return v.Way(table.AllTests)
	}
	return v.Way(m.Tests)
}

// profileOf returns that of a benchmark's operation, and false if it has none.
func (c *Counter) profileOf(b *gotest.Benchmark) (profile, bool) {
	t := c.tallies[b]
	if t == nil || len(t.samples) < stats.MinRounds {
		return nil, false
	}
	return profile{}.add(t.sum, 1/float64(len(t.samples))), true
}
