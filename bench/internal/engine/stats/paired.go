package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// comparePaired is a t-test on the rounds' log ratios. It trims a tenth at each end,
// so that one disturbed round in ten does not hide a difference (Tukey-McLaughlin).
func comparePaired(first, second []float64) Comparison {
	n := len(first)
	logs := logRatios(first, second)
	slices.Sort(logs)
	trim := n / 10
	kept := logs[trim : n-trim]
	mean := stat.Mean(kept, nil)
	c := Comparison{Ratio: math.Exp(mean), p: 1, rising: mean > 0}
	if n < MinRounds {
		return c
	}
	for i := range trim {
		logs[i], logs[n-1-i] = kept[0], kept[len(kept)-1]
	}
	h := float64(len(kept))
	c.setError(math.Sqrt(max(stat.Variance(logs, nil), 0)*float64(n-1)/(h*(h-1))), h-1)
	return c
}

func logRatios(first, second []float64) []float64 {
	logs := make([]float64, len(first))
	for i := range logs {
		logs[i] = math.Log(second[i] / first[i])
	}
	return logs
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
