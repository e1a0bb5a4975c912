package shortcut

import (
	"context"
	"errors"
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
	return b.Record(ctx, kind, slot, b.match.way.inOrder, 1)
}

// ProfileBeside profiles the first member and that of another tree, paired as far as they may be.
func (m *Match) ProfileBeside(ctx context.Context, tree *build.Tree, kind subject.ProfileKind) (profiles [2]subject.Profile, err error) {
	sides := []*Member{m.Members[0], m.Members[slices.IndexFunc(m.Members, func(b *Member) bool { return b.Package.Tree == tree })]}
	pairing, runs := m.atFullLength().pairing, 1
	if m.way.inOrder {
		pairing = subject.Turns
	}
	if kind == subject.CPU {
		runs = 3 // it takes only 100 samples a second
	}
	var errs [2]error
	subject.Together(len(sides), pairing, func(i int, slot subject.Slot) {
		profiles[i], errs[i] = sides[i].Record(ctx, kind, slot, m.way.inOrder, runs)
	})
	return profiles, errors.Join(errs[:]...)
}
