package gotest

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// pilot is what a short run, with the machine to itself, has shown of a benchmark.
type pilot struct {
	limit limit
	// sample is that run's result, less any time in which it waited for a CPU.
	sample results.Sample
	// failure is set if the run did not end well. That may be the fault of its shortness.
	failure *subject.Dropped
}

// pilotLength is long enough to see how a benchmark uses its threads.
const pilotLength = 80 * time.Millisecond

// Check runs the benchmark's pilot. If that is the last of its match, and none has ruled out
// a shared CPU, they try one.
func (b *Benchmark) Check(ctx context.Context) error {
	if !b.Runs() {
		return b.dropped
	}
	m := b.match
	if m.accepted || m.method == Plain {
		return nil
	}
	if err := b.takePilot(ctx); err != nil || slices.Index(m.Benchmarks, b) != max(len(m.Benchmarks)-1, 1) {
		return err
	}
	if m.heedPilots(); m.limit.pairing != subject.SharedCPU {
		return nil
	}
	return m.trySharing(ctx)
}

// takePilot makes a close call again, and the better one counts. Other programs can disturb
// a pilot, and so rule out a pairing for no good reason.
func (b *Benchmark) takePilot(ctx context.Context) error {
	closeCall, err := b.runPilot(ctx)
	if first := b.pilot; err == nil && closeCall {
		if _, err = b.runPilot(ctx); b.pilot.limit.pairing < first.limit.pairing && !b.pilot.limit.isolates {
			b.pilot = first
		}
	}
	if dropped, ok := errors.AsType[*subject.Dropped](err); ok {
		b.pilot = pilot{failure: dropped}
		return nil
	}
	return err
}

// watched is a pilot run, with all that was seen of it.
type watched struct {
	outcome
	length subject.Benchtime
	usage  proc.Usage
	// shared is something that it used and the other side could use too, or "".
	shared string
}

func (b *Benchmark) runPilot(ctx context.Context) (closeCall bool, err error) {
	w, err := b.watch(ctx)
	if err != nil {
		return false, err
	}
	b.pace, b.pilot = paceOf(w.Sample, w.elapsed, w.length), pilot{sample: w.Sample}
	b.pilot.limit, closeCall = w.limit(b.discovered)
	if b.pilot.limit.pairing == subject.Turns {
		return closeCall, nil
	}
	if cpus, known := w.usage.CPUs(w.period()); known && b.pilot.limit == noLimit {
		b.pilot.sample = scaled(w.Sample, min(cpus, 1))
	}
	switch stops, err := b.stopsTimer(ctx, w.outcome); {
	case err != nil:
		b.pilot.limit = limit{why: "much of its run is not timed"}
	case stops:
		b.pilot.limit, closeCall = limit{why: "it often stops its timer"}, w.elapsed < 2*w.Timed()
	}
	return closeCall, ctx.Err()
}

func (b *Benchmark) watch(ctx context.Context) (w watched, err error) {
	w.length = b.Package.tree.Flags.FullLength()
	w.length.Duration = min(w.length.Duration, pilotLength)
	// Package testing lists there the files that are opened through package os.
	log := b.Package.binary + ".log"
	defer func() { _ = os.Remove(log) }()
	var held []string
	started := time.Now()
	w.outcome, err = b.runByItself(ctx, invocation{args: []string{"-test.testlogfile=" + log}, length: w.length, attend: func(p *proc.Process) func() {
		stop := p.Watch()
		return func() { w.usage, held = stop() }
	}})
	w.shared = b.firstShared(held, log, started)
	return w, err
}

// limit finds the tightest pairing that would not change what the benchmark measures.
// earlier is another result of it.
func (w watched) limit(earlier results.Sample) (_ limit, closeCall bool) {
	const (
		mostLines   = 100
		fewestLooks = 20
		// A look is not an instant, so it may miss work that passes between threads.
		mostIdle = 0.015
		// This is the work for a second CPU that may be charged to the first. Where other
		// programs compete, the runtime's own threads wait longer, and no CPU is spare.
		mostSeveral, perLoad = 0.02, 0.4
		// Up to this many times a limit, a pilot may just have been disturbed.
		nearly = 4
	)
	demand := w.usage.Demand(w.period())
	cpus, _ := w.usage.CPUs(w.period())
	several := mostSeveral + perLoad*max(0.95-cpus, 0)
	switch unit := w.changingUnit(earlier); {
	case !proc.CanPair():
		return limit{why: "this system cannot pair programs more tightly", isolates: true}, false
	case w.shared != "":
		return limit{why: "it uses " + w.shared + ", where the sides could meet", isolates: true}, false
	case w.lines > mostLines:
		return limit{why: "it prints a lot", isolates: true}, false
	case w.Timed() > w.elapsed+w.elapsed/100, w.Timed() < w.length.Duration*9/10 && w.Iterations < maxIterations:
		return limit{why: "it reports a time of its own"}, false
	case unit != "":
		return limit{why: "it reports " + unit + ", which may depend on the clock"}, false
	case demand.Looks < fewestLooks:
		return limit{why: "its samples are too brief to be paired"}, w.length.Duration == pilotLength && w.Iterations < maxIterations
	case demand.None > mostIdle:
		return waits, demand.None < nearly*mostIdle
	case w.Value(results.UnitBytes) > mostBytes*w.Nanoseconds()*min(cpus, 1):
		return makesGarbage, false
	case demand.Several > several:
		return usesMoreCPU, demand.Several < nearly*several
	}
	return noLimit, false
}

// maxIterations is go test's own limit.
const maxIterations = 1_000_000_000

// changingUnit returns a unit that pairing might spoil, or "". Only the time and the rate of
// SetBytes are scaled, so any other metric of the benchmark's own must be a constant.
func (w watched) changingUnit(earlier results.Sample) string {
	for _, v := range w.Values {
		constant := v.Value == earlier.Value(v.Unit)
		switch v.Unit {
		case unitTime, results.UnitBytes, results.UnitAllocs:
		case unitRate:
			if constant {
				return v.Unit
			}
		default:
			if !constant {
				return v.Unit
			}
		}
	}
	return ""
}

// stopsTimer reports whether much of each iteration is not timed. The timed parts are then
// scattered, and nobody can tell which of them a rival interrupted.
func (b *Benchmark) stopsTimer(ctx context.Context, pilot outcome) (bool, error) {
	const fewer = 8
	if pilot.elapsed < pilot.Timed()*5/4 || pilot.Iterations < fewer {
		return false, nil
	}
	// What is not timed may be a set-up. That takes as long for few iterations as for many.
	var untimed [2]time.Duration
	for i, count := range []int{max(pilot.Iterations/fewer, 2), pilot.Iterations} {
		run, err := b.runByItself(ctx, invocation{length: subject.Benchtime{Count: count}, timeout: time.Second + 10*pilot.elapsed})
		if err != nil {
			return false, err
		}
		untimed[i] = run.elapsed - run.Timed()
	}
	return untimed[1] > untimed[0]*3/2+pilot.Timed()/4, nil
}
