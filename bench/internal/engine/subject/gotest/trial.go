package gotest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// A Trial is a run that looks at one benchmark. It gives no sample of a time, and its failure drops nothing.
type Trial struct {
	Length subject.Benchtime
	// InOrder runs the benchmarks before it too, for the same length.
	InOrder bool
	// Binary, if set, is one that counts statements. It replaces that of its package.
	Binary string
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

// Before returns the benchmarks that go test runs before this one, and that have run well.
func (b *Benchmark) Before() []*Benchmark {
	return slices.DeleteFunc(slices.Clone(b.Package.Benchmarks[:b.Place]), func(other *Benchmark) bool { return !other.Runs() || other.name == b.name })
}

// Try runs the benchmark once. If that does not go well, the error is a [*subject.Dropped].
func (b *Benchmark) Try(ctx context.Context, t Trial) (Tried, error) {
	p, one, o := b.Package, []*Benchmark{b}, newOutput()
	// The skip is for a neighbour whose name is this one's, a slash and more.
	args, running := []string{"-test.bench=" + Exactly(b.name), p.skipping(Exactly(b.name) + "/^")}, one
	if t.InOrder {
		args, running = p.inOrder(one, nil)
	}
	if slices.ContainsFunc(running, func(other *Benchmark) bool { return other.Place > b.Place && !includes(b.name, other.name) }) {
		return Tried{}, &subject.Dropped{Status: records.Skipped, Reason: "too many benchmarks follow it to leave them all out"}
	}
	o.expect(one)
	parts := 1 + t.slot.Others
	in := invocation{
		binary: t.Binary, args: slices.Concat(t.Args, args, []string{"-test.cpu=" + strconv.Itoa(b.threads)}), length: t.Length.Times(parts), line: o.read,
		timeout: cmp.Or(t.Timeout, p.allowance(running, b.fullLength(), parts)),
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

// Noise is the factors by which the results of two runs may differ by chance.
type Noise struct{ Time, Memory float64 }

// DiffersAlone reports whether the benchmark fails by itself, or gives another result than one that it gave after those before it.
func (b *Benchmark) DiffersAlone(ctx context.Context, inOrder records.Sample, length subject.Benchtime, noise Noise) (bool, error) {
	// The runtime now and then allocates for itself, as for a new thread. One look may be disturbed.
	const strayBytes, strayAllocations, looks = 64 << 10, 100, 2
	if b.IsFirst() {
		return false, nil
	}
	for range looks {
		alone, err := b.Try(ctx, Trial{Length: length})
		if _, fails := errors.AsType[*subject.Dropped](err); fails {
			continue
		} else if err != nil {
			return false, err
		}
		isApart := func(unit string, factor, stray float64) bool {
			values := []float64{alone.Value(unit), inOrder.Value(unit)}
			// go test rounds its figures.
			return slices.Max(values) > factor*slices.Min(values)+1+stray/float64(inOrder.Iterations)
		}
		if !isApart("ns/op", noise.Time, 0) && !isApart(records.UnitBytes, noise.Memory, strayBytes) && !isApart(records.UnitAllocs, noise.Memory, strayAllocations) {
			return false, nil
		}
	}
	return true, nil
}
