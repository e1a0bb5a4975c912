package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// mostBorrowed bounds the degrees of freedom that a comparison takes from others. With more, one
// noisy benchmark among quiet ones would get false verdicts whenever its few rounds agreed by chance.
const mostBorrowed = 4

// Moderate shrinks the variance of each paired comparison toward that of them all, which should have
// similar noise. A few rounds then give a useful interval. The more their variances differ, the less
// each is shrunk. This is the moderated t-test of limma.
func Moderate(alike []*Comparison) {
	alike = slices.DeleteFunc(slices.Clone(alike), func(c *Comparison) bool { return c.degreesOfFreedom == 0 })
	prior, weight, total := fitPrior(alike)
	for _, c := range alike {
		own := c.degreesOfFreedom
		if borrowed := min(weight, total-own, mostBorrowed); borrowed > 0 {
			// One that is far noisier than the others is not like them, and borrows less.
			borrowed *= min(distuv.F{D1: own, D2: weight}.Survival(c.roundVariance()/prior)/Alpha, 1)
			variance := (borrowed*prior + own*c.roundVariance()) / (borrowed + own)
			c.setError(math.Sqrt(variance/c.weight), borrowed+own)
		}
	}
}

// roundVariance is that of the logarithm of a usual round's ratio.
func (c Comparison) roundVariance() float64 {
	return c.standardError * c.standardError * c.weight
}

// fitPrior returns the typical variance of a round, and how many degrees of freedom that knowledge is
// worth. total is how many the comparisons have themselves. It matches the moments of the variances' logarithms.
func fitPrior(alike []*Comparison) (variance, weight, total float64) {
	trigamma := func(x float64) float64 { return mathext.Zeta(2, x) }
	// bias is by how much the logarithm of a variance with so many degrees of freedom errs on average.
	bias := func(degrees float64) float64 { return mathext.Digamma(degrees/2) - math.Log(degrees/2) }
	var logs, chance []float64
	for _, c := range alike {
		if c.standardError > 0 {
			logs = append(logs, math.Log(c.roundVariance())-bias(c.degreesOfFreedom))
			chance = append(chance, trigamma(c.degreesOfFreedom/2))
			total += c.degreesOfFreedom
		}
	}
	if len(logs) < 2 {
		return 0, 0, 0
	}
	mean, spread := stat.MeanVariance(logs, nil)
	// The weight is the largest, in steps of a tenth, that accounts for the spread that chance does not.
	const step, least = 0.9, 0.1
	weight = total
	for weight > least && trigamma(weight/2) < spread-stat.Mean(chance, nil) {
		weight *= step
	}
	return math.Exp(mean + bias(weight)), weight, total
}
