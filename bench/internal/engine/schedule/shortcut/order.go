package shortcut

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"example.com/gridlab/bench/internal/engine/schedule/agreement"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// reviewOrder returns the matches that must run after the benchmarks before them. A witness
// spoke against the doubted ones. It may have been disturbed, and that way is dear, so a second
// has to side with it. The unproven ones get a trial.
func (s *Suite) reviewOrder(ctx context.Context, doubted, unproven []*Match) (again []*Match, err error) {
	witnesses, err := s.witnessInOrder(ctx, doubted, fullLength)
	if err != nil {
		return nil, err
	}
	for _, m := range doubted {
		second, first := witnesses[m], m.gap(*m.witness)
		if second.Samples != nil && second.Spoiled == nil && !m.isContradicted(second, 0) && m.gap(second).Plausible <= min(1, max(first.Plausible, 1)/2) {
			m.witness, unproven = &second, append(unproven, m)
		} else {
			again = append(again, m.requireOrder(first.Unit))
		}
	}
	// Each match can be turned down by chance, for a verdict that is too high or too low.
	trial := orderTrial{suite: s, least: math.Log(stats.Alpha / float64(2*len(unproven))), evidence: map[*Match][]agreement.Witness{}}
	for _, short := range []bool{true, false} {
		for _, group := range byPackages(slices.DeleteFunc(slices.Clone(unproven), func(m *Match) bool { return m.way.short != short })) {
			if err := trial.run(ctx, group); err != nil {
				return nil, err
			}
		}
	}
	for _, m := range unproven {
		switch {
		case m.anyDropped():
			m.whyInOrder, again = failsInOrder, append(again, m)
		case trial.support(m) <= trial.least:
			again = append(again, m.requireOrder("ns/op"))
		default:
			m.accept()
		}
	}
	return again, nil
}

func (m *Match) requireOrder(unit string) *Match {
	m.whyInOrder = "its " + unit + " differs when the package runs as under go test"
	return m
}

// isContradicted reports whether one round gives the verdict less than the least support. Only a
// round on a shared CPU is precise enough for that. Any other would do it by chance in most suites.
func (m *Match) isContradicted(w gotest.Round, least float64) bool {
	return w.Pairing == subject.SharedCPU && m.support(w) <= least
}

// orderTrial takes rounds in order that are as long as the samples were, until they
// support a match's verdict or refute it. One run of the package serves all its matches.
type orderTrial struct {
	suite *Suite
	// least is the support at which a verdict counts as refuted.
	least    float64
	evidence map[*Match][]agreement.Witness
}

func (t orderTrial) support(m *Match) float64 {
	return m.claim.Support(append(t.evidence[m], evidenceOf(*m.witness))...)
}

func (t orderTrial) run(ctx context.Context, open []*Match) error {
	// Matches that the rounds speak against may go on for longer.
	const usualTime, mostTime, mostRounds = 15 * time.Second, time.Minute, 40
	started := time.Now()
	for range mostRounds {
		open = slices.DeleteFunc(open, func(m *Match) bool {
			support, end := t.support(m), time.Since(started)+m.timeInOrder()
			return m.anyDropped() || support >= agreement.Enough || support <= t.least || end > mostTime || end > usualTime && support > -agreement.Enough
		})
		if len(open) == 0 {
			break
		}
		if err := t.takeRound(ctx, open); err != nil {
			return err
		}
	}
	return nil
}

func (t orderTrial) takeRound(ctx context.Context, open []*Match) error {
	var members []*Member
	length := fullLength
	for _, m := range open {
		members, length.Duration = append(members, m.Members...), max(length.Duration, m.way.length.Duration)
	}
	if err := relink(ctx, members); err != nil {
		return err
	}
	rounds, err := t.suite.witnessInOrder(ctx, open, length)
	for m, round := range rounds {
		if round.Samples != nil && round.Spoiled == nil {
			w := evidenceOf(round)
			w.Short = m.way.short
			t.evidence[m] = append(t.evidence[m], w)
		}
	}
	return err
}

// timeInOrder returns the least that such a round of the match takes.
func (m *Match) timeInOrder() (total time.Duration) {
	for _, b := range m.Members {
		total += cmp.Or(m.way.length, b.FullLength()).Duration * time.Duration(b.Place+1)
	}
	return total
}
