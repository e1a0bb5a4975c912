package gotest

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/google/pprof/profile"
	"golang.org/x/exp/trace"
)

// waitsOf turns an execution trace into a profile of where the benchmark's goroutines waited. The block profile would
// leave out sleeps and system calls. Other goroutines are left out, since a worker that is idle delays nothing.
func waitsOf(recorded io.Reader) (*profile.Profile, error) {
	events, err := trace.NewReader(bufio.NewReader(recorded))
	if err != nil {
		return nil, fmt.Errorf("its trace: %w", err)
	}
	waiting, delays := map[trace.GoID]trace.Event{}, map[trace.Stack]int64{}
	for {
		event, err := events.ReadEvent()
		if errors.Is(err, io.EOF) {
			return profileOf(delays), nil
		} else if err != nil {
			return nil, fmt.Errorf("its trace: %w", err)
		}
		if event.Kind() != trace.EventStateTransition || event.StateTransition().Resource.Kind != trace.ResourceGoroutine {
			continue
		}
		step := event.StateTransition()
		id := step.Resource.Goroutine()
		from, to := step.Goroutine()
		switch began, isWaiting := waiting[id]; {
		case from == trace.GoRunning && (to == trace.GoWaiting || to == trace.GoSyscall) && !isForRuntime(step.Reason):
			waiting[id] = event
		// A wait lasts until the goroutine runs again.
		case isWaiting && to == trace.GoRunning:
			delays[began.StateTransition().Stack] += int64(event.Time().Sub(began.Time()))
			delete(waiting, id)
		}
	}
}

func isForRuntime(reason string) bool { return strings.Contains(reason, "GC") || reason == "preempted" }

func profileOf(delays map[trace.Stack]int64) *profile.Profile {
	delay := &profile.ValueType{Type: "delay", Unit: "nanoseconds"}
	p := &profile.Profile{SampleType: []*profile.ValueType{delay}, PeriodType: delay}
	for stack, nanoseconds := range delays {
		frames := slices.Collect(stack.Frames())
		if !isOfOperation(frames) {
			continue
		}
		sample := &profile.Sample{Value: []int64{nanoseconds}}
		for _, frame := range frames {
			id := uint64(len(p.Location) + 1)
			function := &profile.Function{ID: id, Name: frame.Func, Filename: frame.File}
			location := &profile.Location{ID: id, Line: []profile.Line{{Function: function, Line: int64(frame.Line)}}}
			p.Function, p.Location = append(p.Function, function), append(p.Location, location)
			sample.Location = append(sample.Location, location)
		}
		p.Sample = append(p.Sample, sample)
	}
	return p.Compact()
}

// isOfOperation reports whether a stack is a benchmark's own, and is not that of package testing waiting for one.
func isOfOperation(frames []trace.StackFrame) bool {
	caller := slices.IndexFunc(frames, func(f trace.StackFrame) bool { return strings.HasPrefix(f.Func, "testing.") })
	return caller > 0 && !strings.HasPrefix(frames[caller-1].Func, "runtime.") &&
		(frames[caller].Func == loop || strings.HasPrefix(frames[caller].Func, "testing.(*B).RunParallel."))
}
