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
	"example.com/gridlab/impl/seed"
)

func TestBadArgumentsAreRefused(t *testing.T) {
	eachContender(t, func(t *testing.T, c closure.Contender) {
		expect := func(seeds []grid.Point, opts closure.Options, kind error, cause string) {
			if _, err := c.Grow(t.Context(), seeds, opts); !errors.Is(err, kind) || !strings.Contains(err.Error(), cause) {
				t.Errorf("got %v, want %q wrapping %q", err, cause, kind)
			}
		}
		for cause, rule := range map[string]closure.Rule{
			"must be at least 4": {P: 1, Q: 2, Threshold: 3},
			"must be at least 2": {P: -3, Q: 3, Threshold: 1},
			"without end":        {P: 1, Q: 2, Threshold: math.MinInt + 9},
			"does not move":      {Threshold: 4},
			"beyond ±1000":       {P: math.MinInt, Q: 1, Threshold: 4},
		} {
			expect(cross(9), closure.Options{Rule: rule}, closure.ErrBadRule, cause)
		}
		expect(cross(9), closure.Options{MemoryLimit: -1}, closure.ErrNegativeMemoryLimit, "the memory limit -1 is negative")
		expect(points(0, 0, 0, math.MinInt), closure.Options{}, closure.ErrSeedOutOfRange, "seed 2")
		expect(points(closure.MaxCoordinate+1, -5), closure.Options{}, closure.ErrSeedOutOfRange, "seed 1, (1073741825,-5), is beyond ±1073741824")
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

// The boxes of these seeds take from 10¹¹ bytes, which make accepts and the system
// refuses, up to more bytes than an int64 can count.
func TestHugeMemoryLimit(t *testing.T) {
	const far = closure.MaxCoordinate
	eachContender(t, func(t *testing.T, c closure.Contender) {
		needsBox := c.Name == "dense" || strings.HasPrefix(c.Name, "bitsliced")
		try := func(seeds []grid.Point, rule closure.Rule) {
			set, err := c.Grow(t.Context(), seeds, closure.Options{Rule: rule, MemoryLimit: math.MaxInt64})
			if errors.Is(err, grid.ErrDeclined) && c.Name != "grow_auto" && (needsBox || rule != closure.Knight()) {
				return
			}
			if err != nil || set.Count() != int64(len(seeds)) {
				t.Errorf("%v on seeds up to %v: got %d cells, %v", rule, seeds[len(seeds)-1], set.Count(), err)
			}
		}
		longLeap := closure.Rule{P: 2, Q: 5, Threshold: 4}
		try(points(0, 0, 1<<19, 1<<18), longLeap)
		for _, seeds := range [][]grid.Point{
			points(0, 0, 1<<21, 1<<21), points(0, 0, 1<<23, 1<<23), points(0, 0, 1<<25, 1<<25),
			points(0, 0, far, far), points(-far, -far, far, far),
		} {
			try(seeds, closure.Knight())
			try(seeds, longLeap)
		}
	})
}

func TestNilContextIsNeverCancelled(t *testing.T) {
	eachContender(t, func(t *testing.T, c closure.Contender) {
		var none context.Context
		if set, err := c.Grow(none, cross(500), closure.Options{}); err != nil || set.Count() != 41334 {
			t.Errorf("got %d cells, %v", set.Count(), err)
		}
	})
}

func TestNilSetIsEmpty(t *testing.T) {
	for _, set := range []*closure.Set{nil, {}} {
		if set.Count() != 0 || set.Contains(grid.Point{}) || slices.Collect(set.All()) != nil || slices.Collect(set.Runs()) != nil {
			t.Errorf("%v has cells", set)
		}
	}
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

func TestTheDefaultNeverDeclines(t *testing.T) {
	comb, _ := seed.Comb(900)
	doubled := cross(400)
	for i, p := range doubled {
		doubled[i] = p.Add(p)
	}
	for _, rule := range []closure.Rule{closure.Knight(), {P: 2, Q: 4, Threshold: 4}, {P: 0, Q: 1, Threshold: 2}, {P: 2, Q: 3, Threshold: 4}} {
		for _, seeds := range [][]grid.Point{comb, doubled, cross(400)} {
			want, _ := closure.Grow(t.Context(), seeds, closure.Options{Rule: rule})
			for limit := int64(100); limit < 1<<20; limit += limit / 8 {
				set, err := closure.Grow(t.Context(), seeds, closure.Options{Rule: rule, MemoryLimit: limit})
				if errors.Is(err, grid.ErrDeclined) || !errors.Is(err, closure.ErrMemoryLimit) && set.Count() != want.Count() {
					t.Fatalf("%v within %d bytes: %d cells, %v", rule, limit, set.Count(), err)
				}
			}
		}
	}
}

func TestOnlyCellsThatGrowCostAReplayMemory(t *testing.T) {
	seeds, _ := seed.Comb(10)
	for i := range 5000 {
		seeds = append(seeds, grid.Point{X: 1000 * (i + 1), Y: -777 * i})
	}
	opts, cells := closure.Options{MemoryLimit: 1 << 20}, 0
	if err := closure.Generations(t.Context(), seeds, opts, func(_ int, each []grid.Point) { cells += len(each) }); err != nil || cells != 5014 {
		t.Errorf("%d cells, %v", cells, err)
	}
	if err := closure.Generations(t.Context(), cross(3000), opts, func(int, []grid.Point) { t.Error("a cell was visited") }); !errors.Is(err, closure.ErrMemoryLimit) {
		t.Errorf("got %v", err)
	}
}
