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
}

// Review checks the samples of matches against what go test gives. It returns the matches
// that gave up a shortcut, and must be planned and sampled again.
func Review(ctx context.Context, sampled []Sampled, announce Announce) (again []*Match, err error) {
	sampled = slices.DeleteFunc(slices.Clone(sampled), func(s Sampled) bool { return s.way.isPlain() || s.anyDropped() })
	if again, err = reviewInOrder(ctx, sampled, announce); err != nil {
		return nil, err
	}
	sampled = slices.DeleteFunc(sampled, func(s Sampled) bool { return s.way.inOrder })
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
	// One witness can be disturbed, and the plain way is dear. So a second one has to side with it.
	witnesses, err = witnessInOrder(ctx, matchesOf(doubted), announce)
	if err != nil {
		return nil, err
	}
	for _, s := range doubted {
		second := witnesses[s.Match]
		if second.samples != nil && second.spoiled == nil && s.gap(second).Plausible <= min(1, s.gap(*s.witness).Plausible/2) {
			s.accept()
			continue
		}
		s.whyInOrder = "its " + s.gap(*s.witness).Unit + " differs when the package runs as under go test"
		again = append(again, s.Match)
	}
	return again, nil
}

// chances is how many rounds in turns must speak against a pairing, since each is noisy.
const chances = 2

var differsBesideRival = limit{why: "it differs beside its rival", isolates: true}

// reviewInOrder sets the matches whose only shortcut is their pairing against plain rounds.
func reviewInOrder(ctx context.Context, sampled []Sampled, announce Announce) (again []*Match, err error) {
	open := slices.DeleteFunc(slices.Clone(sampled), func(s Sampled) bool { return !s.way.inOrder })
	for range chances {
		witnesses := map[*Match]witness{}
		for _, group := range byPackages(matchesOf(open)) {
			if err := announce(checking(group), func() error { return witnessPlainly(ctx, group, witnesses) }); err != nil {
				return nil, err
			}
		}
		open = slices.DeleteFunc(open, func(s Sampled) bool {
			if w := witnesses[s.Match]; w.samples != nil && s.gap(w).Plausible <= 1 {
				s.accept()
			}
			return s.accepted
		})
	}
	for _, s := range open {
		s.lower(differsBesideRival)
	}
	return matchesOf(open), nil
}

func matchesOf(sampled []Sampled) (matches []*Match) {
	for _, s := range sampled {
		matches = append(matches, s.Match)
	}
	return matches
}

func (m *Match) needsNoWitness() bool { return m.witness != nil || !m.way.short && m.runsFirst() }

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
	if s.anyDropped() {
		s.whyInOrder = "it did not run well under go test"
		return disagrees, nil
	}
	if agreed, err := s.pairingAgrees(ctx); !agreed {
		return disagrees, err
	}
	// A shared CPU takes the machine's noise out. So this much is the benchmark's own, as
	// when some samples get past its warm-up, and no witness could vouch for them all.
	const erratic = 0.12
	if s.way.short && s.way.pairing == subject.SharedCPU && s.shortcut().Noise() > erratic {
		s.whyFull = "its short runs differ from each other"
		return disagrees, nil
	}
	if s.witness == nil || s.witness.spoiled == nil && s.gap(*s.witness).Close <= 1 {
		return agrees, nil
	}
	if s.way.short {
		if agreed, err := s.lengthAgrees(ctx); !agreed {
			return disagrees, err
		}
	}
	if s.runsFirst() || s.gap(*s.witness).Plausible <= 1 {
		return agrees, nil
	}
	return orderMayMatter, nil
}

// pairingAgrees sets paired samples at full length against a round in turns. Short ones have
// passed [Match.trySharing].
func (s Sampled) pairingAgrees(ctx context.Context) (bool, error) {
	if s.witness != nil && s.witness.spoiled != nil {
		s.lower(*s.witness.spoiled)
	}
	if s.way.pairing == subject.Turns || s.way.short || s.way.pairing > s.limit.pairing {
		return s.way.pairing <= s.limit.pairing, nil
	}
	for range chances {
		w, err := s.witnessByItself(ctx, subject.Turns)
		if errors.Is(err, subject.ErrRestart) {
			return false, nil
		}
		if err != nil || s.gap(w).Plausible <= 1 {
			return err == nil, err
		}
	}
	s.lower(differsBesideRival)
	return false, nil
}

// lengthAgrees takes rounds at full length, until their mean agrees with the short samples
// or that has become unlikely.
func (s Sampled) lengthAgrees(ctx context.Context) (bool, error) {
	const mostRounds = 3
	rounds := make([][]results.Sample, len(s.Benchmarks))
	var gap agreement.Gap
	for range mostRounds {
		w, err := s.witnessByItself(ctx, s.fullLength().pairing)
		if errors.Is(err, subject.ErrRestart) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
		for i := range rounds {
			rounds[i] = append(rounds[i], w.samples[i])
			w.samples[i] = results.Mean(rounds[i])
		}
		if gap = s.gap(w); gap.Close <= 1 {
			return true, nil
		}
		if gap.Plausible > 1 && s.gap(*s.witness).Plausible > 1 {
			break
		}
	}
	s.whyFull = "its " + gap.Unit + " differs in short runs"
	return false, nil
}

func (s Sampled) shortcut() agreement.Shortcut {
	return agreement.Shortcut{Samples: s.Samples, Turns: s.way.turns, CPUTime: s.way.pairing == subject.SharedCPU}
}

func (s Sampled) gap(w witness) agreement.Gap {
	return s.shortcut().Gap(agreement.Witness{
		Samples: w.samples, Paired: w.pairing != subject.Turns && w.spoiled == nil, CPUTime: w.pairing == subject.SharedCPU,
	})
}
