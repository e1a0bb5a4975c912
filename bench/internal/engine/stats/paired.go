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
	c.standardError, c.degreesOfFreedom = math.Sqrt(max(stat.Variance(logs, nil), 0)*float64(n-1)/(h*(h-1))), h-1
	margin := student(c.degreesOfFreedom).Quantile(1-Alpha/2) * c.standardError
	c.Low, c.High = math.Exp(mean-margin), math.Exp(mean+margin)
	switch t := math.Abs(mean) / c.standardError; {
	case math.IsInf(t, 1):
		c.p = 0
	case !math.IsNaN(t):
		c.p = 2 * student(c.degreesOfFreedom).Survival(t)
	}
	return c
}
