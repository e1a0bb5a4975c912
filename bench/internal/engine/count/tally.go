package count

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// A tally is the counts of one benchmark.
type tally struct {
	samples []records.Sample
	// needed is how many of those it should have.
	needed int
	// sum has the profiles of all the samples.
	sum profile
	// trouble is why it gets no more.
	trouble *subject.Dropped
}

func (t *tally) mayVary() bool {
	return len(t.samples) < stats.MinRounds || !stats.Repeats(records.Values(t.samples, records.UnitStatements))
}

func (t *tally) mean() profile { return profile{}.add(t.sum, 1/float64(len(t.samples))) }

// A sheet is the tallies of one package's binary. Its runs are in order, so each benchmark has the state that
// those before it leave.
type sheet struct {
	prober
	plan    plan
	tallies map[*gotest.Benchmark]*tally
}

// wanted returns the benchmarks that lack a sample, and can still get one.
func (s *sheet) wanted() []*gotest.Benchmark {
	return slices.DeleteFunc(slices.Clone(s.Benchmarks), func(b *gotest.Benchmark) bool {
		t := s.tallies[b]
		return t == nil || t.trouble != nil || len(t.samples) >= t.needed || !b.Runs()
	})
}

// take adds a sample to each wanted benchmark, or else gives it a trouble. No run takes longer than patience.
func (s *sheet) take(ctx context.Context, purpose Purpose, patience time.Duration) error {
	profiles, err := s.profiles(ctx, patience)
	if err != nil {
		return err
	}
	var allocations map[*gotest.Benchmark]records.Sample
	if purpose == Alone {
		if allocations, err = s.allocations(ctx); err != nil {
			return err
		}
	}
	for _, b := range s.wanted() {
		t, n := s.tallies[b], s.plan[b.WithoutProcs()]
		p := profiles[b]
		sample := records.Sample{Iterations: n, Values: []benchfmt.Value{{Value: rounded(p.statements()), Unit: records.UnitStatements}}}
		sample.Package, sample.Name = b.Name()
		if plain, isTaken := allocations[b]; isTaken {
			for _, unit := range []string{records.UnitBytes, records.UnitAllocs} {
				sample.Values = append(sample.Values, benchfmt.Value{Value: plain.Value(unit), Unit: unit})
			}
		}
		t.samples = append(t.samples, sample)
		t.sum.add(p, 1)
	}
	return nil
}

// profiles returns that of an operation of each wanted benchmark. If all their counts repeat, a further round is
// only for the allocations, and they are not counted again.
func (s *sheet) profiles(ctx context.Context, patience time.Duration) (map[*gotest.Benchmark]profile, error) {
	profiles := map[*gotest.Benchmark]profile{}
	if !slices.ContainsFunc(s.wanted(), func(b *gotest.Benchmark) bool { return s.tallies[b].mayVary() }) {
		for _, b := range s.wanted() {
			profiles[b] = s.tallies[b].mean()
		}
		return profiles, nil
	}
	short, err := s.count(ctx, 1, patience)
	if err != nil {
		return nil, err
	}
	long, err := s.count(ctx, 2, patience)
	for b, p := range long {
		profiles[b] = perOperation(short[b], p, s.plan[b.WithoutProcs()])
	}
	return profiles, err
}

// count returns what each wanted benchmark runs for a multiple of its iterations. One that has not ended in time gets no count.
func (s *sheet) count(ctx context.Context, factor int, patience time.Duration) (map[*gotest.Benchmark]profile, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errNoTime)
	defer cancel()
	ended, _, err := s.survey(ctx, build.Counting, func(n int) int { return factor * n })
	if err != nil && !errors.Is(context.Cause(ctx), errNoTime) {
		return nil, err
	}
	profiles := map[*gotest.Benchmark]profile{}
	for _, b := range s.wanted() {
		switch c, hasEnded := ended.of(b); {
		case !hasEnded && err != nil:
			s.tallies[b].trouble = errNoTime
		case !hasEnded:
			s.tallies[b].trouble = &subject.Dropped{Status: records.Skipped, Reason: "the binary with counters listed no count for it"}
		case c.mayWrap():
			s.tallies[b].trouble = errTooOften
		default:
			profiles[b] = c.profile
		}
	}
	return profiles, nil
}

var errTooOften = &subject.Dropped{Status: records.Skipped, Reason: "it runs a line over a billion times, which is too often for Go's counters"}

// allocations returns a result of each wanted benchmark, without counters.
func (s *sheet) allocations(ctx context.Context) (map[*gotest.Benchmark]records.Sample, error) {
	// The runtime now and then allocates up to stray bytes for itself, as for a new thread. The least of some tries has none.
	const stray, tries = 64 << 10, 3
	// factor thins out a set-up that is timed. An operation that gets the fewest iterations may take seconds.
	const factor = 4
	more := func(n int) int {
		if n == fewestIterations {
			return n
		}
		return factor * n
	}
	least := map[*gotest.Benchmark]records.Sample{}
	mayBeStray := func(b *gotest.Benchmark) bool {
		total := least[b].Value(records.UnitBytes) * float64(least[b].Iterations)
		return total > 0 && total <= stray
	}
	for try := 0; try == 0 || try < tries && slices.ContainsFunc(s.wanted(), mayBeStray); try++ {
		_, results, err := s.survey(ctx, build.Uncounted, more)
		if err != nil {
			return nil, err
		}
		for b, result := range results {
			if try == 0 || mayBeStray(b) && result.Value(records.UnitBytes) < least[b].Value(records.UnitBytes) {
				least[b] = result
			}
		}
	}
	return least, nil
}

// survey runs the package as far as the last wanted benchmark, with other iterations than those of the plan.
// One that does not run well gets its trouble.
func (s *sheet) survey(ctx context.Context, kind build.Probe, scale func(int) int) (ended calls, results map[*gotest.Benchmark]records.Sample, err error) {
	wanted, scaled := s.wanted(), plan{}
	if len(wanted) == 0 {
		return nil, nil, nil
	}
	for name, n := range s.plan {
		scaled[name] = scale(n)
	}
	var troubles map[*gotest.Benchmark]*subject.Dropped
	ended, err = s.run(ctx, kind, scaled, func(probed gotest.Probed) (err error) {
		results, troubles, err = s.Survey(ctx, probed, wanted)
		return err
	})
	ofAll, isTrouble := errors.AsType[*subject.Dropped](err)
	if err != nil && (!isTrouble || ctx.Err() != nil) {
		return ended, nil, err
	}
	for _, b := range wanted {
		s.tallies[b].trouble = cmp.Or(troubles[b], ofAll)
	}
	return ended, results, nil
}

// rounded keeps a count to hundredths. A set-up that is timed, and varies, can make one negative.
func rounded(count float64) float64 { return records.Rounded(math.Round(max(count, 0)*100) / 100) }
