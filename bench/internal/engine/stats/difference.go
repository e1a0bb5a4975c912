package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Difference is by how much one series exceeds another. Unlike a ratio, it suits values that may be 0.
type Difference struct {
	// Low and High bound Mean with 95% confidence.
	Mean, Low, High float64
	// P is the chance of one as large, if there were none.
	P float64
}

// Subtract is a t-test on paired values, of which there must be two or more. A few may be alike by
// chance, so the variance of their differences is taken to be no less than is known to be in them.
func Subtract(second, first []float64, leastVariance float64) Difference {
	differences := make([]float64, len(first))
	for i := range first {
		differences[i] = second[i] - first[i]
	}
	mean, variance := stat.MeanVariance(differences, nil)
	count := float64(len(differences))
	standardError, t := math.Sqrt(max(variance, leastVariance, 0)/count), student(count-1)
	margin := t.Quantile(1-Alpha/2) * standardError
	return Difference{mean, mean - margin, mean + margin, twoSided(mean, standardError, count-1)}
}
