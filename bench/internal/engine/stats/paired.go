package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// A Round is one value of each side.
type Round struct {
	First, Second float64
	// IsPlain is true if the binaries had the layout that go test gives.
	IsPlain bool
	// IsApart is true if the sides were to be timed together, but one was timed mostly after the other.
	IsApart bool
}

func (r Round) logRatio() float64 { return math.Log(r.Second / r.First) }

// weight is the inverse of the round's variance, beside that of a usual one.
func (r Round) weight() float64 {
	// Sides that are timed apart meet different loads. This lies between a shared machine, where their variance
	// was several times the usual one, and a steady one, where it makes no difference.
	const apart = 0.25
	if r.IsApart {
		return apart
	}
	return 1
}

// weighed returns the logarithms of some rounds' ratios, and their weights.
func weighed(rounds []Round) (logs, weights []float64) {
	for _, r := range rounds {
		logs = append(logs, r.logRatio())
		weights = append(weights, r.weight())
	}
	return logs, weights
}

// comparePaired is a weighted t-test on the rounds' log ratios. It trims a tenth at each end,
// so that one disturbed round in ten does not hide a difference (Tukey-McLaughlin).
func comparePaired(rounds []Round) Comparison {
	n, trim := len(rounds), len(rounds)/10
	rounds = slices.SortedFunc(slices.Values(rounds), func(a, b Round) int { return cmp.Compare(a.logRatio(), b.logRatio()) })
	kept := rounds[trim : n-trim]
	mean := stat.Mean(weighed(kept))
	c := Comparison{Ratio: math.Exp(mean), p: 1, rising: mean > 0, weight: totalWeight(rounds)}
	if n < MinRounds {
		return c
	}
	for i := range trim {
		rounds[i], rounds[n-1-i] = kept[0], kept[len(kept)-1]
	}
	logs, weights := weighed(rounds)
	squares, degreesOfFreedom := max(stat.PopVariance(logs, weights), 0)*totalWeight(rounds), float64(len(kept)-1)
	c.setError(math.Sqrt(squares/degreesOfFreedom/totalWeight(kept)), degreesOfFreedom)
	return c
}

func totalWeight(rounds []Round) (sum float64) {
	for _, r := range rounds {
		sum += r.weight()
	}
	return sum
}

// setError gives a ratio the interval and the p-value that follow from the error of its logarithm.
func (c *Comparison) setError(standardError, degreesOfFreedom float64) {
	c.standardError, c.degreesOfFreedom = standardError, degreesOfFreedom
	c.Low, c.High = c.interval(Alpha)
	c.p = twoSided(math.Log(c.Ratio), standardError, degreesOfFreedom)
}

// interval returns the one that misses the true ratio with the chance alpha.
func (c Comparison) interval(alpha float64) (low, high float64) {
	margin := math.Exp(student(c.degreesOfFreedom).Quantile(1-alpha/2) * c.standardError)
	return c.Ratio / margin, c.Ratio * margin
}

// twoSided returns the chance of a difference as large, if there were none.
func twoSided(difference, standardError, degreesOfFreedom float64) float64 {
	switch {
	case difference == 0:
		return 1
	case standardError == 0:
		return 0
	}
	return 2 * student(degreesOfFreedom).Survival(math.Abs(difference)/standardError)
}
