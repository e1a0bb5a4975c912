package gotest

import (
	"context"
	"errors"
	"slices"

	"example.com/gridlab/bench/internal/engine/agreement"
	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
)

// Sampled is a match with its samples: for each benchmark, one from each round.
type Sampled struct {
	*Match
	Samples [][]results.Sample

	claim agreement.Claim
}

// Review checks the samples of matches against what go test gives. It returns the matches
// that gave up a shortcut, and must be planned and sampled again.
func Review(ctx context.Context, sampled []Sampled, announce Announce) (again []*Match, err error) {
	sampled = slices.DeleteFunc(slices.Clone(sampled), func(s Sampled) bool { return s.way.isPlain() || s.anyDropped() })
	var shortcuts []agreement.Shortcut
	for _, s := range sampled {
		shortcuts = append(shortcuts, s.shortcut())
	}
	for i, claim := range agreement.Claims(shortcuts) {
		sampled[i].claim = claim
	}
	if again, err = reviewPairing(ctx, sampled, announce); err != nil {
		return nil, err
	}
	sampled = slices.DeleteFunc(sampled, func(s Sampled) bool { return slices.Contains(again, s.Match) })
	witnesses, err := witnessInOrder(ctx, slices.DeleteFunc(matchesOf(sampled), (*Match).needsNoWitness), announce)
	if err != nil {
		return nil, err
	}
	var doubted []Sampled
	for _, s := range sampled {
		if w, taken := witnesses[s.Match]; taken {
			s.witness = &w
		}
		var v finding
		if err := announce("checking "+s.Benchmarks[0].name+" against go test", func() (err error) {
			v, err = s.judge(ctx)
			return err
		}); err != nil {
			return nil, err
		}
		switch v {
		case agrees:
			s.accept()
		case disagrees:
			again = append(again, s.Match)
		case orderMayMatter:
			doubted = append(doubted, s)
		}
	}
	inOrder, err := reviewOrder(ctx, doubted, announce)
	return append(again, inOrder...), err
}

// reviewPairing sets paired samples at full length against rounds in turns, and returns the
// matches that may not be paired. Short samples have passed [Match.trySharing].
func reviewPairing(ctx context.Context, sampled []Sampled, announce Announce) (again []*Match, err error) {
	// A round in turns is noisy, so this many must speak against a pairing.
	const chances = 2
	open := slices.DeleteFunc(slices.Clone(sampled), func(s Sampled) bool { return s.way.short || s.way.pairing == subject.Turns })
	for range chances {
		witnesses, err := witnessInTurns(ctx, matchesOf(open), announce)
		if err != nil {
			return nil, err
		}
		open = slices.DeleteFunc(open, func(s Sampled) bool {
			w := witnesses[s.Match]
			return w.samples != nil && s.gap(w).Plausible <= 1
		})
	}
	for _, s := range open {
		s.lower(limit{why: "it differs beside its rival", isolates: true})
	}
	return matchesOf(open), nil
}

// reviewOrder returns the matches that must run after the benchmarks before them. One
// witness can be disturbed, and that way is dear, so a second one has to side with it.
func reviewOrder(ctx context.Context, doubted []Sampled, announce Announce) (again []*Match, err error) {
	witnesses, err := witnessInOrder(ctx, matchesOf(doubted), announce)
	if err != nil {
		return nil, err
	}
	for _, s := range doubted {
		second, first := witnesses[s.Match], s.gap(*s.witness)
		if second.samples != nil && second.spoiled == nil && s.support(second) > 0 && s.gap(second).Plausible <= min(1, max(first.Plausible, 1)/2) {
			s.accept()
			continue
		}
		s.whyInOrder = "its " + first.Unit + " differs when the package runs as under go test"
		again = append(again, s.Match)
	}
	return again, nil
}

func matchesOf(sampled []Sampled) (matches []*Match) {
	for _, s := range sampled {
		matches = append(matches, s.Match)
	}
	return matches
}

func (m *Match) needsNoWitness() bool {
	return m.witness != nil || m.way.inOrder || !m.way.short && m.runsFirst()
}

// runsFirst reports whether running by itself is no shortcut.
func (m *Match) runsFirst() bool {
	return !slices.ContainsFunc(m.Benchmarks, func(b *Benchmark) bool { return !b.isFirst() })
}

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
	orderMayMatter
)

// judge goes through the shortcuts in turn: pairing, length and order.
func (s Sampled) judge(ctx context.Context) (finding, error) {
	// A shared CPU takes the machine's noise out. So this much is the benchmark's own, as
	// when some samples get past its warm-up, and no witness could vouch for them all.
	const erratic = 0.12
	if s.witness != nil && s.witness.spoiled != nil {
		s.lower(*s.witness.spoiled)
	}
	switch {
	case s.way.inOrder:
		return agrees, nil
	case s.anyDropped():
		s.whyInOrder = "it did not run well under go test"
		return disagrees, nil
	case s.way.pairing > s.limit.pairing:
		return disagrees, nil
	case s.way.short && s.way.pairing == subject.SharedCPU && s.shortcut().Noise() > erratic:
		s.whyFull = "its short runs differ from each other"
		return disagrees, nil
	case s.witness == nil, s.witness.spoiled == nil && s.gap(*s.witness).Close <= 1 && s.support(*s.witness) >= agreement.Enough:
		return agrees, nil
	}
	if s.way.short {
		if agreed, err := s.lengthAgrees(ctx); !agreed {
			return disagrees, err
		}
	}
	if s.runsFirst() || s.gap(*s.witness).Plausible <= 1 && s.support(*s.witness) > -agreement.Enough {
		return agrees, nil
	}
	return orderMayMatter, nil
}

// lengthAgrees takes rounds at full length, until they confirm the short samples or that
// has become unlikely.
func (s Sampled) lengthAgrees(ctx context.Context) (bool, error) {
	const (
		mostRounds = 6
		// By then, their mean must be close to the samples.
		patience = 3
	)
	var rounds []witness
	for {
		// In one layout, its luck would be in every round.
		if err := s.relink(ctx); err != nil {
			return false, err
		}
		w, err := s.witnessByItself(ctx, s.fullLength().pairing)
		if errors.Is(err, subject.ErrRestart) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
		rounds = append(rounds, w)
		gap, support, last := s.gap(meanOf(rounds)), s.support(append(rounds, *s.witness)...), len(rounds) == mostRounds
		switch {
		case gap.Close <= 1 && (support >= agreement.Enough || last && support > 0):
			return true, nil
		case gap.Close <= 1 && !last:
		case last, len(rounds) >= patience, gap.Plausible > 1 && s.gap(*s.witness).Plausible > 1:
			s.whyFull = "its " + gap.Unit + " differs in short runs"
			return false, nil
		}
	}
}

func (s Sampled) shortcut() agreement.Shortcut {
	return agreement.Shortcut{Samples: s.Samples, Turns: s.way.turns, CPUTime: s.way.pairing == subject.SharedCPU}
}

func (s Sampled) gap(w witness) agreement.Gap { return s.shortcut().Gap(w.evidence()) }

func (s Sampled) support(witnesses ...witness) float64 {
	var evidence []agreement.Witness
	for _, w := range witnesses {
		evidence = append(evidence, w.evidence())
	}
	return s.claim.Support(evidence...)
}
