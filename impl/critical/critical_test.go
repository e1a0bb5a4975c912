package critical_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/critical"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/sample"
	_ "example.com/gridlab/impl/internal/seeded"
)

// The closure of the first so many seeds must hold the share, and that of one fewer must not.
func TestTheMomentIsExact(t *testing.T) {
	rules := []closure.Rule{{}, {}, {Q: 1, Threshold: 2}, {P: 1, Q: 1, Threshold: 2}, {P: 1, Q: 2, Threshold: 1}, {P: 1, Q: 2, Threshold: 6}, {P: 2, Q: 3, Threshold: 4}}
	rapid.Check(t, func(t *rapid.T) {
		random := sample.Random(t)
		trial := critical.Trial{
			Side: []int{7, 30, 192, 200 + random.IntN(60)}[random.IntN(4)], Wrap: random.IntN(2) == 0, Rule: rules[random.IntN(len(rules))],
			Share: []float64{0, 0, 0.001, 0.15, 1}[random.IntN(5)], Seed: random.Uint64(),
		}
		for _, c := range critical.Contenders() {
			count, err := c.Run(context.Background(), trial)
			seen, _ := grid.NewBoard(trial.Side, trial.Side)
			var seeds []grid.Point
			for i := int64(0); int64(len(seeds)) < count; i++ {
				if p := trial.Draw(i); !seen.Has(p) {
					seen.Set(p)
					seeds = append(seeds, p)
				}
			}
			holds := func(seeds []grid.Point) bool {
				set, _ := closure.Dense(context.Background(), seeds, closure.Options{Rule: trial.Rule, Board: closure.Board{Width: trial.Side, Height: trial.Side, Wrap: trial.Wrap}})
				return set.Count() >= trial.Goal()
			}
			if err != nil || !holds(seeds) || holds(seeds[:count-1]) {
				t.Fatalf("%s on %+v: %d seeds, %v", c.Name, trial, count, err)
			}
		}
	})
}

// The means and their standard errors come from an independent simulation in C++.
func TestKnownDensities(t *testing.T) {
	classic := closure.Rule{Q: 1, Threshold: 2}
	for trial, want := range map[critical.Trial]float64{
		{Side: 32, Rule: classic}: 0.0777, {Side: 32, Rule: classic, Wrap: true}: 0.0687, {Side: 128, Rule: classic}: 0.0499, {Side: 32}: 0.1728, {Side: 128}: 0.1293,
	} {
		const theirError = 0.0002
		trials, sum, squares := float64(128_000/trial.Side), 0.0, 0.0
		for ; trial.Number < uint64(trials); trial.Number++ {
			seeds, _ := critical.Run(t.Context(), trial)
			density := float64(seeds) / float64(trial.Side*trial.Side)
			sum, squares = sum+density, squares+density*density
		}
		mean := sum / trials
		if math.Abs(mean-want) > 3*math.Sqrt((squares/trials-mean*mean)/trials+theirError*theirError) {
			t.Errorf("%+v: got %.4f, want %.4f", trial, mean, want)
		}
	}
}

func TestGoalsAndBadTrials(t *testing.T) {
	for trial, want := range map[critical.Trial]int64{{Side: 3}: 5, {Side: 10, Share: 0.07}: 7, {Side: 10, Share: 1e-9}: 1, {Side: critical.MaxSide, Share: 1}: 1 << 30} {
		if trial.Goal() != want {
			t.Errorf("%+v: a goal of %d", trial, trial.Goal())
		}
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	var none context.Context
	for _, c := range critical.Contenders() {
		if seeds, err := c.Run(none, critical.Trial{Side: 200}); seeds == 0 || err != nil {
			t.Errorf("%s without a context: %d, %v", c.Name, seeds, err)
		}
		for _, bad := range []struct {
			critical.Trial
			want error
		}{
			{critical.Trial{Side: critical.MaxSide + 1}, closure.ErrBadBoard}, {critical.Trial{Side: 4, Wrap: true}, closure.ErrBadBoard},
			{critical.Trial{Side: 9, Share: math.NaN()}, critical.ErrBadShare}, {critical.Trial{Side: 300}, context.Canceled},
		} {
			if _, err := c.Run(stopped, bad.Trial); !errors.Is(err, bad.want) {
				t.Errorf("%s on %+v: %v", c.Name, bad.Trial, err)
			}
		}
	}
}

func ExampleRun() {
	// With a threshold of 1, the first seed fills the board.
	seeds, _ := critical.Run(context.Background(), critical.Trial{Side: 500, Rule: closure.Rule{P: 1, Q: 2, Threshold: 1}})
	fmt.Println(seeds)
	// Output: 1
}
