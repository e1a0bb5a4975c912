// Package subject says what the engine needs from anything that it measures. Such a
// thing is called a subject: one benchmark, as one build of a program has it.
package subject

import (
	"context"
	"errors"

	"example.com/gridlab/bench/internal/engine/records"
)

// Subject is a benchmark that can be sampled again and again. If a method fails with a
// [*Dropped], only this subject leaves the run. Any other error ends the run.
type Subject interface {
	// Name returns the benchmark's package and its full name.
	Name() (pkg, benchmark string)
	// Check is called once, before anything is timed. It makes sure that the benchmark
	// runs, and that its answer is right if that can be known.
	Check(ctx context.Context) error
	// Sample times the benchmark once. Calls overlap unless they take turns.
	Sample(ctx context.Context, slot Slot) (records.Sample, error)
}

// ErrRestart is the error of a sample that went wrong in a way that may be the method's
// fault. The samples of the subject and its rivals are discarded, and taken another way.
var ErrRestart = errors.New("the method must change")

// Dropped is the error of a subject that cannot be measured any further.
type Dropped struct {
	Status records.Status
	Reason string
}

func (d *Dropped) Error() string { return string(d.Status) + ": " + d.Reason }

// OutcomeOf returns what to record if err drops s from a run, and otherwise false.
func OutcomeOf(s Subject, err error) (records.Outcome, bool) {
	dropped, ok := errors.AsType[*Dropped](err)
	if !ok {
		return records.Outcome{}, false
	}
	pkg, benchmark := s.Name()
	return records.Outcome{Package: pkg, Benchmark: benchmark, Status: dropped.Status, Reason: dropped.Reason}, true
}
