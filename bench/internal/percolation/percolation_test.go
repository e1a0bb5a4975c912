package percolation

import (
	"context"
	"errors"
	"io"
	"math"
	"reflect"
	"runtime"
	"testing"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/critical"
)

func TestOneSeedGivesOneResultOnAnyNumberOfThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	run := func(threads int, seed uint64) []Side {
		runtime.GOMAXPROCS(threads)
		found, err := Experiment{critical.Trial{Rule: closure.Knight(), Seed: seed}, []int{20, 200}, 30}.Run(t.Context(), io.Discard)
		if err != nil || len(found.Sides) != 2 || len(found.Sides[1].Seeds) != 30 {
			t.Fatal(found, err)
		}
		return found.Sides
	}
	if one := run(1, 7); !reflect.DeepEqual(one, run(5, 7)) || reflect.DeepEqual(one, run(1, 8)) {
		t.Error("the result must follow the seed alone")
	}
}

func TestAStoppedExperimentKeepsItsFirstTrials(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	e := Experiment{Trial: critical.Trial{Side: 100}, Trials: MaxTrials}
	seeds, err := e.runSide(ctx, func(done int64) {
		if done > 20 {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) || len(seeds) == 0 || len(seeds) == MaxTrials {
		t.Fatalf("%d trials, %v", len(seeds), err)
	}
	e.Number = uint64(len(seeds) - 1)
	if want, _ := critical.Run(t.Context(), e.Trial); seeds[e.Number] != want {
		t.Errorf("the last has %d seeds, want %d", seeds[e.Number], want)
	}
}

func TestTheIntervalIsStudents(t *testing.T) {
	// The standard error is 0.1/√3, and t for two degrees of freedom is 4.3027.
	if mean, margin := (Side{10, []int64{10, 20, 30}}).Mean(); math.Abs(mean-0.2) > 1e-9 || math.Abs(margin-0.24841) > 1e-4 {
		t.Error(mean, margin)
	}
}
