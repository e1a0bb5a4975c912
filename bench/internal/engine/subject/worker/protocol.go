// Package worker is the subject for operations that are built into the running
// program. Each sample starts the program again as a worker process, so that no
// operation inherits another's heap, and a crash or a hang costs only that subject.
// [Subject] is the parent's side of this, and [Serve] is the worker's.
package worker

import (
	"time"

	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/operation"
)

// Command is the argument with which a program must call [Serve].
const Command = "worker"

// Task names an operation to the program that has it.
type Task struct{ Problem, Contender string }

// job is what a worker is to do.
type job struct {
	Task
	InputFile string
	// Trials says that the file holds trials to check, and that nothing is timed.
	Trials    bool
	Benchtime subject.Benchtime
	// Slot may name a CPU to share with other workers. All times are then CPU times.
	Slot subject.Slot
	// WarmUp runs the operation before it is timed.
	WarmUp     bool
	Profile    subject.ProfileKind
	ProfileDir string
}

// reply is what a worker found. The amounts are totals over all the iterations.
type reply struct {
	Declined string
	// Wrong says how a trial failed.
	Wrong         string
	Answer        operation.Answer
	Iterations    int
	Elapsed       time.Duration
	Bytes, Allocs uint64
	PeakBytes     int64
}
