package worker

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/pkg/profile"

	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/bench/internal/sys/proc"
)

// Operations is what a program has for its workers to run.
type Operations interface {
	// Prepare does the part of a task that is not timed.
	Prepare(task Task, input []byte) (operation.Op, error)
	// Declined returns the reason if err only says that a task does not take its input,
	// and otherwise "".
	Declined(err error) string
}

// Serve reads one job from in, and writes the reply to out as its last line.
func Serve(operations Operations, in io.Reader, out io.Writer) error {
	var j job
	if err := json.NewDecoder(in).Decode(&j); err != nil {
		return fmt.Errorf("reading the job: %w", err)
	}
	// Allocations from before a memory profile starts must not be in it.
	runtime.MemProfileRate = 0
	found, err := j.serve(operations)
	if err != nil {
		found = reply{Declined: operations.Declined(err)}
		if found.Declined == "" {
			return err
		}
	}
	fmt.Fprintln(out)
	return json.NewEncoder(out).Encode(found)
}

func (j job) serve(operations Operations) (reply, error) {
	input, err := os.ReadFile(j.InputFile)
	if err != nil {
		return reply{}, err
	}
	if j.Trials {
		return j.try(operations, input)
	}
	op, err := operations.Prepare(j.Task, input)
	if err != nil {
		return reply{}, err
	}
	found, err := j.time(op)
	if err != nil {
		return reply{}, err
	}
	// How much of a program is mapped differs by 5% between two copies of it.
	peak, files := proc.OwnPeak()
	found.PeakBytes, found.Answer = peak-files, op.Answer()
	return found, nil
}

func (j job) startProfile() (stop func()) {
	const bytesPerSample = 4096
	options := []func(*profile.Profile){profile.ProfilePath(j.ProfileDir), profile.NoShutdownHook, profile.Quiet, profile.CPUProfile}
	if j.Profile == subject.Memory {
		options = append(options, profile.MemProfileAllocs, profile.MemProfileRate(bytesPerSample))
	}
	running := profile.Start(options...)
	return func() {
		// A memory profile holds only what the last collection saw.
		if j.Profile == subject.Memory {
			runtime.GC()
		}
		running.Stop()
	}
}
