package records

import (
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"
)

// Sample is one timing of one benchmark.
type Sample struct {
	Package, Name string
	Iterations    int
	Values        []benchfmt.Value
}

// Nanoseconds returns the sample's ns/op, or 0 if it has none.
func (s Sample) Nanoseconds() float64 { return s.Value("ns/op") }

// Timed returns how long its iterations took together, or a year if that is less.
func (s Sample) Timed() time.Duration {
	const year = 365 * 24 * time.Hour
	return time.Duration(min(s.Nanoseconds()*float64(s.Iterations), float64(year)))
}

// Value returns the sample's value in a unit, or 0 if it has none.
func (s Sample) Value(unit string) float64 {
	for _, v := range s.Values {
		if v.Unit == unit {
			return v.Value
		}
	}
	return 0
}

// Values returns the value of each sample in a unit.
func Values(samples []Sample, unit string) []float64 {
	values := make([]float64, len(samples))
	for i, s := range samples {
		values[i] = s.Value(unit)
	}
	return values
}

// Mean joins samples of one benchmark into one, in which each counts alike.
func Mean(samples []Sample) Sample {
	mean := samples[0]
	for _, s := range samples[1:] {
		mean.Iterations += min(s.Iterations, math.MaxInt-mean.Iterations)
	}
	mean.Values = slices.Clone(mean.Values)
	for i, first := range mean.Values {
		var sum, count float64
		for _, s := range samples {
			if at := slices.IndexFunc(s.Values, func(v benchfmt.Value) bool { return v.Unit == first.Unit }); at >= 0 {
				sum, count = sum+s.Values[at].Value, count+1
			}
		}
		switch {
		case first.Unit == UnitBytes || first.Unit == UnitAllocs:
			mean.Values[i].Value = math.Floor(sum / count) // as go test does
		case sum != count*first.Value:
			mean.Values[i].Value = Rounded(sum / count)
		}
	}
	return mean
}

// Rounded keeps five significant digits of a time, which is far finer than its noise.
func Rounded(v float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', 4, 64), 64)
	return short
}

// sampleWriter writes samples under a run's configuration.
type sampleWriter struct {
	out *benchfmt.Writer
	run *Run
}

func newSampleWriter(w io.Writer, run *Run) sampleWriter {
	return sampleWriter{benchfmt.NewWriter(w), run}
}

func (w sampleWriter) declare(units []*benchfmt.UnitMetadata) error {
	for _, unit := range units {
		if err := w.out.Write(unit); err != nil {
			return err
		}
	}
	return nil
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
