// Package scripted has subjects for tests. Their times are given and not measured, so a
// test knows what every figure must be.
package scripted

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
)

// Subject is a benchmark that follows a script.
type Subject struct {
	Benchmark string
	// CheckErr is what Check returns.
	CheckErr error
	// Time gives the ns/op of sample i, counted from 0, or an error instead.
	Time func(i int) (float64, error)
	// Log, if set, is told of each call, as "check NAME" or "sample NAME".
	Log func(event string)
	// Demands is what Needs returns.
	Demands subject.Needs
	// Slot is that of the last sample.
	Slot subject.Slot

	mu    sync.Mutex
	taken int
}

// Steady returns a subject that always takes the same time.
func Steady(benchmark string, nanoseconds float64) *Subject {
	return &Subject{Benchmark: benchmark, Time: func(int) (float64, error) { return nanoseconds, nil }}
}

// Name returns the package "p" and the benchmark's name.
func (s *Subject) Name() (pkg, benchmark string) { return "p", s.Benchmark }

// Check returns CheckErr.
func (s *Subject) Check(context.Context) error {
	s.log("check")
	return s.CheckErr
}

// Needs returns Demands.
func (s *Subject) Needs() subject.Needs { return s.Demands }

// Sample returns the script's next time.
func (s *Subject) Sample(ctx context.Context, slot subject.Slot) (records.Sample, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Slot = slot
	s.log("sample")
	nanoseconds, err := s.Time(s.taken)
	s.taken++
	values := []benchfmt.Value{{Value: nanoseconds, Unit: "ns/op"}}
	return records.Sample{Package: "p", Name: s.Benchmark, Iterations: 1, Values: values}, cmp.Or(err, ctx.Err())
}

func (s *Subject) log(call string) {
	if s.Log != nil {
		s.Log(call + " " + s.Benchmark)
	}
}
