package shortcut

import (
	"context"
	"errors"
	"slices"

	"example.com/gridlab/bench/internal/engine/schedule/agreement"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

const failsInOrder = "it did not run well under go test"

// Review checks the samples of matches against what go test gives. It returns the matches
// that gave up a shortcut, and must be planned and sampled again.
func (s *Suite) Review(ctx context.Context, sampled []*Match) (again []*Match, err error) {
	for _, m := range sampled {
		// It may have failed in a run for another match, after its own last round.
		if m.anyDropped() && !m.way.inOrder {
			m.whyInOrder, again = failsInOrder, append(again, m)
		}
	}
	sampled = slices.DeleteFunc(slices.Clone(sampled), func(m *Match) bool { return m.way.isPlain() || m.anyDropped() })
	for _, fresh := range []bool{false, true} {
		setClaims(slices.DeleteFunc(slices.Clone(sampled), func(m *Match) bool { return m.Fresh != fresh }))
	}
	unpaired, err := s.reviewPairing(ctx, sampled)
	if again = append(again, unpaired...); err != nil {
		return nil, err
	}
	sampled = slices.DeleteFunc(sampled, func(m *Match) bool { return slices.Contains(again, m) })
	witnesses, err := s.witnessInOrder(ctx, slices.DeleteFunc(slices.Clone(sampled), (*Match).needsNoWitness), fullLength)
	if err != nil {
		return nil, err
	}
	var doubted, unproven []*Match
	for _, m := range sampled {
		if w, taken := witnesses[m]; taken {
			m.witness = &w
		}
		var v finding
		if err := s.announce("checking "+m.Members[0].Row.Benchmark+" against go test", func() (err error) {
			v, err = m.judge(ctx)
			return err
		}); err != nil {
			return nil, err
		}
		switch v {
		case agrees:
			m.accept()
		case disagrees:
			again = append(again, m)
		case orderMayMatter:
			doubted = append(doubted, m)
		case orderUnproven:
			unproven = append(unproven, m)
		}
	}
	inOrder, err := s.reviewOrder(ctx, doubted, unproven)
	return append(again, inOrder...), err
}

// setClaims takes matches whose verdicts are corrected for together.
func setClaims(family []*Match) {
	var shortcuts []agreement.Shortcut
	for _, m := range family {
		shortcuts = append(shortcuts, m.shortcut())
	}
	for i, claim := range agreement.Claims(shortcuts) {
		family[i].claim = claim
	}
}

// reviewPairing sets paired samples at full length against rounds in turns, and returns the
// matches that may not be paired. Short samples have passed [Match.trySharing].
func (s *Suite) reviewPairing(ctx context.Context, sampled []*Match) (again []*Match, err error) {
	// A round in turns is noisy, so this many must speak against a pairing.
	const chances = 2
	open := slices.DeleteFunc(slices.Clone(sampled), func(m *Match) bool { return m.way.short || m.way.pairing == subject.Turns })
	for range chances {
		witnesses, err := s.witnessInTurns(ctx, open)
		if err != nil {
			return nil, err
		}
		open = slices.DeleteFunc(open, func(m *Match) bool {
			w := witnesses[m]
			return w.Samples != nil && m.gap(w).Plausible <= 1
		})
	}
	for _, m := range open {
		m.lower(gotest.Limit{Why: "it differs beside its rival", Isolates: true})
	}
	return open, nil
}

func (m *Match) needsNoWitness() bool {
	return m.witness != nil || m.way.inOrder || !m.way.short && m.runsFirst()
}

// runsFirst reports whether running by itself is no shortcut.
func (m *Match) runsFirst() bool {
	return !slices.ContainsFunc(m.Members, func(b *Member) bool { return !b.IsFirst() })
}

// IsChecked reports whether the samples are known to agree with go test.
func (m *Match) IsChecked() bool { return m.accepted || m.way.isPlain() }

func (m *Match) accept() {
	m.accepted = true
	m.describe()
}

// finding is what a review makes of a match's samples.
type finding int

const (
	agrees finding = iota
	// disagrees means that a shortcut has been given up.
	disagrees
	// orderMayMatter means that the witness lies further from the samples than noise explains.
	orderMayMatter
	// orderUnproven means that it is too noisy to vouch for their verdict.
	orderUnproven
)

// judge goes through the shortcuts in turn: pairing, length and order.
func (m *Match) judge(ctx context.Context) (finding, error) {
	// A shared CPU takes the machine's noise out. So this much is the benchmark's own, as
	// when some samples get past its warm-up, and no witness could vouch for them all.
	const erratic = 0.12
	if m.witness != nil && m.witness.Spoiled != nil {
		m.lower(*m.witness.Spoiled)
	}
	switch {
	case m.way.inOrder:
		return agrees, nil
	case m.anyDropped():
		m.whyInOrder = failsInOrder
		return disagrees, nil
	case m.way.pairing > m.limit.Pairing:
		return disagrees, nil
	case m.way.short && m.way.pairing == subject.SharedCPU && m.shortcut().Noise() > erratic:
		m.whyFull = "its short runs differ from each other"
		return disagrees, nil
	case m.witness == nil, m.witness.Spoiled == nil && m.gap(*m.witness).Close <= 1 && m.support(*m.witness) >= agreement.Enough:
		return agrees, nil
	}
	if m.way.short {
		if agreed, err := m.lengthAgrees(ctx); !agreed {
			return disagrees, err
		}
	}
	switch {
	case m.runsFirst():
		return agrees, nil
	case m.gap(*m.witness).Plausible > 1, m.isContradicted(*m.witness, -agreement.Enough):
		return orderMayMatter, nil
	}
	return orderUnproven, nil
}

// lengthAgrees takes rounds at full length, until they confirm the short samples or that
// has become unlikely.
func (m *Match) lengthAgrees(ctx context.Context) (bool, error) {
	// A small change in a noisy benchmark needs more, or chance would often turn it down.
	const usualRounds, limit = 6, 24
	mostRounds := min(max(m.claim.Witnesses(), usualRounds), limit)
	// By then, their mean must be close to the samples.
	patience := mostRounds / 2
	var rounds []gotest.Round
	for {
		// In one layout, its luck would be in every round.
		if err := relink(ctx, m.Members); err != nil {
			return false, err
		}
		w, err := m.witnessByItself(ctx, m.atFullLength().pairing)
		if errors.Is(err, subject.ErrRestart) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
		rounds = append(rounds, w)
		gap, support, last := m.gap(meanOf(rounds)), m.support(append(rounds, *m.witness)...), len(rounds) == mostRounds
		switch {
		case gap.Close <= 1 && (support >= agreement.Enough || last && support > 0):
			return true, nil
		case gap.Close <= 1 && !last:
		case last, len(rounds) >= patience, gap.Plausible > 1 && m.gap(*m.witness).Plausible > 1:
			m.whyFull = "its " + gap.Unit + " differs in short runs"
			return false, nil
		}
	}
}

func (m *Match) shortcut() agreement.Shortcut {
	return agreement.Shortcut{Samples: m.Samples, Turns: m.way.turns, CPUTime: m.way.pairing == subject.SharedCPU}
}

func (m *Match) gap(w gotest.Round) agreement.Gap { return m.shortcut().Gap(evidenceOf(w)) }

func (m *Match) support(witnesses ...gotest.Round) float64 {
	var evidence []agreement.Witness
	for _, w := range witnesses {
		evidence = append(evidence, evidenceOf(w))
	}
	return m.claim.Support(evidence...)
}
