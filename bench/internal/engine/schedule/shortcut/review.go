package shortcut

import (
	"context"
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
	sampled = slices.DeleteFunc(slices.Clone(sampled), func(m *Match) bool { return m.way.isPlain() || m.anyDropped() || m.trusted })
	for _, fresh := range []bool{false, true} {
		setClaims(slices.DeleteFunc(slices.Clone(sampled), func(m *Match) bool { return m.Fresh != fresh }))
	}
	unpaired, err := s.reviewPairing(ctx, sampled)
	if again = append(again, unpaired...); err != nil {
		return nil, err
	}
	sampled = without(sampled, unpaired)
	witnesses, err := s.witnessInOrder(ctx, slices.DeleteFunc(slices.Clone(sampled), (*Match).needsNoWitness), fullLength)
	// Those that need no more runs are settled first, even if the time ran out during the witness.
	var open []*Match
	for _, m := range sampled {
		if w, taken := witnesses[m]; taken && (err == nil || w.Samples != nil) {
			m.witness = &w
		} else if !m.needsNoWitness() {
			continue
		}
		switch m.judge() {
		case agrees:
			m.accept()
		case disagrees:
			again = append(again, m)
		case unclear:
			open = append(open, m)
		}
	}
	if err != nil {
		return nil, err
	}
	rejected, err := s.examine(ctx, open)
	return append(again, rejected...), err
}

func without(matches, others []*Match) []*Match {
	isOther := map[*Match]bool{}
	for _, m := range others {
		isOther[m] = true
	}
	return slices.DeleteFunc(matches, func(m *Match) bool { return isOther[m] })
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
	unclear
)

// judge goes by the samples and the witness alone.
func (m *Match) judge() finding {
	// A shared CPU takes the machine's noise out. So this much is the benchmark's own, as
	// when some samples get past its warm-up, and no witness could vouch for them all.
	const erratic = 0.12
	if m.witness != nil && m.witness.Spoiled != nil {
		m.lower(*m.witness.Spoiled)
	}
	switch {
	case m.way.inOrder:
		return agrees
	case m.anyDropped():
		m.whyInOrder = failsInOrder
		return disagrees
	case m.way.pairing > m.limit.Pairing:
		return disagrees
	case m.way.short && m.way.pairing == subject.SharedCPU && m.shortcut().Noise() > erratic:
		m.whyFull = "its short runs differ from each other"
		return disagrees
	case m.witness == nil, m.witness.Spoiled == nil && m.gap(*m.witness).Close <= 1 && m.support(*m.witness) >= agreement.Enough:
		return agrees
	}
	return unclear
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
