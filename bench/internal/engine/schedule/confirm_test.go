package schedule

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/scripted"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/progress"
)

// simulation is a gated comparison on a simulated clock. Each benchmark has the budgets of
// one in a large suite, in which samples of 80 ms make 12 rounds.
type simulation struct {
	benchmarks int
	sample     time.Duration
	// time gives sample i of a benchmark on a side.
	time   func(benchmark, side, i int) (float64, error)
	adjust func(*Plan)
}

// run returns what the gate makes of the stored samples, and the run's error.
func (s simulation) run(t *testing.T) (d *table.Diff, decision table.Decision, stopped error) {
	t.Helper()
	return s.runWith(t, func(ctx context.Context, p Plan) error { return p.Run(ctx, progress.Silent()) })
}

func (s simulation) runWith(t *testing.T, run func(context.Context, Plan) error) (d *table.Diff, decision table.Decision, stopped error) {
	t.Helper()
	goal, dir := &Goal{comparisons: s.benchmarks}, t.TempDir()
	folders, err := records.CreateColumns(dir, slices.Repeat([]records.Run{records.NewRun("test")}, 2))
	if err != nil || goal.Gate.Thresholds.Set("5%") != nil {
		t.Fatal(err)
	}
	plan := Plan{Rounds: 12, Folders: folders, Random: rand.New(rand.NewPCG(1, 2)), Decided: goal.reached, Confirm: goal}
	for b := range s.benchmarks {
		heat := Heat{Pace: func() Pace { return Pace{Budget: leastTime, Further: suspectFactor * mostTime} }}
		for side, folder := range folders {
			heat.Entrants = append(heat.Entrants, &Entrant{Folder: folder, Subject: &scripted.Subject{Benchmark: fmt.Sprint("Benchmark", b), Time: func(i int) (float64, error) {
				time.Sleep(s.sample)
				factor, err := s.time(b, side, i)
				return factor * float64(s.sample), err
			}}})
		}
		plan.Heats = append(plan.Heats, heat)
	}
	if s.adjust != nil {
		s.adjust(&plan)
	}
	synctest.Test(t, func(t *testing.T) { stopped = run(t.Context(), plan) })
	var files []*records.File
	for _, path := range records.Columns(dir) {
		file, err := records.Load(path, nil)
		if files = append(files, file); err != nil {
			t.Fatal(err)
		}
	}
	if d, err = table.Compare(files...); err == nil {
		decision, err = d.Decide(goal.Gate)
	}
	if err != nil {
		t.Fatal(err)
	}
	return d, decision, stopped
}

const usualSample = 80 * time.Millisecond

func TestAGateIsRightNineteenTimesInTwenty(t *testing.T) {
	const runs = 40
	for _, slowdown := range []float64{1, 1.1} {
		t.Run(fmt.Sprint(slowdown), func(t *testing.T) {
			t.Parallel()
			random, right := rand.New(rand.NewPCG(3, 4)), 0
			for range runs {
				_, decision, _ := simulation{benchmarks: 200, sample: usualSample, time: func(benchmark, side, _ int) (float64, error) {
					noise := math.Exp(0.04 * random.NormFloat64())
					if benchmark == 0 && side == 1 {
						return slowdown * noise, nil
					}
					return noise, nil
				}}.run(t)
				if slowdown == 1 && decision.Passed() || slowdown > 1 && len(decision.Regressions) == 1 && decision.Regressions[0].Row.Name == "Benchmark0" {
					right++
				}
			}
			if t.Logf("right in %d of %d runs", right, runs); right < runs*19/20 {
				t.Fail()
			}
		})
	}
}

// describe sums up the gate's decision, and the first benchmark.
func (s simulation) describe(t *testing.T) string {
	t.Helper()
	d, decision, _ := s.run(t)
	m := d.Changes[0]
	return fmt.Sprintf("%.2f by %d, confirmed %v, %d regressions, %d unjudged", m.Change.Ratio, m.Change.Samples, m.Row.Confirmed, len(decision.Regressions), len(decision.Unjudged))
}

func TestWhatASuspectGets(t *testing.T) {
	// Until its sample 12, the new side looks 10% slower, but is too noisy to tell.
	then := func(later func(i int) (float64, error)) func(_, side, i int) (float64, error) {
		return func(_, side, i int) (float64, error) {
			switch {
			case side == 0:
				return 1, nil
			case i < 12:
				return []float64{1.1 / 1.2, 1.1 * 1.2}[i%2], nil
			}
			return later(i)
		}
	}
	always := func(factor float64) func(int) (float64, error) {
		return func(int) (float64, error) { return factor, nil }
	}
	slower := func(_, side, _ int) (float64, error) { return []float64{1, 1.2}[side], nil }
	allow := func(p *Plan) { p.Confirm.Gate.Allowed = []*regexp.Regexp{regexp.MustCompile("0")} }
	const quick = usualSample / 2
	for name, c := range map[string]struct {
		simulation
		want string
	}{
		"it was chance": {simulation{1, quick, then(always(1)), nil}, "1.00 by 6, confirmed true, 0 regressions, 0 unjudged"},
		"it was real":   {simulation{1, quick, then(always(1.08)), nil}, "1.08 by 6, confirmed true, 1 regressions, 0 unjudged"},
		"it is allowed": {simulation{1, quick, then(always(1)), allow}, "1.10 by 12, confirmed false, 0 regressions, 0 unjudged"},
		"it stays noisy": {
			simulation{1, quick, then(func(i int) (float64, error) { return []float64{0.25, 4}[i%2], nil }), nil}, "1.00 by 150, confirmed true, 0 regressions, 1 unjudged",
		},
		"it is certain at once": {simulation{1, quick, slower, nil}, "1.20 by 6, confirmed false, 1 regressions, 0 unjudged"},
		"it is slow":            {simulation{1, 20 * time.Second, slower, nil}, "1.20 by 6, confirmed true, 1 regressions, 0 unjudged"},
		"it is too slow":        {simulation{1, time.Minute, slower, nil}, "1.20 by 1, confirmed false, 0 regressions, 1 unjudged"},
		"the run is stopped": {
			simulation{1, quick, then(func(i int) (float64, error) { return 1.1, map[int]error{14: context.Canceled}[i] }), nil}, "1.10 by 14, confirmed false, 0 regressions, 1 unjudged",
		},
		"it starts again": {
			simulation{1, quick, then(func(i int) (float64, error) { return 1.5, map[int]error{12: subject.ErrRestart}[i] }), nil}, "1.50 by 6, confirmed false, 1 regressions, 0 unjudged",
		},
	} {
		if got := c.describe(t); got != c.want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestFreshRoundsAreLongEnoughToBeWorthTheirLinks(t *testing.T) {
	taken, reviewed := 0, 0
	s := simulation{benchmarks: 1, sample: usualSample, time: func(_, side, i int) (float64, error) {
		taken += side
		return []float64{1, []float64{0.5, 2}[i%2]}[side], nil
	}}
	s.adjust = func(p *Plan) {
		p.Prepare = func(context.Context, int, []subject.Subject) error {
			time.Sleep(4 * usualSample)
			return nil
		}
		p.Review = func(_ context.Context, samples map[int][][]records.Sample) ([]int, error) {
			reviewed = len(samples[0][1])
			return nil, nil
		}
	}
	// A round has the mean of four repeats. A review must see them singly, since it goes by the noise of one.
	if got := s.describe(t); taken != 12+6*4 || reviewed != 6*4 || got != "1.25 by 6, confirmed true, 1 regressions, 0 unjudged" {
		t.Errorf("%d samples, %d reviewed: %s", taken, reviewed, got)
	}
}

func TestSuspectsShareTheirTime(t *testing.T) {
	// A round of one takes 2 s, so it has room for 30, and ten together for about 15 each.
	for _, c := range []struct {
		benchmarks int
		ratio      float64
		want       int
	}{{1, 1.2, 30}, {1, 1.05, 90}, {10, 1.2, 16}, {100, 1.2, leastFresh}} {
		d, _, _ := simulation{benchmarks: c.benchmarks, sample: time.Second, time: func(_, side, i int) (float64, error) {
			return []float64{1, c.ratio * []float64{0.7, 1 / 0.7}[i%2]}[side], nil
		}}.run(t)
		if got := d.Changes[0].Change.Samples; got != c.want {
			t.Errorf("%+v: each got %d rounds", c, got)
		}
	}
}
