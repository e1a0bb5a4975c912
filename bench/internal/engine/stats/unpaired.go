package stats

import (
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// unpairedTail is what each end of an interval leaves out. Each of the two tests is held
// to half of Alpha, to pay for the choice between them.
const unpairedTail = Alpha / 4

// compareUnpaired takes the better of two tests, with the interval that belongs to it.
// Ranks withstand outliers, but with few samples they can never reach the level that many
// comparisons call for, and Welch's t-test can.
func compareUnpaired(first, second []float64) Comparison {
	a, b := Summarise(first).Center, Summarise(second).Center
	c := Comparison{Ratio: 1, High: math.Inf(1), p: 1, rising: b > a}
	if a != b {
		c.Ratio = 1 + (b-a)/math.Abs(a)
	}
	if min(len(first), len(second)) < minUnpaired {
		return c
	}
	// The logarithms of times are nearer normal, and their differences are ratios.
	positive := slices.Min(first) > 0 && slices.Min(second) > 0
	if positive {
		first, second = logarithms(first), logarithms(second)
	}
	x, y := sample(first), sample(second)
	byRanks, byMeans := benchmath.AssumeNothing.Compare(x, y).P, benchmath.AssumeNormal.Compare(x, y).P
	if a != b {
		c.p = 2 * min(byRanks, byMeans)
	}
	if positive {
		low, high := meansInterval(first, second)
		if byRanks < byMeans {
			low, high = ranksInterval(x.Values, y.Values)
		}
		c.Low, c.High = min(math.Exp(low), c.Ratio), max(math.Exp(high), c.Ratio)
	}
	return c
}

// meansInterval is Welch's interval for the difference of two means.
func meansInterval(first, second []float64) (low, high float64) {
	n, m := float64(len(first)), float64(len(second))
	a, b := stat.Variance(first, nil)/n, stat.Variance(second, nil)/m
	difference, margin := stat.Mean(second, nil)-stat.Mean(first, nil), 0.0
	if degreesOfFreedom := (a + b) * (a + b) / (a*a/(n-1) + b*b/(m-1)); a+b > 0 {
		margin = student(degreesOfFreedom).Quantile(1-unpairedTail) * math.Sqrt(a+b)
	}
	return difference - margin, difference + margin
}

// ranksInterval is Hodges and Lehmann's interval for the shift between two sorted samples.
// It lists the differences of all pairs in order, and leaves off as many at each end as
// the rank test allows.
func ranksInterval(first, second []float64) (low, high float64) {
	n, m := float64(len(first)), float64(len(second))
	skipped := int(max(n*m/2+distuv.UnitNormal.Quantile(unpairedTail)*math.Sqrt(n*m*(n+m+1)/12)-0.5, 0))
	return nthDifference(first, second, skipped), -nthDifference(second, first, skipped)
}

// nthDifference finds by bisection the difference second[j]-first[i] that so many others
// precede. There may be too many to list.
func nthDifference(first, second []float64, preceding int) float64 {
	low, high := second[0]-first[len(first)-1], second[len(second)-1]-first[0]
	for range 40 {
		middle, atMost, j := (low+high)/2, 0, 0
		for _, x := range first {
			for j < len(second) && second[j]-x <= middle {
				j++
			}
			atMost += j
		}
		if atMost > preceding {
			high = middle
		} else {
			low = middle
		}
	}
	return low
}
