package schedule

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject/scripted"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/progress"
)

// A simulation is a comparison under --fail-above 5%, on a simulated clock.
type simulation struct {
	Effort
	benchmarks int
	// ratio gives a benchmark's new side in a round. Its old side always takes 1.
	ratio func(benchmark int, r round[*scripted.Subject]) float64
	// isLate, if set, says whether the new side of that ratio is late, and isLost whether there are no samples.
	isLate, isLost func(benchmark int, r round[*scripted.Subject]) bool
	// sample is how long each takes by the clock. By default that is as under go test.
	sample, budget time.Duration
	allow          string
}

// An outcome is what the gate makes of the stored samples.
type outcome struct {
	*table.Diff
	table.Decision
	stopped error
	elapsed time.Duration
	log     bytes.Buffer
}

func (s simulation) run(t *testing.T) (o outcome) {
	t.Helper()
	dir := t.TempDir()
	folders, err := records.CreateColumns(dir, slices.Repeat([]records.Run{records.NewRun("test")}, 2))
	goal := Comparison{Folders: folders}
	if err != nil || goal.Gate.Thresholds.Set("5%") != nil {
		t.Fatal(err)
	}
	if s.allow != "" {
		goal.Gate.Allowed = append(goal.Gate.Allowed, regexp.MustCompile(s.allow))
	}
	var rows []*Row[*scripted.Subject]
	for b := range s.benchmarks {
		rows = append(rows, rowOf(fmt.Sprint("Benchmark", b), folders))
	}
	synctest.Test(t, func(t *testing.T) {
		ctx, release := WithBudget(t.Context(), s.budget)
		defer release()
		began := time.Now()
		l := newLoop(rows, folders, s.Effort, goal, progress.New(&o.log, progress.Unknown))
		o.stopped = l.close(ctx, l.run(ctx, s))
		o.elapsed = time.Since(began)
	})
	var files []*records.File
	for _, path := range records.Columns(dir) {
		file, err := records.Load(path, nil)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	if o.Diff, err = table.Compare(files...); err == nil {
		o.Decision, err = o.Decide(goal.Gate)
	}
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func rowOf(name string, folders []*records.Folder) *Row[*scripted.Subject] {
	row := &Row[*scripted.Subject]{}
	for _, folder := range folders {
		folder.Run.Methods = append(folder.Run.Methods, &records.Method{Name: records.Name{Package: "p", Benchmark: name}, How: "alike"})
		row.Cells = append(row.Cells, &Cell[*scripted.Subject]{Subject: &scripted.Subject{Benchmark: name}, Folder: folder})
	}
	return row
}

func (s simulation) take(ctx context.Context, l *loop[*scripted.Subject], r round[*scripted.Subject]) error {
	for _, row := range r.rows {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(2 * cmp.Or(s.sample, 1400*time.Millisecond)):
		}
		benchmark := slices.Index(l.all, row)
		if s.isLost != nil && s.isLost(benchmark, r) {
			continue
		}
		samples := map[*Cell[*scripted.Subject]]records.Sample{}
		for side, time := range []float64{1, s.ratio(benchmark, r)} {
			c := row.Cells[side]
			samples[c] = records.Sample{
				Package: "p", Name: c.Subject.Benchmark, Iterations: 1, Values: []benchfmt.Value{{Value: time, Unit: "ns/op"}},
				IsLate: side == 1 && s.isLate != nil && s.isLate(benchmark, r),
			}
		}
		if err := l.store(r, row, samples); err != nil {
			return err
		}
	}
	return nil
}

// A suite gives the spread of each benchmark's ratio from round to round.
type suite struct {
	benchmarks, runs int
	spread           func(random *rand.Rand, benchmark int) float64
	// apart, if set, is the factor on the spread in one round of five, whose sides are timed apart.
	apart float64
}

var suites = map[string]suite{
	"one benchmark": {1, 100, func(*rand.Rand, int) float64 { return 0.03 }, 0},
	"alike":         {20, 100, func(*rand.Rand, int) float64 { return 0.04 }, 0},
	"unequal":       {20, 100, func(random *rand.Rand, _ int) float64 { return 0.003 * math.Pow(25, random.Float64()) }, 0},
	// This is the worst case for pooling the noise, and for stopping on a lucky round.
	"one noisy among quiet ones": {20, 100, func(_ *rand.Rand, benchmark int) float64 { return []float64{0.08, 0.005}[min(benchmark, 1)] }, 0},
	// The first is what go-chi/chi gives on a shared machine.
	"often apart":             {20, 100, func(*rand.Rand, int) float64 { return 0.035 }, 3},
	"often apart, to no harm": {20, 100, func(*rand.Rand, int) float64 { return 0.035 }, 1},
	"large":                   {200, 10, func(*rand.Rand, int) float64 { return 0.04 }, 0},
}

// simulate makes the first benchmark slower by a factor. One round in thirty is also disturbed by up to a third.
func (s suite) simulate(t *testing.T, random *rand.Rand, slowdown float64) outcome {
	t.Helper()
	var spreads []float64
	for b := range s.benchmarks {
		spreads = append(spreads, s.spread(random, b))
	}
	var isApart bool
	isLate := func(int, scriptedRound) bool { return isApart }
	return simulation{benchmarks: s.benchmarks, isLate: isLate, ratio: func(benchmark int, _ round[*scripted.Subject]) float64 {
		noise := spreads[benchmark] * random.NormFloat64()
		isApart = s.apart > 0 && random.IntN(5) == 0
		if isApart {
			noise *= s.apart
		}
		if random.IntN(30) == 0 {
			noise += 0.6*random.Float64() - 0.3
		}
		return []float64{slowdown, 1}[min(benchmark, 1)] * math.Exp(noise)
	}}.run(t)
}

func TestTheGateKeepsItsErrorRates(t *testing.T) {
	if testing.Short() {
		t.Skip("takes hundreds of runs")
	}
	for name, s := range suites {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(3, 4))
			var passed, failed, falseVerdicts, covered, rounds, caught int
			count := func(total *int, happened bool) {
				if happened {
					*total++
				}
			}
			for range s.runs {
				same := s.simulate(t, random, 1)
				count(&passed, same.Passed())
				count(&failed, same.Rejected)
				count(&falseVerdicts, slices.ContainsFunc(same.Changes, func(m *table.Measure) bool { return m.Change.Significant() }))
				for _, m := range same.Changes {
					count(&covered, m.Change.IncludesOne())
					rounds += m.Change.Samples
				}
				slower := s.simulate(t, random, 1.1)
				count(&caught, len(slower.Regressions) == 1 && slower.Regressions[0].Row.Name == "Benchmark0")
			}
			rows := s.runs * s.benchmarks
			t.Logf("of %d runs without a change, %d passed, %d failed and %d had a false verdict; %.1f%% of the intervals held the truth, after %.1f rounds; +10%% was caught in %d",
				s.runs, passed, failed, falseVerdicts, 100*float64(covered)/float64(rows), float64(rounds)/float64(rows), caught)
			// The limits leave room for the luck of so few runs.
			if passed < s.runs*95/100 || failed > s.runs*2/100 || falseVerdicts > s.runs*10/100 || covered < rows*93/100 || caught < s.runs*90/100 {
				t.Fail()
			}
		})
	}
}
