package shortcut

import (
	"context"
	"errors"
	"fmt"

	"example.com/gridlab/bench/internal/engine/schedule/agreement"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/progress"
)

// examine takes further rounds of matches that their witness did not confirm, to see whether the
// length or the order is to blame. It returns those that gave up a shortcut.
func (s *Suite) examine(ctx context.Context, open []*Match) (again []*Match, err error) {
	var doubted, unproven []*Match
	s.meter.Begin(int64(len(open)), 0)
	defer s.meter.Begin(progress.Unknown, 0)
	for i, m := range open {
		agreed, doing := true, fmt.Sprintf("looking closer, %d of %d: %s", i+1, len(open), m.Members[0].Row.Benchmark)
		if s.meter.Update(int64(i), doing); m.way.short {
			err = s.meter.During(doing, func() (err error) {
				agreed, err = m.lengthAgrees(ctx)
				return err
			})
		}
		switch {
		case err != nil:
			return nil, err
		case !agreed:
			again = append(again, m)
		case m.runsFirst():
			m.accept()
		case m.gap(*m.witness).Plausible > 1, m.isContradicted(*m.witness, -agreement.Enough):
			doubted = append(doubted, m)
		default:
			unproven = append(unproven, m)
		}
	}
	inOrder, err := s.reviewOrder(ctx, doubted, unproven)
	return append(again, inOrder...), err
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
