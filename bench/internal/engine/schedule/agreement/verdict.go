package agreement

import (
	"math"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
)

// Claim is what the samples of a shortcut say of their times. [Shortcut.Gap] allows a noisy
// benchmark a wide gap, in which an error of the shortcut could turn its verdict. So a claim
// also needs witnesses until they make that error unlikely.
type Claim struct {
	shortcut Shortcut
	// times sets each of the benchmarks against the first.
	times []*stats.Comparison
}

// Enough is the support that confirms a claim. It stands for odds of 4 to 1.
const Enough = 2 * math.Ln2

// Claims gives the verdicts that a report would give on all of these samples.
func Claims(shortcuts []Shortcut) (claims []Claim) {
	var family []*stats.Comparison
	for _, s := range shortcuts {
		c := Claim{shortcut: s}
		for _, samples := range s.Samples[1:] {
			c.times = append(c.times, new(stats.Compare(records.Values(s.Samples[0], times.unit), records.Values(samples, times.unit), true)))
		}
		claims, family = append(claims, c), append(family, c.times...)
	}
	stats.Decide(family)
	return claims
}

// Support returns the logarithm of the odds that witnesses give to the samples' ratios, against
// the likeliest ratio that would turn a verdict. It is +Inf if there is no verdict to turn.
func (c Claim) Support(witnesses ...Witness) float64 {
	const (
		// One round may be disturbed, so it counts for no more than this.
		most       = 2 * Enough
		leastNoise = 0.005
	)
	support := math.Inf(1)
	for i, comparison := range c.times {
		first, levels := times.logs(c.shortcut.Samples[0]), times.logs(c.shortcut.Samples[i+1])
		claimed := math.Log(comparison.Ratio)
		for _, other := range contradictions(comparison) {
			var sum float64
			for _, w := range witnesses {
				seen := times.log(w.Samples[i+1]) - times.log(w.Samples[0])
				deviation := max(w.noise(levels, first), leastNoise)
				if w.Short {
					deviation = max(deviation, c.shortcut.oneRun()*noise(differences(levels, first)))
				}
				odds := (claimed - other) * (seen - (claimed+other)/2) / (deviation * deviation)
				sum += min(max(odds, -most), most)
			}
			support = min(support, sum)
		}
	}
	return support
}

// Witnesses returns how many it takes to tell each change that the samples found from none.
func (c Claim) Witnesses() (count int) {
	for i, comparison := range c.times {
		if slices.Contains(contradictions(comparison), 0) {
			spread := deviations * noise(differences(times.logs(c.shortcut.Samples[i+1]), times.logs(c.shortcut.Samples[0])))
			count = max(count, int(math.Ceil(math.Pow(spread/math.Log(comparison.Ratio), 2))))
		}
	}
	return count
}

// contradictions lists the logarithms of ratios that would make a verdict wrong: no change
// where one was found, and a clear one where it was ruled out.
func contradictions(c *stats.Comparison) (ratios []float64) {
	if c.Significant() && math.Abs(math.Log(c.Ratio)) > closeGap {
		ratios = append(ratios, 0)
	}
	if c.Within(stats.DefaultThreshold) {
		ratios = append(ratios, 2*stats.DefaultThreshold, -2*stats.DefaultThreshold)
	}
	return ratios
}
