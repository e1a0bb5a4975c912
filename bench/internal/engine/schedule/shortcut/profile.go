package shortcut

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
)

// Settle finds a way for each match of one benchmark that agrees with go test, by single
// samples that are not kept. That is enough for a profile.
func (s *Suite) Settle(ctx context.Context, matches []*Match) (err error) {
	for len(matches) > 0 && err == nil {
		for _, m := range matches {
			if err := s.meter.During("trying "+m.Members[0].Row.Benchmark, func() error { return m.sampleOnce(ctx) }); err != nil {
				return err
			}
		}
		matches, err = s.Review(ctx, matches)
	}
	return err
}

// sampleOnce starts again until a way works. A benchmark that fails even so stays dropped.
func (m *Match) sampleOnce(ctx context.Context) error {
	for {
		m.Plan()
		sample, err := m.Members[0].Sample(ctx, subject.Slot{})
		if m.Samples = [][]records.Sample{{sample}}; m.anyDropped() {
			return nil
		}
		if !errors.Is(err, subject.ErrRestart) {
			return err
		}
	}
}

// Profile records the benchmark in the way that its match has settled on.
func (b *Member) Profile(ctx context.Context, kind subject.ProfileKind, slot subject.Slot) (subject.Profile, error) {
	return b.Record(ctx, kind, slot, b.match.way.inOrder)
}

// Sides returns the first member, and that of another tree.
func (m *Match) Sides(tree *build.Tree) [2]*Member {
	return [2]*Member{m.Members[0], m.Members[slices.IndexFunc(m.Members, func(b *Member) bool { return b.Package.Tree == tree })]}
}

// ProfileRound profiles those in a new layout, paired as far as they may be.
func (m *Match) ProfileRound(ctx context.Context, sides [2]*Member, kind subject.ProfileKind) (profiles [2]subject.Profile, err error) {
	if err := relink(ctx, sides[:]); err != nil {
		return profiles, err
	}
	pairing, order := m.atFullLength().pairing, rand.Perm(len(sides))
	if m.way.inOrder {
		pairing = subject.Turns
	}
	var errs [2]error
	subject.Together(len(sides), pairing, func(turn int, slot subject.Slot) {
		i := order[turn]
		profiles[i], errs[i] = sides[i].Record(ctx, kind, slot, m.way.inOrder)
	})
	return profiles, errors.Join(errs[:]...)
}
