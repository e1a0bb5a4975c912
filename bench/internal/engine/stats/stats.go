// Package stats compares two series of samples, and says how sure the difference is.
//
// [Compare] gives a ratio with its interval. Many comparisons bring many chances of a
// false alarm, so verdicts come only from [Decide], which sees a whole family of them:
// all those of one report.
package stats

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// Alpha is the chance of any false verdict in one family of comparisons.
	Alpha = 0.05
	// MinSamples is the least number of samples, on each side, for a verdict.
	MinSamples = 4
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

// Words names the verdict, given the words for Lower and Higher.
func (v Verdict) Words(lower, higher string) string {
	return [...]string{"too few samples to decide", "within noise", lower, higher}[v]
}

// Comparison sets a second sample against a first.
type Comparison struct {
	// Ratio is second/first. Low and High bound it with 95% confidence, and are 0
	// and +Inf if there are too few samples.
	Ratio, Low, High float64
	// Verdict is TooFew or WithinNoise until Decide has seen the whole family.
	Verdict Verdict
	p       float64
	rising  bool
	// settled comparisons are between identical constants, and cannot be false alarms.
	settled bool
}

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
	var c Comparison
	rounds := min(len(first), len(second))
	if paired && slices.Min(first) > 0 && slices.Min(second) > 0 {
		c = comparePaired(first[:rounds], second[:rounds])
	} else {
		c = compareUnpaired(first, second)
	}
	if slices.Min(first) == slices.Max(second) && slices.Max(first) == slices.Min(second) {
		c.p, c.settled = 1, true
	}
	c.Verdict = WithinNoise
	if rounds < MinSamples {
		c.Verdict, c.Low, c.High = TooFew, 0, math.Inf(1)
	}
	return c
}

// comparePaired is a t-test on the rounds' log ratios. It trims a tenth at each end,
// so that one disturbed round in ten does not hide a difference (Tukey-McLaughlin).
func comparePaired(first, second []float64) Comparison {
	n := len(first)
	logs := make([]float64, n)
	for i := range logs {
		logs[i] = math.Log(second[i] / first[i])
	}
	slices.Sort(logs)
	trim := n / 10
	kept := logs[trim : n-trim]
	mean := stat.Mean(kept, nil)
	c := Comparison{Ratio: math.Exp(mean), p: 1, rising: mean > 0}
	if n < MinSamples {
		return c
	}
	for i := range trim {
		logs[i], logs[n-1-i] = kept[0], kept[len(kept)-1]
	}
	h := float64(len(kept))
	standardError := math.Sqrt(stat.Variance(logs, nil) * float64(n-1) / (h * (h - 1)))
	margin := student(h-1).Quantile(1-Alpha/2) * standardError
	c.Low, c.High, c.p = math.Exp(mean-margin), math.Exp(mean+margin), twoSided(mean, standardError, h-1)
	return c
}

// compareUnpaired takes the better of two tests, and doubles it to pay for the
// choice. Ranks withstand outliers, but with few samples they can never reach the
// level that many comparisons call for, and Welch's t-test can.
func compareUnpaired(first, second []float64) Comparison {
	a, b := Summarise(first), Summarise(second)
	c := Comparison{Ratio: 1, High: math.Inf(1), p: 1, rising: b.Center > a.Center}
	if a.Center != b.Center {
		c.Ratio = 1 + (b.Center-a.Center)/math.Abs(a.Center)
	}
	if a.Lo > 0 && b.Lo > 0 {
		c.Low, c.High = b.Lo/a.Hi, b.Hi/a.Lo
	}
	if min(len(first), len(second)) >= MinSamples && a.Center != b.Center {
		c.p = 2 * min(benchmath.AssumeNothing.Compare(sample(first), sample(second)).P, welch(first, second))
	}
	return c
}

// welch compares logarithms where it can, since times are nearer normal that way.
func welch(first, second []float64) float64 {
	// benchmath gives up on two constants, though nothing is more certain.
	if slices.Min(first) == slices.Max(first) && slices.Min(second) == slices.Max(second) {
		return 0
	}
	if slices.Min(first) > 0 && slices.Min(second) > 0 {
		first, second = logarithms(first), logarithms(second)
	}
	return benchmath.AssumeNormal.Compare(sample(first), sample(second)).P
}

func logarithms(values []float64) []float64 {
	logs := make([]float64, len(values))
	for i, v := range values {
		logs[i] = math.Log(v)
	}
	return logs
}

func student(freedom float64) distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: freedom} }

func twoSided(difference, standardError, freedom float64) float64 {
	t := math.Abs(difference) / standardError
	switch {
	case math.IsInf(t, 1):
		return 0
	case math.IsNaN(t + freedom):
		return 1
	}
	return 2 * student(freedom).Survival(t)
}

// Decide gives each comparison its verdict by Holm's method, so that the chance of
// any false one in the whole family is at most Alpha.
func Decide(family []*Comparison) {
	open := slices.DeleteFunc(slices.Clone(family), func(c *Comparison) bool { return c.Verdict == TooFew || c.settled })
	slices.SortFunc(open, func(a, b *Comparison) int { return cmp.Compare(a.p, b.p) })
	for i, c := range open {
		if c.p > Alpha/float64(len(open)-i) {
			return
		}
		c.Verdict = Lower
		if c.rising {
			c.Verdict = Higher
		}
	}
}

// Exponent returns the k for which times best fit a multiple of sizeᵏ.
func Exponent(sizes, times []float64) float64 {
	_, slope := stat.LinearRegression(logarithms(sizes), logarithms(times), nil, false)
	return slope
}
