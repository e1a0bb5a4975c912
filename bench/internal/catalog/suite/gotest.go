package suite

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"testing"

	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
)

// TooSlowReason is why a contender in a case's TooSlow is skipped.
const TooSlowReason = "its rounds would take minutes at this size"

// Declined reports whether err only says that a contender does not take a case.
func Declined(err error) bool {
	return errors.Is(err, grid.ErrDeclined) || errors.Is(err, closure.ErrMemoryLimit)
}

// Bench runs a problem's cases under go test. GRIDLAB_SUITE=full adds the full suite.
func Bench(b *testing.B, problem Problem) {
	for _, c := range problem.Cases {
		if c.Full && os.Getenv("GRIDLAB_SUITE") != "full" {
			continue
		}
		build := sync.OnceValues(c.Build)
		for _, contender := range problem.Contenders {
			b.Run(fmt.Sprintf("case=%s/n=%d/impl=%s", c.Name, c.N, contender.Name), func(b *testing.B) {
				op, items := checked(b, c, build, contender)
				b.ReportAllocs()
				for b.Loop() {
					if err := op.Run(); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(items), "ns/"+problem.Item)
			})
		}
	}
}

// Test checks every contender's answer on a problem's trials and default cases.
func Test(t *testing.T, problem Problem) {
	trials, err := problem.BuildTrials()
	if err != nil {
		t.Fatal(err)
	}
	for _, contender := range problem.Contenders {
		if err := operation.Try(trials, contender.Prepare, Declined); err != nil {
			t.Errorf("%s: %v", contender.Name, err)
		}
	}
	for _, c := range problem.Cases {
		if c.Full {
			continue
		}
		build := sync.OnceValues(c.Build)
		for _, contender := range problem.Contenders {
			t.Run(problem.Benchmark(c, contender.Name), func(t *testing.T) { checked(t, c, build, contender) })
		}
	}
}

// checked returns an operation that has given the right answer.
func checked(tb testing.TB, c Case, build func() (Instance, error), contender Contender) (op operation.Op, items int64) {
	if slices.Contains(c.TooSlow, contender.Name) {
		tb.Skip(TooSlowReason)
	}
	instance, err := build()
	if err == nil {
		op, err = contender.Prepare(instance.Input)
	}
	if err == nil {
		err = op.Run()
	}
	if Declined(err) {
		tb.Skip(err)
	}
	if err == nil {
		err = instance.Want.Check(op.Answer())
	}
	if err != nil {
		tb.Fatal(err)
	}
	return op, instance.Items
}
