package gotest

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// Benchmark is one benchmark of a package, at one GOMAXPROCS.
type Benchmark struct {
	Package *Package

	name    string
	threads int
	// dropped is set once it has not run well under the conditions of go test.
	dropped *subject.Dropped
	// discovered is its result from when it was discovered.
	discovered results.Sample
	pace       pace
	// pilot is set by Check.
	pilot pilot
	match *Match
	// wanted is true if this round needs a sample of it from a run in order, and pending is
	// one that such a run has left.
	wanted  bool
	pending *result
	// full is its latest result at full length.
	full results.Sample
}

// Name returns the import path, and the name as go test prints it.
func (b *Benchmark) Name() (pkg, benchmark string) { return b.Package.ImportPath, b.fullName() }

func (b *Benchmark) fullName() string {
	if b.threads > 1 {
		return b.name + "-" + strconv.Itoa(b.threads)
	}
	return b.name
}

// Function returns the name of the function that holds the benchmark.
func (b *Benchmark) Function() string {
	function, _, _ := strings.Cut(b.name, "/")
	return function
}

// Runs reports whether it ran well when it was discovered.
func (b *Benchmark) Runs() bool { return b.dropped == nil }

// Trouble says why it did not run well when it was discovered.
func (b *Benchmark) Trouble() string { return b.dropped.Error() }

// Covers reports whether b did not run well, and other is b or a sub-benchmark of it.
func (b *Benchmark) Covers(other *Benchmark) bool {
	return !b.Runs() && (b.name == wholePackage || other.name == b.name || strings.HasPrefix(other.name, b.name+"/"))
}

func (b *Benchmark) failed() bool { return !b.Runs() && b.dropped.Status != results.Skipped }

func (b *Benchmark) hung() bool { return !b.Runs() && b.dropped.Status == results.Hung }

// isFirst reports whether go test would run no other benchmark before it. Sub-benchmarks
// may come from a map, in any order.
func (b *Benchmark) isFirst() bool {
	all := b.Package.benchmarks
	return all[0] == b && (len(all) == 1 || all[1].Function() != b.Function())
}

// Sample times the benchmark in a fresh process, in the way that its match has chosen.
func (b *Benchmark) Sample(ctx context.Context, slot subject.Slot) (results.Sample, error) {
	if !b.Runs() {
		return results.Sample{}, b.dropped
	}
	if b.match.way.inOrder {
		return b.sampleInOrder(ctx)
	}
	sample, err := b.sampleByItself(ctx, slot, b.match.way.length)
	return sample, b.match.restartAfter(err, slot.Pairing())
}

// sampleByItself runs just this benchmark, and takes the time of the others in its slot out.
func (b *Benchmark) sampleByItself(ctx context.Context, slot subject.Slot, length subject.Benchtime) (results.Sample, error) {
	var usage proc.Usage
	r, err := b.runByItself(ctx, invocation{length: length, others: slot.Others, attend: func(p *proc.Process) func() {
		leave := slot.Enter(p)
		return func() { usage = leave() }
	}})
	if err != nil {
		return results.Sample{}, err
	}
	if length == b.Package.tree.Flags.FullLength() {
		b.full = r.Sample
	}
	return ownPart(r.result, slot, usage)
}

// outcome is what a run of one benchmark showed.
type outcome struct {
	result
	// elapsed is how long the process had run when the result arrived.
	elapsed time.Duration
	lines   int
}

func (b *Benchmark) runByItself(ctx context.Context, in invocation) (outcome, error) {
	one := []*Benchmark{b}
	o := newOutput(one)
	in.args = append(in.args, b.choosing()...)
	in.line, in.timeout = o.read, cmp.Or(in.timeout, b.Package.allowance(one, in.length, in.others))
	started := time.Now()
	run, err := b.Package.run(ctx, in)
	if err != nil {
		return outcome{}, err
	}
	o.finish(run, one, in.timeout)
	r := o.results[b]
	return outcome{r, r.ended.Sub(started), o.lines}, r.err
}

// choosing returns the flags that run just this benchmark.
func (b *Benchmark) choosing() []string {
	// The skip is for a neighbour whose name is this one's, a slash and more.
	return []string{"-test.bench=" + exactly(b.name), "-test.skip=" + b.Package.tree.Flags.skipping(exactly(b.name)+"/^"), "-test.cpu=" + strconv.Itoa(b.threads)}
}

// pace is how long a run took, and how much of that was timed.
type pace struct{ elapsed, timed time.Duration }

func paceOf(s results.Sample, elapsed time.Duration, length subject.Benchtime) pace {
	return pace{elapsed, max(min(s.Timed(), elapsed), length.Duration, 1)}
}

// allowance is how long any one of these benchmarks may take before it counts as hung.
func (p *Package) allowance(benchmarks []*Benchmark, length subject.Benchtime, others int) time.Duration {
	const margin = 4
	expected := length.Duration
	for _, b := range benchmarks {
		if b.pace.timed > 0 {
			expected = max(expected, time.Duration(float64(b.pace.elapsed)*max(float64(length.Duration)/float64(b.pace.timed), 1)))
		}
	}
	return p.tree.Flags.timeout() + margin*expected*time.Duration(1+others)
}
