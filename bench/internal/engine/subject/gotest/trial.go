package gotest

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strconv"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// A Trial is a run that looks at one benchmark by itself. It gives no sample of a time, and its failure drops nothing.
type Trial struct {
	Length subject.Benchtime
	// Probed may be empty.
	Probed Probed
	Args   []string
	// Timeout, if set, replaces the time after which it would count as hung.
	Timeout time.Duration

	slot      subject.Slot
	wantsPeak bool
}

// Tried is the last result of a benchmark in a run. Its time is by the clock.
type Tried struct {
	records.Sample
	// Elapsed is how long it took to give that, with its set-up and whatever else it did not time.
	Elapsed time.Duration

	// peak is that of its process, if it was wanted and is known.
	peak int64
}

// Discovered returns its result in the brief run that found it. The benchmarks before it had run.
func (b *Benchmark) Discovered() Tried {
	return Tried{Sample: b.discovered.Sample, Elapsed: b.discovered.elapsed}
}

// FullIterations returns about how many go test would take.
func (b *Benchmark) FullIterations() int {
	first, full := b.Discovered(), b.fullLength()
	if full.Count > 0 {
		return full.Count
	}
	return int(min(max(float64(full.Duration)/first.Cost(), 1), MostIterations))
}

// Cost is the nanoseconds of one iteration. It goes by the clock if the timer was stopped for most of those.
func (t Tried) Cost() float64 {
	// The runs by which go test finds b.N take less than so many times the last.
	const ramp = 4
	return max(t.Nanoseconds(), float64(t.Elapsed)/float64(t.Iterations)/ramp, 1)
}

// Try runs the benchmark once. If that does not go well, the error is a [*subject.Dropped].
func (b *Benchmark) Try(ctx context.Context, t Trial) (Tried, error) {
	p, one, o := b.Package, []*Benchmark{b}, newOutput()
	// The skip is for a neighbour whose name is this one's, a slash and more.
	args := []string{"-test.bench=" + Exactly(b.name), p.skipping(Exactly(b.name) + "/^"), "-test.cpu=" + strconv.Itoa(b.threads)}
	o.expect(one)
	parts := 1 + t.slot.Others
	in := invocation{
		probed: t.Probed, args: slices.Concat(t.Args, args), length: t.Length.Times(parts), line: o.read,
		timeout: cmp.Or(t.Timeout, p.probedAllowance(t.Probed, one)*time.Duration(parts)),
	}
	var peak int64
	var running *proc.Process
	// Linux would give a program that has ended at least our own peak. So it is held at its next line, and asked.
	if t.wantsPeak && proc.CanPair() {
		in.gated = true
		in.line = func(text string) event {
			e := o.read(text)
			if e == measured {
				peak = running.Peak()
			}
			return e
		}
	}
	in.attend = func(process *proc.Process) func() {
		running = process
		leave := t.slot.Enter(process)
		return func() { leave() }
	}
	exit, err := p.run(ctx, in)
	if err != nil {
		return Tried{}, err
	}
	if troubles, _ := o.troubles(one, exit, in.timeout); troubles[b] != nil {
		return Tried{}, troubles[b]
	}
	e := o.endingOf(b)
	if peak == 0 && (!exit.PeakIsBound || runtime.GOOS != "linux") {
		peak = exit.PeakBytes
	}
	return Tried{e.Sample, e.elapsed, peak}, nil
}
