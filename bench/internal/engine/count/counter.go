package count

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"time"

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
	sheets         map[*gotest.Package]*sheet
	// isLate has the rows whose brief counts do not hold at full length.
	isLate map[records.Name]bool
}

// NewCounter returns one that has counted nothing.
func NewCounter(purpose Purpose) *Counter {
	return &Counter{Purpose: purpose, sheets: map[*gotest.Package]*sheet{}, isLate: map[records.Name]bool{}}
}

// tallyOf returns an empty one if a benchmark was never to be counted.
func (c *Counter) tallyOf(b *gotest.Benchmark) *tally {
	if s := c.sheets[b.Package]; s != nil && s.tallies[b] != nil {
		return s.tallies[b]
	}
	return &tally{}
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

// QuickestFirst orders benchmarks for the search for mistakes, so that one with a slow set-up takes no time from the others.
func QuickestFirst(a, b *gotest.Benchmark) int {
	return cmp.Compare(a.Discovered().Elapsed, b.Discovered().Elapsed)
}

// Count takes the next samples of some rows, as far as they need them and there is time.
func (c *Counter) Count(ctx context.Context, rows []Row) error {
	defer func(began time.Time) { c.spent += time.Since(began) }(time.Now())
	c.ask(rows)
	workers, wanted := c.workers(), 0
	for _, s := range c.sheets {
		wanted += len(s.wanted())
	}
	limited, cancel := context.WithTimeoutCause(ctx, c.timeLeft(), errNoTime)
	defer cancel()
	var group errgroup.Group
	group.SetLimit(workers)
	for _, s := range c.sheets {
		// A binary's share of the time is split among the runs of its first samples, so that they all get as far.
		const runs = 2 * stats.MinRounds
		share := min(float64(workers*len(s.wanted()))/float64(max(wanted, 1)), 1)
		patience := time.Duration(share * float64(c.timeLeft()/runs))
		group.Go(func() (err error) {
			for err == nil && len(s.wanted()) > 0 {
				if !s.MayBeCutShort() && limited.Err() == nil {
					err = s.take(ctx, c.Purpose, math.MaxInt64)
				} else {
					err = s.take(limited, c.Purpose, patience)
				}
			}
			return err
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// workers returns how many binaries run at once. A count does not mind the load, so that is one only if they could meet.
func (c *Counter) workers() int {
	for p := range c.sheets {
		if p.FirstIsolated() != nil {
			return 1
		}
	}
	return runtime.GOMAXPROCS(0)
}

// ask says how many samples the benchmarks of some rows need.
func (c *Counter) ask(rows []Row) {
	isNew := func(b *gotest.Benchmark) bool { return c.sheets[b.Package] == nil }
	if slices.ContainsFunc(rows, func(row Row) bool { return slices.ContainsFunc(row.Benchmarks, isNew) }) {
		for p, iterations := range plansOf(rows, c.partOf) {
			c.sheets[p] = cmp.Or(c.sheets[p], &sheet{prober{Package: p}, iterations, map[*gotest.Benchmark]*tally{}})
		}
	}
	for _, row := range rows {
		if !c.wants(row) {
			continue
		}
		for _, b := range row.Benchmarks {
			tallies := c.sheets[b.Package].tallies
			tallies[b] = cmp.Or(tallies[b], &tally{sum: profile{}})
			// One count cannot show whether it repeats.
			tallies[b].needed = max(row.Samples+1, stats.MinRounds)
		}
	}
}

// partOf returns the part of go test's iterations that a row is counted for.
func (c *Counter) partOf(row records.Name) int {
	switch {
	case c.Purpose == Beside:
		return partBeside
	case c.isLate[row]:
		return 1
	}
	return partAlone
}

// wants reports whether a row needs another count.
func (c *Counter) wants(row Row) bool {
	varies := slices.ContainsFunc(row.Benchmarks, func(b *gotest.Benchmark) bool { return c.tallyOf(b).mayVary() })
	return c.Purpose != Beside || varies && row.Samples < mostBeside
}

// Samples returns the next one of each benchmark of a row, or nil unless all have one.
func (c *Counter) Samples(row Row) (samples []records.Sample) {
	for _, b := range row.Benchmarks {
		t := c.tallyOf(b)
		if len(t.samples) < max(row.Samples+1, stats.MinRounds) {
			return nil
		}
		samples = append(samples, t.samples[row.Samples])
	}
	return samples
}

// Trouble says why a benchmark cannot be counted, and is nil if it can.
func (c *Counter) Trouble(b *gotest.Benchmark) *subject.Dropped {
	t := c.tallyOf(b)
	if t.trouble == errNoTime && len(t.samples) >= stats.MinRounds {
		return nil
	}
	return t.trouble
}

// Judged returns the way by which a benchmark's count is judged, and false if it has none.
func (c *Counter) Judged(v table.Versions[gotest.Benchmark]) (table.Way[gotest.Benchmark], bool) {
	values := func(b *gotest.Benchmark) *[]float64 {
		if b == nil {
			return nil
		}
		if t := c.tallyOf(b); len(t.samples) > 0 {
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

// Statements returns how many an operation runs, or 0 if that is not known.
func (c *Counter) Statements(b *gotest.Benchmark) float64 {
	p, _ := c.profileOf(b)
	return rounded(p.statements())
}

// profileOf returns that of a benchmark's operation, and false if it has none.
func (c *Counter) profileOf(b *gotest.Benchmark) (profile, bool) {
	t := c.tallyOf(b)
	if len(t.samples) < stats.MinRounds {
		return nil, false
	}
	return t.mean(), true
}
