package stats

import (
	"cmp"
	"math"
	"slices"
)

// Decide gives each comparison its verdict by Holm's method, so that the chance of
// any false one in the whole family is at most Alpha.
func Decide(family []*Comparison) {
	open := slices.DeleteFunc(slices.Clone(family), func(c *Comparison) bool { return c.Verdict == TooFew || c.identical })
	slices.SortFunc(open, func(a, b *Comparison) int { return cmp.Compare(a.p, b.p) })
	for i, c := range open {
		switch {
		case c.p > Alpha/float64(len(open)-i):
			return
		case c.HasInterval() && c.IncludesOne():
			// Test and interval can differ at the margin, and the more cautious one counts.
		case c.rising:
			c.Verdict = Higher
		default:
			c.Verdict = Lower
		}
	}
}

// DefaultThreshold is the difference, as a fraction, below which two things count as the
// same unless the user says otherwise.
const DefaultThreshold = 0.05

// Within reports whether the whole interval lies within a threshold of no change.
func (c Comparison) Within(threshold float64) bool {
	return c.HasInterval() && c.Low >= 1-threshold && c.High <= 1+threshold
}

// looks are the numbers of rounds after which sampling may stop. Each look is one more
// chance of a wrong answer, so there are few, and each is held to lookAlpha.
var looks = []int{6, 9, 13, 19, 28, 42, 63, 94}

const lookAlpha = 0.001

// IsLook reports whether sampling may stop after so many rounds.
func IsLook(rounds int) bool { return slices.Contains(looks, rounds) }

// Certain reports whether a difference is significant even if sampling stops because of it.
// family is how many comparisons there are, for the multiple-test correction.
func (c Comparison) Certain(family int) bool {
	return c.p <= min(lookAlpha, Alpha/float64(family*len(looks)))
}

// Strict returns a paired comparison with its 99.9% interval, and any other as it is.
func (c Comparison) Strict() Comparison {
	if c.degreesOfFreedom > 0 {
		margin := student(c.degreesOfFreedom).Quantile(1-lookAlpha/2) * c.standardError
		c.Low, c.High = c.Ratio/math.Exp(margin), c.Ratio*math.Exp(margin)
	}
	return c
}

// Settled reports whether sampling can stop: the 99.9% interval of a paired comparison lies
// wholly inside the threshold or wholly outside it, and is not near the edge of significance.
func (c Comparison) Settled(threshold float64, family int) bool {
	certain, strict := c.Certain(family), c.Strict()
	switch {
	case !IsLook(c.Samples):
		return false
	case c.degreesOfFreedom == 0:
		// Some samples are 0, so there is no interval to go by.
		return c.identical || certain
	case strict.Within(threshold):
		return certain || c.p > Alpha
	}
	return certain && (strict.Low > 1+threshold || strict.High < 1-threshold)
}
