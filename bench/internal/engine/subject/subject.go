// Package subject says what the engine needs from anything that it measures. Such a
// thing is called a subject: one benchmark, as one build of a program has it.
package subject

import (
	"context"
	"errors"

	"example.com/gridlab/bench/internal/engine/results"
)

// Subject is a benchmark that can be sampled again and again. If a method fails with a
// [*Dropped], only this subject leaves the run. Any other error ends the run.
type Subject interface {
	// Name returns the benchmark's package and its full name.
	Name() (pkg, benchmark string)
	// Check is called once, before anything is timed. It makes sure that the benchmark
	// runs, and that its answer is right if that can be known.
	Check(ctx context.Context) error
	// Sample times the benchmark once. Calls that share a CPU overlap.
	Sample(ctx context.Context, slot Slot) (results.Sample, error)
}

// Slot says where a sample is taken. The zero Slot gives it the machine to itself.
type Slot struct {
	// CPU, if set, is the one CPU that this sample shares with others. The subject must
	// then report only the time for which it was running.
	CPU *int
	// Others is how many other samples share it.
	Others int
	// ID is the same for all of them, and for no other samples.
	ID uint64
}

// Dropped is the error of a subject that cannot be measured any further.
type Dropped struct {
	Status results.Status
	Reason string
}

func (d *Dropped) Error() string { return string(d.Status) + ": " + d.Reason }

// OutcomeOf returns what to record if err drops s from a run, and otherwise false.
func OutcomeOf(s Subject, err error) (results.Outcome, bool) {
	dropped, ok := errors.AsType[*Dropped](err)
	if !ok {
		return results.Outcome{}, false
	}
	pkg, benchmark := s.Name()
	return results.Outcome{Package: pkg, Benchmark: benchmark, Status: dropped.Status, Reason: dropped.Reason}, true
}
