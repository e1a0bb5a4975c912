package gotest

import (
	"cmp"
	"context"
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

	slot subject.Slot
}

// Tried is the last result of a benchmark in a run. Its time is by the clock.
type Tried struct {
	records.Sample
	// Elapsed is how long it took to give that, with its set-up and whatever else it did not time.
	Elapsed time.Duration
}

// Discovered returns its result in the brief run that found it. The benchmarks before it had run.
func (b *Benchmark) Discovered() Tried { return Tried{b.discovered.Sample, b.discovered.elapsed} }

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
	in.attend = func(process *proc.Process) func() {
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
	return Tried{e.Sample, e.elapsed}, nil
}
