package closure_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

func TestBadArgumentsAreRefused(t *testing.T) {
	eachContender(t, func(t *testing.T, c closure.Contender) {
		for cause, opts := range map[string]closure.Options{
			"must be at least 4": {Rule: closure.Rule{P: 1, Q: 2, Threshold: 3}},
			"must be at least 2": {Rule: closure.Rule{P: -3, Q: 3, Threshold: 1}},
			"without end":        {Rule: closure.Rule{P: 1, Q: 2, Threshold: math.MinInt + 9}},
			"does not move":      {Rule: closure.Rule{Threshold: 4}},
			"beyond ±1000":       {Rule: closure.Rule{P: math.MinInt, Q: 1, Threshold: 4}},
			"negative":           {MemoryLimit: -1},
		} {
			if _, err := c.Grow(t.Context(), cross(9), opts); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("got %v, want %q", err, cause)
			}
		}
		if _, err := c.Grow(t.Context(), points(0, 0, 0, math.MinInt), closure.Options{}); err == nil || !strings.Contains(err.Error(), "seed 2") {
			t.Errorf("got %v", err)
		}
		if _, err := c.Grow(t.Context(), cross(9), closure.Options{Rule: closure.Rule{P: 1, Q: 2, Threshold: math.MaxInt}}); err != nil && !errors.Is(err, grid.ErrDeclined) {
			t.Errorf("a huge threshold: got %v", err)
		}
	})
}

func TestScatteredSeedsCostLittleMemory(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	seeds := points(closure.MaxCoordinate, closure.MaxCoordinate, -closure.MaxCoordinate, -closure.MaxCoordinate)
	for range 10_000 {
		seeds = append(seeds, grid.Point{X: random.IntN(2e9) - 1e9, Y: random.IntN(2e9) - 1e9})
	}
	eachContender(t, func(t *testing.T, c closure.Contender) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		set, err := c.Grow(t.Context(), seeds, closure.Options{})
		runtime.ReadMemStats(&after)
		if c.Name == "dense" {
			if !errors.Is(err, grid.ErrDeclined) {
				t.Errorf("got %v, want it to decline", err)
			}
		} else if err != nil || set.Count() != int64(len(seeds)) {
			t.Errorf("got %v, %v", set, err)
		}
		if perSeed := (after.TotalAlloc - before.TotalAlloc) / uint64(len(seeds)); perSeed > 500 {
			t.Errorf("%d bytes a seed", perSeed)
		}
	})
}

func TestMemoryLimit(t *testing.T) {
	eachContender(t, func(t *testing.T, c closure.Contender) {
		_, err := c.Grow(t.Context(), cross(20_000), closure.Options{MemoryLimit: 700 << 10})
		if !errors.Is(err, closure.ErrMemoryLimit) || !strings.Contains(err.Error(), "700 KiB") {
			t.Errorf("got %v", err)
		}
	})
}

func TestCancellingStopsTheWork(t *testing.T) {
	eachContender(t, func(t *testing.T, c closure.Contender) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err := c.Grow(ctx, cross(20_000), closure.Options{Progress: func(int64) { cancel() }})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestProgressRisesToTheCount(t *testing.T) {
	eachContender(t, func(t *testing.T, c closure.Contender) {
		var seen []int64
		set, err := c.Grow(t.Context(), cross(1000), closure.Options{Progress: func(cells int64) { seen = append(seen, cells) }})
		if err != nil || len(seen) < 2 || !slices.IsSorted(seen) || seen[len(seen)-1] != set.Count() {
			t.Errorf("progress %v, error %v", seen, err)
		}
	})
}
