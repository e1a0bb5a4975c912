package results

import (
	"io"
	"strings"

	"golang.org/x/perf/benchfmt"
)

// Sample is one timing of one benchmark.
type Sample struct {
	Package, Name string
	Iterations    int
	Values        []benchfmt.Value
}

// Nanoseconds returns the sample's ns/op, or 0 if it has none.
func (s Sample) Nanoseconds() float64 {
	for _, v := range s.Values {
		if v.Unit == "ns/op" {
			return v.Value
		}
	}
	return 0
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
