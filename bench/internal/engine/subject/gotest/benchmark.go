package gotest

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// Package is a test binary with its benchmarks.
type Package struct {
	*build.Package
	// Benchmarks are the chosen ones, in the order in which they ran.
	Benchmarks []*Benchmark
	// Units is what their Unit lines say.
	Units benchfmt.UnitMetadataMap

	watcher func(*Benchmark)
}

// Watch tells a function of each benchmark that has run, until it is stopped. Calls may overlap.
func (p *Package) Watch(ran func(*Benchmark)) (stop func()) {
	p.watcher = ran
	return func() { p.watcher = nil }
}

func (b *Benchmark) tellWatcher() {
	if b.Package.watcher != nil {
		b.Package.watcher(b)
	}
}

// Benchmark is one benchmark of a package, at one GOMAXPROCS.
type Benchmark struct {
	Package *Package
	// Row is the name under which it is recorded. All variants of it have the same.
	Row records.Name
	// Place is its index among those of its package.
	Place int

	name    string
	threads int
	// dropped is set once it has not run well under the conditions of go test.
	dropped *subject.Dropped
	// discovered is its result from when it was discovered.
	discovered records.Sample
	pace       pace
	// full is its latest result at full length.
	full records.Sample
}

// Name returns its Row.
func (b *Benchmark) Name() (pkg, benchmark string) { return b.Row.Package, b.Row.Benchmark }

// FullLength is how long go test would run it.
func (b *Benchmark) FullLength() subject.Benchtime { return b.Package.Tree.Flags.FullLength() }

func (b *Benchmark) fullName() string {
	if b.threads > 1 {
		return b.name + "-" + strconv.Itoa(b.threads)
	}
	return b.name
}

// WithoutProcs returns its name without the GOMAXPROCS suffix.
func (b *Benchmark) WithoutProcs() string { return b.name }

// CannotStart reports whether it stands for a package whose binary fails outside any benchmark.
func (b *Benchmark) CannotStart() bool { return b.Failed() && b.IsWholePackage() }

// IsWholePackage reports whether it stands for a package that runs no benchmark.
func (b *Benchmark) IsWholePackage() bool { return b.name == wholePackage }

// Function returns the name of the function that holds the benchmark.
func (b *Benchmark) Function() string {
	function, _, _ := strings.Cut(b.name, "/")
	return function
}

// Units returns those that it reported when it was discovered, as benchfmt tidies them.
func (b *Benchmark) Units() (units []string) {
	for _, v := range b.discovered.Values {
		_, unit := benchunit.Tidy(1, v.Unit)
		units = append(units, unit)
	}
	return units
}

// Runs reports whether it ran well when it was discovered.
func (b *Benchmark) Runs() bool { return b.dropped == nil }

// Trouble says why it does not run, and is nil if it does.
func (b *Benchmark) Trouble() error {
	if b.Runs() {
		return nil
	}
	return b.dropped
}

// Covers reports whether b did not run well, and other is b or a sub-benchmark of it.
func (b *Benchmark) Covers(other *Benchmark) bool {
	return b.Row.Package == other.Row.Package && b.Spoils(other.name)
}

// Spoils is [Benchmark.Covers] for a name in its own package.
func (b *Benchmark) Spoils(name string) bool {
	return !b.Runs() && (b.name == wholePackage || name == b.name || strings.HasPrefix(name, b.name+"/"))
}

// Failed reports whether it failed, crashed or hung.
func (b *Benchmark) Failed() bool { return !b.Runs() && b.dropped.Status != records.Skipped }

func (b *Benchmark) hung() bool { return !b.Runs() && b.dropped.Status == records.Hung }

// IsFirst reports whether go test would run no other benchmark before it. Sub-benchmarks
// may come from a map, in any order.
func (b *Benchmark) IsFirst() bool {
	all := b.Package.Benchmarks
	return all[0] == b && (len(all) == 1 || all[1].Function() != b.Function())
}

// SampleByItself runs just this benchmark, at full length if none is given, and takes the time
// of the others in its slot out. The error may be a [Limit].
func (b *Benchmark) SampleByItself(ctx context.Context, slot subject.Slot, length subject.Benchtime) (records.Sample, error) {
	length = cmp.Or(length, b.FullLength())
	var usage proc.Usage
	r, err := b.runByItself(ctx, invocation{length: length, others: slot.Others, attend: func(p *proc.Process) func() {
		leave := slot.Enter(p)
		return func() { usage = leave() }
	}})
	if err != nil {
		return records.Sample{}, err
	}
	b.keepIfFull(r.Sample, length)
	return ownPart(r.Result, slot, usage)
}

func (b *Benchmark) keepIfFull(sample records.Sample, length subject.Benchtime) {
	if cmp.Or(length, b.FullLength()) == b.FullLength() {
		b.full = sample
	}
}

// outcome is what a run of one benchmark showed.
type outcome struct {
	Result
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
	return outcome{r, r.ended.Sub(started), o.lines}, r.Err
}

// choosing returns the flags that run just this benchmark.
func (b *Benchmark) choosing() []string {
	// The skip is for a neighbour whose name is this one's, a slash and more.
	return []string{"-test.bench=" + Exactly(b.name), b.Package.skipping(Exactly(b.name) + "/^"), "-test.cpu=" + strconv.Itoa(b.threads)}
}

// pace is how long a run took, and how much of that was timed.
type pace struct{ elapsed, timed time.Duration }

func paceOf(s records.Sample, elapsed time.Duration, length subject.Benchtime) pace {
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
	return p.Tree.Flags.Patience() + margin*expected*time.Duration(1+others)
}
