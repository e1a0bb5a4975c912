// Package results reads and writes Go's benchmark format, and the result folders in
// which a run is kept. A folder holds the samples as a benchmark file, and beside it
// what that format has no place for: the command, the failures and the controls.
package results

import (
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
	// Config holds each distinct value of goos, goarch, cpu and RunKey.
	Config map[string][]string
	Units  benchfmt.UnitMetadataMap
	// Ended is true if go test's PASS or ok follows the last benchmark.
	Ended bool
	// Damage has an error for each of the first lines that could not be used.
	Damage []error
	Run    Run
}

// Benchmark is the samples of one name in one package.
type Benchmark struct {
	Package string
	Name    string // with "Benchmark" and any GOMAXPROCS suffix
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

// WithoutProcs returns a benchmark's name without a GOMAXPROCS suffix such as -8.
func WithoutProcs(name string) string {
	if _, parts := benchfmt.Name(name).Parts(); len(parts) > 0 && parts[len(parts)-1][0] == '-' {
		return name[:len(name)-len(parts[len(parts)-1])]
	}
	return name
}
