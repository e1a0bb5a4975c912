package gotest

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
)

// Package is a test binary with its benchmarks.
type Package struct {
	*build.Package
	// Benchmarks are the chosen ones, in the order in which they ran.
	Benchmarks []*Benchmark
	// Units is what their Unit lines say.
	Units benchfmt.UnitMetadataMap

	// listed has their full names.
	listed map[string]bool
	// sharesTemporary is true if its runs get the user's temporary folder, and not one of their own.
	sharesTemporary bool
	// timerFaults has each TimerFault, by its benchmark's name without GOMAXPROCS.
	timerFaults map[string]string
	// examined has the names, of that kind, whose timers have had their trials.
	examined map[string]bool
}

// Benchmark is one benchmark of a package, at one GOMAXPROCS.
type Benchmark struct {
	Package *Package
	// Row is the name under which it is recorded. All variants of it have the same.
	Row records.Name
	// Place is its index among those of its package.
	Place int
	// Limit is the tightest pairing that all its runs so far allow.
	Limit Limit
	// NeedsRetry is true if it did not run well in step, and has not yet run alone.
	NeedsRetry bool
	// IsSpared is true if it is not to be sampled, and no later one needs it.
	IsSpared bool
	// TimerFault is set if it was dropped because its timer is mostly stopped, and has the evidence.
	TimerFault string

	name    string
	threads int
	// dropped is set once it has not run well under the conditions of go test.
	dropped *subject.Dropped
	// stopsBinary is true if no benchmark after it would run.
	stopsBinary bool
	// discovered is how its brief first run ended.
	discovered ending
	// latest is its last sample at full length.
	latest records.Sample
}

// Name returns its Row.
func (b *Benchmark) Name() (pkg, benchmark string) { return b.Row.Package, b.Row.Benchmark }

// fullLength is how long go test would run it.
func (b *Benchmark) fullLength() subject.Benchtime { return b.Package.Tree.Flags.FullLength() }

// FullName returns its name as go test prints it.
func (b *Benchmark) FullName() string { return b.name + b.Procs() }

// Procs returns the GOMAXPROCS suffix of its name, such as -8.
func (b *Benchmark) Procs() string {
	if b.threads > 1 {
		return "-" + strconv.Itoa(b.threads)
	}
	return ""
}

// WithoutProcs returns its name without that.
func (b *Benchmark) WithoutProcs() string { return b.name }

// CannotStart reports whether it stands for a package whose binary fails outside any benchmark.
func (b *Benchmark) CannotStart() bool { return b.Failed() && b.IsWholePackage() }

// IsWholePackage reports whether it stands for a package that runs no benchmark.
func (b *Benchmark) IsWholePackage() bool { return b.name == wholePackage }

// Function returns the name of the function that holds the benchmark.
func (b *Benchmark) Function() string { return functionOf(b.name) }

// Units returns those that it reported when it was discovered, as benchfmt tidies them.
func (b *Benchmark) Units() (units []string) {
	for _, v := range b.discovered.Values {
		_, unit := benchunit.Tidy(1, v.Unit)
		units = append(units, unit)
	}
	return units
}

// Runs reports whether it has run well so far.
func (b *Benchmark) Runs() bool { return b.dropped == nil }

// Trouble says why it does not run, and is nil if it does.
func (b *Benchmark) Trouble() error {
	if b.Runs() {
		return nil
	}
	return b.dropped
}

// Covers reports whether b did not run well, and a row is its own or that of a sub-benchmark.
func (b *Benchmark) Covers(row records.Name) bool {
	return !b.Runs() && (b.Row.Includes(row) || b.IsWholePackage() && b.Row.Package == row.Package)
}

func includes(outer, name string) bool {
	return outer == wholePackage || name == outer || strings.HasPrefix(name, outer+"/")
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

// before returns the benchmarks that go test runs before this one, and that have run well.
func (b *Benchmark) before() []*Benchmark {
	return slices.DeleteFunc(slices.Clone(b.Package.Benchmarks[:b.Place]), func(other *Benchmark) bool { return !other.Runs() || other.name == b.name })
}

// expectedTime is how long a run of some length should take, going by the brief first one.
func (b *Benchmark) expectedTime(length subject.Benchtime) time.Duration {
	first := b.discovered
	timed := min(first.Timed(), first.elapsed)
	if length.Count > 0 {
		return first.elapsed + timed/time.Duration(max(first.Iterations, 1))*time.Duration(length.Count)
	}
	// What was not timed may grow too, if the benchmark stops its timer in each iteration.
	growth := max(float64(length.Duration)/float64(max(timed, briefLength)), 1)
	return time.Duration(float64(first.elapsed) * growth)
}

// allowance is how long any one of these benchmarks may take before it counts as hung. They have
// the machine for one part in so many.
func (p *Package) allowance(benchmarks []*Benchmark, length subject.Benchtime, parts int) time.Duration {
	// margin allows for a loaded machine, and for the runs by which go test finds b.N.
	const margin = 4
	expected := length.Duration
	for _, b := range benchmarks {
		expected = max(expected, b.expectedTime(length))
	}
	return p.Tree.Flags.Patience() + margin*expected*time.Duration(parts)
}
