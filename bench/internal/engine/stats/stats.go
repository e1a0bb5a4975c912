// Package stats compares two series of samples, and says how sure the difference is.
//
// [Compare] gives a ratio with its interval. Many comparisons bring many chances of a
// false alarm, so verdicts come only from [Decide], which sees a whole family of them:
// all those of one report.
package stats

import (
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// Alpha is the chance of any false verdict in one family of comparisons.
	Alpha = 0.05
	// MinRounds is the least number of paired samples that show their own noise.
	MinRounds = 2
	// minUnpaired is the least number on each side with which a rank test can reach Alpha.
	minUnpaired = 4
)

// Verdict is what a comparison shows.
type Verdict int

// The verdicts. Higher and Lower say where the second sample lies.
const (
	TooFew Verdict = iota
	WithinNoise
	Lower
	Higher
)

// Comparison sets a second sample against a first.
type Comparison struct {
	// Ratio is second/first. Low and High bound it with 95% confidence, and are 0
	// and +Inf if there are too few samples, or some that are not positive.
	Ratio, Low, High float64
	// Verdict is TooFew or WithinNoise until Decide has seen the whole family.
	Verdict Verdict
	// Samples is how many the smaller side has.
	Samples int
	// Layouts is set by [CompareRounds].
	Layouts Layouts
	p       float64
	rising  bool
	// identical is true of two equal constants, which cannot give a false alarm.
	identical bool
	// These belong to the logarithm of a paired ratio, and are otherwise 0.
	standardError, degreesOfFreedom float64
	// weight is that of all its rounds together.
	weight float64
}

// HasInterval reports whether Low and High say anything.
func (c Comparison) HasInterval() bool { return !math.IsInf(c.High, 0) }

// Significant reports whether the verdict is that there is a difference.
func (c Comparison) Significant() bool { return c.Verdict == Lower || c.Verdict == Higher }

// IncludesOne reports whether the interval allows for no change at all.
func (c Comparison) IncludesOne() bool { return c.Low <= 1 && 1 <= c.High }

// Summarise returns the median and its 95% interval, as benchstat does.
func Summarise(values []float64) benchmath.Summary {
	return benchmath.AssumeNothing.Summary(sample(values), 1-Alpha)
}

// sample copies the values, since sorting them in place would undo their pairing.
func sample(values []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
}

// Compare compares two samples that are not empty. If paired, value i of each was
// taken in round i, and rounds that only one of them has are left out.
func Compare(first, second []float64, paired bool) Comparison {
	var rounds []Round
	for i := 0; paired && i < min(len(first), len(second)); i++ {
		rounds = append(rounds, Round{First: first[i], Second: second[i]})
	}
	return compare(first, second, rounds)
}

// CompareRounds compares paired times, which also depend on how each round was taken.
func CompareRounds(rounds []Round) Comparison {
	var first, second []float64
	for _, r := range rounds {
		first = append(first, r.First)
		second = append(second, r.Second)
	}
	c := compare(first, second, rounds)
	c.splitByLayout(rounds)
	return c
}

// compare is given the rounds too if the samples are paired.
func compare(first, second []float64, rounds []Round) Comparison {
	var c Comparison
	paired := len(rounds) > 0
	if paired && slices.Min(first) > 0 && slices.Min(second) > 0 {
		c = comparePaired(rounds)
	} else {
		c = compareUnpaired(first, second)
	}
	if IsConstant(first) && IsConstant(second) {
		c.p, c.identical = 0, first[0] == second[0]
	}
	if c.identical {
		c.p, c.Low, c.High, c.degreesOfFreedom = 1, 1, 1, 0
	}
	c.Verdict, c.Samples = WithinNoise, min(len(first), len(second))
	if c.Samples < MinRounds || !paired && c.Samples < minUnpaired {
		c.Verdict, c.Low, c.High = TooFew, 0, math.Inf(1)
	}
	return c
}

// IsConstant reports whether all the values, of which there must be some, are equal.
func IsConstant(values []float64) bool { return slices.Min(values) == slices.Max(values) }

// CountNoise is how far counts of statements differ by chance, since the process does not start or end in just one way.
const CountNoise = 0.002

// Repeats reports whether some counts agree well within that.
func Repeats(counts []float64) bool { return slices.Max(counts) <= slices.Min(counts)*(1+CountNoise/2) }

// Sure returns a comparison of values that repeat, so that any difference which its interval shows is significant.
func (c Comparison) Sure() Comparison {
	c.p = 0
	return c
}

// CompareExact compares two samples of a unit without noise, for which one value each is enough.
func CompareExact(first, second []float64) Comparison {
	c := compareUnpaired(first[:1], second[:1])
	c.Low, c.High, c.Verdict, c.Samples = c.Ratio, c.Ratio, WithinNoise, min(len(first), len(second))
	c.p, c.identical = 0, first[0] == second[0]
	return c
}

// Blurred returns a comparison of values that are too coarse to show its difference.
// It is never significant, and its interval allows for no change.
func (c Comparison) Blurred() Comparison {
	c.Low, c.High, c.p, c.degreesOfFreedom = min(c.Low, 1), max(c.High, 1), 1, 0
	return c
}

func logarithms(values []float64) []float64 {
	logs := make([]float64, len(values))
	for i, v := range values {
		logs[i] = math.Log(v)
	}
	return logs
}

func student(degreesOfFreedom float64) distuv.StudentsT {
	return distuv.StudentsT{Sigma: 1, Nu: degreesOfFreedom}
}

// Exponent returns the k for which times best fit a multiple of sizeᵏ.
func Exponent(sizes, times []float64) float64 {
	_, slope := stat.LinearRegression(logarithms(sizes), logarithms(times), nil, false)
	return slope
}
