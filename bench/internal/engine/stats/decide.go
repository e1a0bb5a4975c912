package stats

import (
	"cmp"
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

// Sampling may stop after any round, and each look is one more chance of a wrong answer. So it
// stops only on more evidence than a verdict needs.
const (
	// certainAlpha is the level of one look at a difference, and strictAlpha that of one at an interval.
	certainAlpha, strictAlpha = 0.001, 0.01
	// looks is about how many independent chances the rounds of a run are worth.
	looks = 4
)

// Certain reports whether a difference is significant even if sampling stops because of it.
// family is how many comparisons there are, for the multiple-test correction.
func (c Comparison) Certain(family int) bool {
	return c.Verdict != TooFew && c.p <= min(certainAlpha, Alpha/float64(family*looks))
}

// Strict returns the comparison with an interval that still holds if sampling stops because of it.
func (c Comparison) Strict() Comparison {
	if c.degreesOfFreedom > 0 {
		c.Low, c.High = c.interval(strictAlpha)
	}
	return c
}

// Settled reports whether more rounds could hardly change the verdict. Either the difference is
// certain and on one side of the threshold, or there is no sign of any and no room for one beyond it.
func (c Comparison) Settled(threshold float64, family int) bool {
	switch {
	case c.Verdict == TooFew:
		return false
	case c.identical || c.Layouts.Disagree:
		return true
	case c.Certain(family):
		return !c.HasInterval() || c.Within(threshold) || c.Low > 1+threshold || c.High < 1-threshold
	}
	return c.p > Alpha && c.Strict().Within(threshold)
}
