// Package subject says what the engine needs from anything that it measures. Such a
// thing is called a subject: one benchmark, as one build of a program has it.
package subject

import (
	"context"
	"errors"

	"example.com/gridlab/bench/internal/engine/records"
)

// Named is a benchmark that can say which it is.
type Named interface {
	// Name returns the benchmark's package and its full name.
	Name() (pkg, benchmark string)
}

// Checked is a benchmark that can be tried. If a method fails with a [*Dropped], only this
// benchmark leaves the run. Any other error ends the run.
type Checked interface {
	Named
	// Check is called once, before anything is timed. It makes sure that the benchmark
	// runs, and that its answer is right if that can be known.
	Check(ctx context.Context) error
}

// Subject is a benchmark that can be sampled by itself, again and again.
type Subject interface {
	Checked
	// Needs is known after Check.
	Needs() Needs
	// Sample times the benchmark once. Calls overlap unless they take turns.
	Sample(ctx context.Context, slot Slot) (records.Sample, error)
}

// Needs says what a subject needs of the machine.
type Needs struct {
	// A Large one may take seconds, and might not fit in memory beside its rivals.
	Large bool
	// A Threaded one uses several CPUs.
	Threaded bool
}

// Dropped is the error of a subject that cannot be measured any further.
type Dropped struct {
	Status records.Status
	Reason string
}

func (d *Dropped) Error() string { return string(d.Status) + ": " + d.Reason }

// OutcomeOf returns what to record if err drops s from a run, and otherwise false.
func OutcomeOf(s Named, err error) (records.Outcome, bool) {
	dropped, ok := errors.AsType[*Dropped](err)
	if !ok {
		return records.Outcome{}, false
	}
	pkg, benchmark := s.Name()
	return records.Outcome{Package: pkg, Benchmark: benchmark, Status: dropped.Status, Reason: dropped.Reason}, true
}
