package gotest

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// A Plan says what one run of a package's binary is for.
type Plan struct {
	// Wanted are the benchmarks to sample. All that come before them run too, but for those in Without.
	Wanted  []*Benchmark
	Without map[*Benchmark]bool
	// Length, if set, replaces that of go test.
	Length subject.Benchtime
	// Parts is how many runs share the machine in slices. Each benchmark gets so many times its
	// length by the clock.
	Parts int
	// InStep makes the run wait before each benchmark. Otherwise it is just what go test would start.
	InStep bool

	args []string
}

// A Run is a test binary that goes on only when it is told to. Between calls it is paused, or has
// ended. It must be finished.
type Run struct {
	Plan
	// running are the benchmarks that should give a result. waiting has the wanted ones that have not started, by name.
	running []*Benchmark
	waiting map[string][]*Benchmark
	// length is that of a benchmark's own time.
	length     subject.Benchtime
	invocation invocation
	output     *output
	// stepped has the benchmarks of the last step, and usage what was seen of them in their slot.
	stepped []*Benchmark
	usage   proc.Usage
	// next is the name of the benchmark that is about to start, or "".
	next                          string
	started, hasEnded, isFinished bool

	process *proc.Process
	// The reader of the output sends on starts when a benchmark is about to start, and then waits for
	// proceed. So does the binary. starts is closed once exit and err are set.
	starts  chan string
	proceed chan struct{}
	exit    proc.Result
	err     error
}

// NewRun prepares a run, which starts with the first [Run.Advance].
func NewRun(plan Plan) *Run {
	p := plan.Wanted[0].Package
	r := &Run{Plan: plan, waiting: map[string][]*Benchmark{}, output: newOutput(), starts: make(chan string), proceed: make(chan struct{}, 1)}
	for _, b := range plan.Wanted {
		r.waiting[b.name] = append(r.waiting[b.name], b)
	}
	args, running := p.inOrder(plan.Wanted, plan.Without)
	length, parts := cmp.Or(plan.Length, p.Tree.Flags.FullLength()), max(plan.Parts, 1)
	r.running, r.length = running, length
	r.invocation = invocation{args: append(args, plan.args...), length: length.Times(parts), timeout: p.allowance(running, length, parts), gated: plan.InStep}
	// Marks show best where a binary died.
	if plan.InStep || slices.ContainsFunc(running, func(b *Benchmark) bool { return b.NeedsRetry }) {
		r.invocation.args = append(r.invocation.args, markedOutput)
	} else {
		r.output.expect(running)
	}
	return r
}

// Advance runs as far as the next wanted benchmark, or else to the end. The benchmarks on the way run in the slot.
func (r *Run) Advance(ctx context.Context, slot subject.Slot) {
	if !r.started {
		r.start(ctx)
	}
	if !r.hasEnded && len(r.At()) == 0 {
		r.runUntil(slot, func() bool { return len(r.At()) > 0 })
	}
}

// runUntil goes on from one start of a benchmark to the next, at least once. It leaves the binary paused.
func (r *Run) runUntil(slot subject.Slot, isThere func() bool) proc.Usage {
	leave := slot.Enter(r.process)
	for isDone := false; !isDone; isDone = r.hasEnded || isThere() {
		r.proceed <- struct{}{}
		r.await()
	}
	defer r.process.Pause()
	return leave()
}

func (r *Run) start(ctx context.Context) {
	r.started = true
	r.invocation.attend = func(p *proc.Process) func() {
		r.process = p
		return func() {}
	}
	r.invocation.line = func(line string) event {
		e := r.output.read(line)
		if e == started && r.InStep {
			r.process.SetTimeout(0)
			r.starts <- r.output.running
			<-r.proceed
			r.output.restartClock()
		}
		return e
	}
	go func() {
		defer close(r.starts)
		r.exit, r.err = r.Wanted[0].Package.run(ctx, r.invocation)
	}()
	r.await()
	if !r.hasEnded {
		r.process.Pause()
	}
}

func (r *Run) await() {
	r.next = <-r.starts
	r.hasEnded = r.next == ""
}

// At returns the wanted benchmark that is about to start, if any. With a list of CPUs there are
// several, since package testing does not say when it goes on from one to the next.
func (r *Run) At() []*Benchmark { return r.waiting[r.next] }

// Awaits reports whether a wanted benchmark is still to come.
func (r *Run) Awaits(b *Benchmark) bool { return !r.hasEnded && r.waiting[b.name] != nil }

// Step runs the benchmark that is about to start. The runs of a slot may step at once.
func (r *Run) Step(slot subject.Slot) {
	r.stepped = r.At()
	delete(r.waiting, r.next)
	r.usage = r.runUntil(slot, func() bool { return true })
}

// Learn lowers the limits of the last step's benchmarks by what that step has shown.
func (r *Run) Learn() {
	for _, b := range r.stepped {
		switch e := r.output.endingOf(b); {
		case e == nil || e.dropped != nil:
		case r.usage == nil:
			b.Limit = b.Limit.Or(limitOf(e, r.invocation.length, r.length))
		default:
			e.usage = r.usage
			b.Limit = b.Limit.Or(b.limitOfPaired(e, r.invocation.length, r.length))
		}
	}
}

// TakeSample returns that of a wanted benchmark, if it has given one, and keeps it as its latest. It
// is charged as the pairing says.
func (r *Run) TakeSample(b *Benchmark, pairing subject.Pairing) (records.Sample, bool) {
	e := r.output.endingOf(b)
	if e == nil || e.dropped != nil {
		return records.Sample{}, false
	}
	b.latest = b.ownPart(e, pairing)
	return b.latest, true
}

// Timed returns the period that a benchmark timed. It must have given a sample.
func (r *Run) Timed(b *Benchmark) proc.Period { return r.output.endingOf(b).period() }

// Finish lets the binary run to its end. A benchmark that did not run well is dropped. If the run
// was in step, another side may be to blame, so the benchmark gets a chance alone instead.
func (r *Run) Finish(ctx context.Context) error {
	if r.isFinished {
		return nil
	}
	r.isFinished = true
	clear(r.waiting)
	r.Advance(ctx, subject.Slot{})
	if r.err != nil {
		return r.err
	}
	troubles, death := r.output.troubles(r.running, r.exit, r.invocation.timeout)
	for _, b := range r.running {
		trouble, hasEnding := troubles[b], r.output.endingOf(b) != nil
		switch {
		case trouble != nil && r.InStep:
			b.Limit, b.NeedsRetry = Limit{subject.Alone, "in step with its rivals it " + trouble.Error()}, true
		case trouble != nil:
			b.dropped, b.stopsBinary = trouble, trouble == death
		case hasEnding && !r.InStep:
			b.NeedsRetry = false
		}
	}
	return nil
}

// IsSpent reports whether the run has started, and has no wanted benchmark left.
func (r *Run) IsSpent() bool { return r.hasEnded || r.started && len(r.waiting) == 0 }

// SampleLength returns about how long the timer runs, alone, for the wanted benchmark that is about to
// start, or else for any.
func (r *Run) SampleLength() time.Duration {
	if at := r.At(); len(at) > 0 {
		return timedAt(r.length, at[0].discovered.Sample)
	}
	return cmp.Or(r.length.Duration, time.Second)
}

// HasEnded reports whether the binary has ended, well or not.
func (r *Run) HasEnded() bool { return r.hasEnded }
