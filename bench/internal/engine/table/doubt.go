package table

import (
	"math"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
)

// DoubtMargin is how far beyond its threshold an interval may reach, for a gate to pass it.
const DoubtMargin = 0.10

// Loss returns the change as a fraction that is above 0 in the bad direction. A rise counts
// as that where it is not known.
func (m *Measure) Loss() float64 {
	if m.better > 0 {
		return 1 - m.Change.Ratio
	}
	return m.Change.Ratio - 1
}

// RatioOf returns the ratio that would be such a loss.
func (m *Measure) RatioOf(loss float64) float64 {
	if m.better > 0 {
		return 1 - loss
	}
	return 1 + loss
}

// WorstLoss returns the largest loss that the interval does not rule out, or +Inf if there is none.
func (m *Measure) WorstLoss() float64 {
	if m.better > 0 && m.Change.HasInterval() {
		return 1 - m.Change.Low
	}
	return m.Change.High - 1
}

// leastLoss is the other end of that interval.
func (m *Measure) leastLoss() float64 {
	switch {
	case !m.Change.HasInterval():
		return m.Loss()
	case m.better > 0:
		return 1 - m.Change.High
	}
	return m.Change.Low - 1
}

// rounding keeps a change of exactly a threshold from exceeding it.
const rounding = 1e-9

// LooksWorse reports whether the loss exceeds a threshold, whether or not that is significant.
func (m *Measure) LooksWorse(threshold float64) bool {
	return m.Gated() && !m.blurred && m.Loss() > threshold+rounding
}

// grains are the differences that are too small to doubt: go test rounds its counts down, and 8
// bytes are Go's smallest size class. Shared out over a varying b.N, a set-up makes such noise.
// The heap grows in steps of 4 MiB, and a start-up varies by a millisecond.
var grains = map[string]float64{
	records.UnitAllocs: 1, records.UnitBytes: 8, records.UnitStatements: 0.5, records.UnitPeakBytes: 4 << 20, records.UnitInit: 0.001,
}

// couldExceed reports whether the samples leave room for a loss beyond a limit.
func (m *Measure) couldExceed(limit float64) bool {
	switch grain, coarse := grains[m.Unit]; {
	case m.Change.Verdict == stats.TooFew:
		return true
	case IsCost(m.Unit) && m.blurred, m.Change.Significant() && m.Loss() < 0, m.WorstLoss() <= limit+rounding:
		return false
	case coarse && !IsCost(m.Unit) || !m.Change.HasInterval():
		// Near 0 a ratio says little, so the medians' own intervals decide.
		more, less := m, m.Base
		if m.better > 0 {
			more, less = less, more
		}
		return min(more.Hi, slices.Max(more.Values))-max(less.Lo, slices.Min(less.Values)) > grain
	}
	return true
}

// largestSlowdown returns the measure whose interval reaches furthest: a time, if there is one.
func largestSlowdown(measures []*Measure) (largest *Measure) {
	for _, m := range measures {
		switch isTime := m.Unit == records.UnitTime; {
		case math.IsInf(m.WorstLoss(), 0):
		case largest == nil, isTime && largest.Unit != records.UnitTime:
			largest = m
		case isTime == (largest.Unit == records.UnitTime) && m.WorstLoss() > largest.WorstLoss():
			largest = m
		}
	}
	return largest
}
