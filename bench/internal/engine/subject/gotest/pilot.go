package gotest

import (
	"context"
	"errors"
	"os"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// Pilot is what a short run, with the machine to itself, has shown of a benchmark.
type Pilot struct {
	Limit Limit
	// WritesInTree is true if it could meet another benchmark of its own side in a file.
	WritesInTree bool
	// Failure is set if the run did not end well. That may be the fault of its shortness.
	Failure *subject.Dropped
	// Iteration is the time of one, less any in which it waited for a CPU, and Timed that of all.
	Iteration, Timed time.Duration
	// TimedSetUp is what its first iteration takes beyond that, and Untimed what a run does.
	TimedSetUp, Untimed time.Duration
}

const (
	// ShortestSample is about the least that is worth starting a process for.
	ShortestSample = 20 * time.Millisecond
	// pilotLength is long enough to see how a benchmark uses its threads.
	pilotLength = 80 * time.Millisecond
)

// Pilot watches a short run. sharesTree says whether a rival runs in the same folders. A close
// call is made again, and the better one counts, since other programs can disturb a pilot.
func (b *Benchmark) Pilot(ctx context.Context, sharesTree bool) (Pilot, error) {
	p, closeCall, err := b.runPilot(ctx, sharesTree)
	if first := p; err == nil && closeCall {
		if p, _, err = b.runPilot(ctx, sharesTree); p.Limit.Pairing < first.Limit.Pairing && !p.Limit.Isolates {
			p = first
		}
	}
	if dropped, ok := errors.AsType[*subject.Dropped](err); ok {
		return Pilot{Failure: dropped}, nil
	}
	return p, err
}

// watched is a pilot run, with all that was seen of it.
type watched struct {
	outcome
	length subject.Benchtime
	usage  proc.Usage
	// shared is something that it used and the other side could use too, or "".
	shared       string
	writesInTree bool
}

func (b *Benchmark) runPilot(ctx context.Context, sharesTree bool) (p Pilot, closeCall bool, err error) {
	w, err := b.watch(ctx, sharesTree)
	if err != nil {
		return p, false, err
	}
	b.pace = paceOf(w.Sample, w.elapsed, w.length)
	p = Pilot{Iteration: time.Duration(w.Nanoseconds()), Timed: b.pace.timed, Untimed: b.pace.elapsed - 2*b.pace.timed, WritesInTree: w.writesInTree}
	p.Limit, closeCall = w.limit(b.discovered)
	if cpus, known := w.usage.CPUs(w.period()); known && p.Limit == NoLimit {
		p.Iteration = time.Duration(w.Nanoseconds() * min(cpus, 1))
	}
	// A benchmark that does not reset its timer has its set-up in its first iteration.
	p.TimedSetUp = b.discovered.Timed() - 2*p.Iteration*time.Duration(b.discovered.Iterations)
	if p.Limit.Pairing == subject.Turns {
		return p, closeCall, nil
	}
	switch stops, err := b.stopsTimer(ctx, w.outcome); {
	case err != nil:
		p.Limit = Limit{Why: "much of its run is not timed"}
	case stops:
		p.Limit, closeCall = Limit{Why: "it often stops its timer"}, w.elapsed < 2*w.Timed()
	}
	return p, closeCall, ctx.Err()
}

func (b *Benchmark) watch(ctx context.Context, sharesTree bool) (w watched, err error) {
	w.length = b.FullLength()
	w.length.Duration = min(w.length.Duration, pilotLength)
	// Package testing lists there the files that are opened through package os.
	log := b.Package.Binary + ".log"
	defer func() { _ = os.Remove(log) }()
	var held []string
	started := time.Now()
	w.outcome, err = b.runByItself(ctx, invocation{args: []string{"-test.testlogfile=" + log}, length: w.length, attend: func(p *proc.Process) func() {
		stop := p.Watch()
		return func() { w.usage, held = stop() }
	}})
	w.shared, w.writesInTree = b.firstShared(held, log, started, sharesTree), b.firstShared(held, log, started, true) != ""
	return w, err
}

// limit finds the tightest pairing that would not change what the benchmark measures.
// earlier is another result of it.
func (w watched) limit(earlier records.Sample) (_ Limit, closeCall bool) {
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
		return Limit{Why: "this system cannot pair programs more tightly", Isolates: true}, false
	case w.shared != "":
		return Limit{Why: "it uses " + w.shared + ", where the sides could meet", Isolates: true}, false
	case w.lines > mostLines:
		return Limit{Why: "it prints a lot", Isolates: true}, false
	case w.Timed() > w.elapsed+w.elapsed/100, w.Timed() < w.length.Duration*9/10 && w.Iterations < maxIterations:
		return Limit{Why: "it reports a time of its own"}, false
	case unit != "":
		return Limit{Why: "it reports " + unit + ", which may depend on the clock"}, false
	case demand.Looks < fewestLooks:
		return Limit{Why: "its samples are too brief to be paired"}, w.length.Duration == pilotLength && w.Iterations < maxIterations
	case demand.None > mostIdle:
		return waits, demand.None < nearly*mostIdle
	case w.Value(records.UnitBytes) > mostBytes*w.Nanoseconds()*min(cpus, 1):
		return MakesGarbage, false
	case demand.Several > several:
		return UsesMoreCPU, demand.Several < nearly*several
	}
	return NoLimit, false
}

// maxIterations is go test's own limit.
const maxIterations = 1_000_000_000

// changingUnit returns a unit that pairing might spoil, or "". Only the time and the rate of
// SetBytes are scaled, so any other metric of the benchmark's own must be a constant.
func (w watched) changingUnit(earlier records.Sample) string {
	for _, v := range w.Values {
		constant := v.Value == earlier.Value(v.Unit)
		switch v.Unit {
		case unitTime, records.UnitBytes, records.UnitAllocs:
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
