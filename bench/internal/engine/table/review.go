package table

import (
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
)

// A Doubt says how much a benchmark needs more rounds.
type Doubt int

// The doubts, the least first.
const (
	// Settled means that more rounds could hardly change its verdicts.
	Settled Doubt = iota
	// Open means that they could.
	Open
	// Suspect means that they could also change what the gate makes of it, or that a few are sure to settle it.
	Suspect
)

// A Review is what a table that is still being filled says of its next round.
type Review struct {
	Doubts map[records.Name]Doubt
	// WantsPlain is true if that should have the plain layout, to settle a dispute between layouts.
	WantsPlain bool
	// HasFailed is true if the gate has surely failed, so that no round is needed.
	HasFailed bool
}

// suspectMargin is how far beyond its threshold an interval may reach before a gate wants more rounds.
const suspectMargin = DoubtMargin / 2

// Review says what is in doubt. The diff is one of so many shards, whose verdicts will be corrected together.
func (d *Diff) Review(g Gate, shards int) Review {
	r := Review{Doubts: map[records.Name]Doubt{}, HasFailed: g.Thresholds.IsSet() && len(d.Failed) > 0}
	mayDiffer := slices.DeleteFunc(slices.Clone(d.Changes), func(m *Measure) bool { return m.Change.Low == 1 && m.Change.High == 1 || IsCost(m.Unit) })
	family := max(len(mayDiffer), 1) * max(shards, 1)
	for _, m := range d.Changes {
		doubt, fails := g.doubt(m, family)
		r.add(m.Row.Base.Name, m, doubt)
		r.HasFailed = r.HasFailed || fails
	}
	return r
}

func (r *Review) add(name records.Name, m *Measure, doubt Doubt) {
	if m.Change.Layouts.IsLikely {
		doubt = Suspect
	}
	r.Doubts[name] = max(r.Doubts[name], doubt)
	r.WantsPlain = r.WantsPlain || doubt != Settled && m.Change.Layouts.WantsPlain
}

// doubt also reports whether the measure surely fails the gate.
func (g Gate) doubt(m *Measure, family int) (doubt Doubt, fails bool) {
	threshold, isHeld := g.holds(m)
	isCertain := m.Change.Certain(family) && !m.isEarly()
	switch usual := g.Thresholds.For(m.Unit).OrDefault(); {
	case g.OnlyShows(m), isHeld && m.isDisputed(threshold) && !m.isEarly():
		return Settled, false
	case isHeld && !m.isDisputed(threshold) && m.LooksWorse(threshold) && isCertain && m.leastLoss() > threshold:
		return Settled, true
	case m.Change.Layouts.Disagree, m.Unit == records.UnitInit:
		return Settled, false
	case isHeld && (m.strict().couldExceed(threshold+suspectMargin) || m.LooksWorse(threshold) && m.couldExceed(threshold)):
		return Suspect, false
	case m.isUnproven:
		return Suspect, false
	case m.isEarly():
		return Open, false
	case m != m.Row.Cell(m.Column).Measures[0] && !m.LooksWorse(usual):
		// A benchmark's first unit is its time. Another keeps it open only if that looks worse.
		return Settled, false
	case !m.Change.Settled(usual, family):
		return Open, false
	}
	return Settled, false
}

// strict returns the measure with a wider interval. Each round is one more chance for a slowdown to look harmless.
func (m *Measure) strict() *Measure {
	wider := *m
	wider.Change = new(m.Change.Strict())
	return &wider
}

// isEarly reports whether a time has too few rounds to end a run. Two rounds of a noisy benchmark
// look as steady as its quiet neighbours one time in eight.
func (m *Measure) isEarly() bool { return followsClock(m.Unit) && m.Change.Samples <= stats.MinRounds }

// Review says which contenders may still change their places beside the fastest. A control's row stays
// open until it has shown a useful noise floor.
func (r *Ranking) Review() Review {
	review := Review{Doubts: map[records.Name]Doubt{}}
	for _, row := range r.Rows {
		for _, cell := range row.Timed() {
			if m := cell.Time(); m.Change != nil && !m.Change.Settled(stats.DefaultThreshold, len(r.family)) {
				review.add(cell.Name, m, Open)
			}
			if r.isOpenControl(cell.Name.Benchmark) {
				review.Doubts[cell.Name] = max(review.Doubts[cell.Name], Open)
			}
		}
	}
	return review
}

func (r *Ranking) isOpenControl(benchmark string) bool {
	return slices.ContainsFunc(r.Controls, func(c Control) bool { return c.Benchmark == benchmark && !c.Within(stats.DefaultThreshold) })
}
