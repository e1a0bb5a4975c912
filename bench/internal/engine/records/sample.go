package records

import (
	"strconv"
	"time"

	"golang.org/x/perf/benchfmt"
)

// Sample is one timing of one benchmark.
type Sample struct {
	Package, Name string
	// Round counts from 1, and IsPlain is as for a [Round]. Both are set when the sample is recorded.
	Round   int
	IsPlain bool
	// IsLate is true if it was to be timed together with its rivals, but much of it came after one of those.
	IsLate     bool
	Crossing   Crossing
	Iterations int
	Values     []benchfmt.Value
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

// Rounded keeps five significant digits of a time, which is far finer than its noise.
func Rounded(v float64) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', 4, 64), 64)
	return short
}
