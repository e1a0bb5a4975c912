// Package records reads and writes Go's benchmark format, and the result folders in
// which a run is kept. A folder holds the samples as a benchmark file, with marks for their
// rounds and for the failures. Beside it lies what else is known: the command, the methods
// and the controls.
package records

import (
	"maps"
	"regexp"
	"slices"

	"golang.org/x/perf/benchfmt"
)

// Units, as benchfmt tidies them.
const (
	UnitTime   = "sec/op"
	UnitBytes  = "B/op"
	UnitAllocs = "allocs/op"
	UnitRate   = "B/s"
	UnitPeak   = "peak-RSS-bytes"
	// UnitStatements is counted by gridlab, and not reported by a benchmark.
	UnitStatements = "stmts/op"
	// UnitPeakBytes and UnitInit are measured by gridlab too: a benchmark's peak memory, and a package's start-up.
	UnitPeakBytes = "peak-bytes"
	UnitInit      = "init-sec"
)

// StartUp is the name under which a package's UnitInit is stored. No function can have it.
const StartUp = "Benchmark(start-up)"

// RunKey is the configuration key whose value identifies a run. Samples under the same
// value were taken in rounds.
const RunKey = "gridlab-run"

// File is the samples of one benchmark file, and what is known of the run that took them.
type File struct {
	Name       string
	Benchmarks []*Benchmark // in order of first appearance
	// Crossed has the benchmarks with a [Crossing].
	Crossed []*Benchmark
	// Config holds the distinct values of each configuration key.
	Config map[string][]string
	// Varying are the keys that must be shown to tell its benchmarks apart.
	Varying []string
	Units   benchfmt.UnitMetadataMap
	// Ended is true if go test's PASS or ok follows the last benchmark.
	Ended bool
	// Damage has an error for each of the first lines that could not be used.
	Damage []error
	Run    Run

	marks marks
}

// Benchmark is the samples of one name in one package, under one configuration.
type Benchmark struct {
	Package  string
	Name     string // with "Benchmark" and any GOMAXPROCS suffix
	Config   Config
	Crossing Crossing
	Units    []string
	Samples  map[string]Series
	// Confirmed is true if the file says that only these later samples count.
	Confirmed bool
}

// Series is the samples of a benchmark in one unit.
type Series struct {
	Values []float64
	// Rounds has the round of each value that came from a run.
	Rounds []Round
	// Late has the rounds in which the [Sample] was late.
	Late map[Round]bool
}

// Round identifies a round among those of all runs.
type Round struct {
	Run    string
	Number int
	// IsPlain is true if its binaries had the layout that go test gives, and not a random one.
	IsPlain bool
}

// Pair returns the values of two series, and whether they are paired. They are if all come
// from the same runs, and then only the rounds that both have are returned.
func Pair(a, b Series) (first, second []float64, paired bool) {
	runs, places := [2]map[string]bool{{}, {}}, map[Round]int{}
	for i, round := range b.Rounds {
		runs[1][round.Run], places[round] = true, i
	}
	for i, round := range a.Rounds {
		runs[0][round.Run] = true
		if place, shared := places[round]; shared {
			first, second = append(first, a.Values[i]), append(second, b.Values[place])
		}
	}
	if len(first) == 0 || len(a.Rounds) < len(a.Values) || len(b.Rounds) < len(b.Values) || !maps.Equal(runs[0], runs[1]) {
		return a.Values, b.Values, false
	}
	return first, second, true
}

// SharedRounds returns the rounds of the values that [Pair] gives for two paired series.
func SharedRounds(a, b Series) []Round {
	inB := map[Round]bool{}
	for _, round := range b.Rounds {
		inB[round] = true
	}
	return slices.DeleteFunc(slices.Clone(a.Rounds), func(round Round) bool { return !inB[round] })
}

// RunID returns the identity of the one run that the file holds, or "".
func (f *File) RunID() string {
	if ids := f.Config[RunKey]; len(ids) == 1 {
		return ids[0]
	}
	return ""
}

// Paired reports whether the samples were taken in rounds.
func (f *File) Paired() bool {
	return len(f.Config[RunKey]) > 0 && !slices.Contains(f.Config[RunKey], "")
}

// SharesRuns reports whether two files hold the same runs, and nothing else.
func (f *File) SharesRuns(other *File) bool {
	return f.Paired() && slices.Equal(slices.Sorted(slices.Values(f.Config[RunKey])), slices.Sorted(slices.Values(other.Config[RunKey])))
}

// Keep drops the benchmarks whose names do not match, and what the run says of them.
func (f *File) Keep(names *regexp.Regexp) {
	isOther := func(b *Benchmark) bool { return !names.MatchString(b.Name) }
	f.Benchmarks, f.Crossed = slices.DeleteFunc(f.Benchmarks, isOther), slices.DeleteFunc(f.Crossed, isOther)
	f.Run.Outcomes = slices.DeleteFunc(f.Run.Outcomes, func(o Outcome) bool { return !names.MatchString(o.Benchmark) })
	f.Run.Methods = slices.DeleteFunc(f.Run.Methods, func(m *Method) bool { return !names.MatchString(m.Benchmark) })
	f.Run.Warnings = slices.DeleteFunc(f.Run.Warnings, func(w Warning) bool { return !names.MatchString(w.Name) })
	f.Run.Unmatched = slices.DeleteFunc(f.Run.Unmatched, func(n Name) bool { return !names.MatchString(n.Benchmark) })
}

// WithoutProcs returns a benchmark's name without a GOMAXPROCS suffix such as -8.
func WithoutProcs(name string) string {
	if _, parts := benchfmt.Name(name).Parts(); len(parts) > 0 && parts[len(parts)-1][0] == '-' {
		return name[:len(name)-len(parts[len(parts)-1])]
	}
	return name
}
