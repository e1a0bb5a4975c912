// Package results reads and writes Go benchmark files and the folders that hold them.
package results

import (
	"io"
	"strings"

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

// File is the samples of one benchmark file.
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

// WithoutProcs returns a benchmark's name without a GOMAXPROCS suffix such as -8.
func WithoutProcs(name string) string {
	if rest := strings.TrimRight(name, "0123456789"); rest != name && strings.HasSuffix(rest, "-") {
		return strings.TrimSuffix(rest, "-")
	}
	return name
}

// Sample is one timing of one benchmark.
type Sample struct {
	Package, Name string
	Iterations    int
	Values        []benchfmt.Value
}

// sampleWriter writes samples under a run's configuration.
type sampleWriter struct {
	out *benchfmt.Writer
	run *Run
}

func newSampleWriter(w io.Writer, run *Run) sampleWriter {
	return sampleWriter{benchfmt.NewWriter(w), run}
}

func (w sampleWriter) write(s Sample) error {
	result := benchfmt.Result{Name: benchfmt.Name(strings.TrimPrefix(s.Name, "Benchmark")), Iters: s.Iterations, Values: s.Values}
	m := w.run.Machine
	for _, pair := range [][2]string{{"goos", m.OS}, {"goarch", m.Arch}, {"cpu", m.CPU}, {RunKey, w.run.ID}, {"pkg", s.Package}} {
		if pair[1] != "" {
			result.Config = append(result.Config, benchfmt.Config{Key: pair[0], Value: []byte(pair[1]), File: true})
		}
	}
	return w.out.Write(&result)
}
