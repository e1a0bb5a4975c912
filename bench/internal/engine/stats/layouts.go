package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Layouts sets the rounds in the plain layout, which go test gives, against those in random ones.
type Layouts struct {
	// Plain and Random are the ratios in each kind of round. They are 0 unless there are both kinds.
	Plain, Random float64
	// Disagree is true if they differ by enough to matter, and by more than noise explains.
	Disagree bool
	// These are set while they may do so, and more plain rounds would tell. IsLikely is true if the plain
	// rounds so far agree with each other, and WantsPlain if it is the turn of another.
	IsLikely, WantsPlain bool
}

const (
	// leastGap is the smallest difference between layouts that is worth a word.
	leastGap = 0.02
	// enoughOfAKind is the fewest rounds whose median one disturbed round cannot move.
	enoughOfAKind = 3
	// mostPlain rounds show any gap that is three times their noise.
	mostPlain = 6
	// layoutAlpha is small, since every benchmark is tested after every round.
	layoutAlpha = 0.002
)

// splitByLayout sets the plain rounds against the others. If the layouts disagree, no one ratio
// is true. The interval then spans those of both kinds, and there is a difference only if both show it.
func (c *Comparison) splitByLayout(rounds []Round) {
	var plain, random []float64
	for _, r := range rounds {
		if r.IsPlain {
			plain = append(plain, r.logRatio())
		} else {
			random = append(random, r.logRatio())
		}
	}
	if c.degreesOfFreedom == 0 || len(plain) == 0 || len(random) == 0 {
		return
	}
	// Medians keep one disturbed round from passing for a layout.
	a, b := Summarise(plain).Center, Summarise(random).Center
	c.Layouts = Layouts{Plain: math.Exp(a), Random: math.Exp(b)}
	// A gap that is small beside the change leaves its verdict as it is.
	if math.Abs(a-b) <= max(leastGap, math.Abs(a)/2, math.Abs(b)/2) {
		return
	}
	p, noise := chanceOfGap(math.Abs(a-b), plain, random)
	if p > layoutAlpha {
		l := &c.Layouts
		l.IsLikely = p < 2*Alpha && len(plain) < mostPlain
		l.WantsPlain = len(plain) < len(random) && (len(plain) < enoughOfAKind || l.IsLikely)
		return
	}
	c.Layouts.Disagree = true
	c.Low, c.High, c.p, c.degreesOfFreedom = math.Exp(min(a, b)-2*noise), math.Exp(max(a, b)+2*noise), 1, 0
	if min(a, b) > leastGap || max(a, b) < -leastGap {
		c.p = 0
	}
}

// chanceOfGap tests the gap between the two kinds of round, and returns the noise of a plain one. Only
// those show the noise for sure, since random layouts may differ from each other too. If they do not,
// they add to that knowledge.
func chanceOfGap(gap float64, plain, random []float64) (p, noise float64) {
	n, m := float64(len(plain)), float64(len(random))
	if n < MinRounds || m < enoughOfAKind {
		return 1, 0
	}
	// The errors below are those of means, so the gap must be in the means too.
	gap = min(gap, math.Abs(stat.Mean(plain, nil)-stat.Mean(random, nil)))
	own, scale := stat.Variance(plain, nil), 1/n+1/m
	pooled := ((n-1)*own + (m-1)*stat.Variance(random, nil)) / (n + m - 2)
	return min(twoSided(gap, math.Sqrt(own*scale), n-1), twoSided(gap, math.Sqrt(pooled*scale), n+m-2)), math.Sqrt(own)
}
