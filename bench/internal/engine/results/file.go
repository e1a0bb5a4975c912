// Package results reads and writes Go's benchmark format, and the result folders in
// which a run is kept. A folder holds the samples as a benchmark file, and beside it
// what that format has no place for: the command, the failures and the controls.
package results

import (
	"regexp"
	"slices"

	"golang.org/x/perf/benchfmt"
)

// Units, as benchfmt tidies them.
const (
	UnitTime   = "sec/op"
	UnitBytes  = "B/op"
	UnitAllocs = "allocs/op"
	UnitPeak   = "peak-RSS-bytes"
)

// RunKey is the configuration key whose value identifies a run. Samples under the
// same value were taken in rounds: the i-th of each benchmark in round i.
const RunKey = "gridlab-run"

// File is the samples of one benchmark file, and what is known of the run that took them.
type File struct {
	Name       string
	Benchmarks []*Benchmark // in order of first appearance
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
}

// Benchmark is the samples of one name in one package, under one configuration.
type Benchmark struct {
	Package string
	Name    string // with "Benchmark" and any GOMAXPROCS suffix
	Config  Config
	Units   []string
	Samples map[string][]float64
}

// RunID returns the identity of the one run that the file holds, or "".
func (f *File) RunID() string {
	if ids := f.Config[RunKey]; len(ids) == 1 {
		return ids[0]
	}
	return ""
}

// Paired reports whether the samples were taken in rounds.
func (f *File) Paired() bool { return f.RunID() != "" }

// Keep drops the benchmarks whose names do not match, and what the run says of them.
func (f *File) Keep(names *regexp.Regexp) {
	f.Benchmarks = slices.DeleteFunc(f.Benchmarks, func(b *Benchmark) bool { return !names.MatchString(b.Name) })
	f.Run.Outcomes = slices.DeleteFunc(f.Run.Outcomes, func(o Outcome) bool { return !names.MatchString(o.Benchmark) })
	f.Run.Methods = slices.DeleteFunc(f.Run.Methods, func(m *Method) bool { return !names.MatchString(m.Benchmark) })
	f.Run.Unmatched = slices.DeleteFunc(f.Run.Unmatched, func(n Name) bool { return !names.MatchString(n.Benchmark) })
}

// WithoutProcs returns a benchmark's name without a GOMAXPROCS suffix such as -8.
func WithoutProcs(name string) string {
	if _, parts := benchfmt.Name(name).Parts(); len(parts) > 0 && parts[len(parts)-1][0] == '-' {
		return name[:len(name)-len(parts[len(parts)-1])]
	}
	return name
}
