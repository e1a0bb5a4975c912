package schedule

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/sys/progress"
)

// within runs a plan whose review takes 2 s for each heat, and fails if that exceeds a limit.
func within(t *testing.T, limit time.Duration) func(context.Context, Plan) error {
	return func(ctx context.Context, p Plan) error {
		const checking = 2 * time.Second
		started, checked := time.Now(), map[int]bool{}
		ctx, budget, release := NewBudget(ctx, limit)
		defer release()
		p.Budget, p.IsChecked = budget, func(heat int) bool { return checked[heat] }
		p.Estimate = func(int) Estimate { return Estimate{Review: (checking + checking/20) / reviewMargin} }
		p.Review = func(ctx context.Context, samples map[int][][]records.Sample) ([]int, error) {
			for _, heat := range slices.Sorted(maps.Keys(samples)) {
				select {
				case <-ctx.Done():
					return nil, ctx.Err()
				case <-time.After(checking):
					checked[heat] = true
				}
			}
			return nil, nil
		}
		err := p.Run(ctx, progress.Silent())
		if took := time.Since(started); took > limit {
			t.Errorf("it took %v of %v", took, limit)
		}
		return err
	}
}

func TestWhatABudgetLeavesUnjudgedIsNamedAndDoesNotPass(t *testing.T) {
	// Of ten benchmarks, one has these ratios in turn, and the others do not change.
	ratios := func(which int, turns ...float64) simulation {
		return simulation{benchmarks: 10, sample: usualSample, time: func(benchmark, side, i int) (float64, error) {
			if benchmark == which && side == 1 {
				return turns[i%len(turns)], nil
			}
			return 1, nil
		}}
	}
	for name, c := range map[string]struct {
		simulation
		limit time.Duration
		want  string
	}{
		"ample":                      {ratios(0, 1), time.Hour, "passed true, 0 regressions, at least 6 rounds, unjudged []"},
		"enough for fewer rounds":    {ratios(0, 1), 31 * time.Second, "passed true, 0 regressions, at least 4 rounds, unjudged []"},
		"too little for the checks":  {ratios(0, 1), 25 * time.Second, "passed false, 0 regressions, at least 4 rounds, unjudged [8 9]"},
		"a regression that is known": {ratios(0, 2), 25 * time.Second, "passed false, 1 regressions, at least 4 rounds, unjudged [8 9]"},
		"one that is not checked":    {ratios(9, 2), 25 * time.Second, "passed false, 0 regressions, at least 4 rounds, unjudged [8 9]"},
		"a suspect that is left":     {ratios(3, 0.9, 1.25), 40 * time.Second, "passed false, 0 regressions, at least 6 rounds, unjudged [3]"},
		"only a look":                {ratios(0, 1), 4 * time.Second, "passed false, 0 regressions, at least 2 rounds, unjudged [0 1 2 3 4 5 6 7 8 9]"},
	} {
		d, decision, stopped := c.runWith(t, within(t, c.limit))
		var names []string
		for _, name := range d.Columns[1].Run.OutOfTime {
			names = append(names, strings.TrimPrefix(name.Benchmark, "Benchmark"))
		}
		rounds := Max
		for _, m := range d.Changes {
			rounds = min(rounds, m.Change.Samples)
		}
		got := fmt.Sprintf("passed %v, %d regressions, at least %d rounds, unjudged %v", decision.Passed(), len(decision.Regressions), rounds, names)
		if got != c.want || stopped != nil || len(d.Rows) != c.benchmarks || len(names) > 0 && !strings.Contains(decision.Doubts[0].Error(), "Benchmark"+names[0]) {
			t.Errorf("%s: %s; %v; %v", name, got, stopped, decision.Doubts)
		}
	}
}
