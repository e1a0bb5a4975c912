package gotest

import (
	"context"
	"errors"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
)

// Settle finds a way for each match that agrees with go test, by single rounds that are
// not kept. That is enough for a profile.
func Settle(ctx context.Context, matches []*Match, announce Announce) error {
	for len(matches) > 0 {
		var sampled []Sampled
		for _, m := range matches {
			s := Sampled{Match: m}
			if err := announce("trying "+m.Benchmarks[0].name, func() error { return s.takeRound(ctx) }); err != nil {
				return err
			}
			sampled = append(sampled, s)
		}
		var err error
		if matches, err = Review(ctx, sampled, announce); err != nil {
			return err
		}
	}
	return nil
}

// takeRound starts again until a way works. A benchmark that fails even so stays dropped.
func (s *Sampled) takeRound(ctx context.Context) error {
	s.Plan()
	s.Samples = nil
	for _, b := range s.Benchmarks {
		sample, err := b.Sample(ctx, subject.Slot{})
		if errors.Is(err, subject.ErrRestart) {
			return s.takeRound(ctx)
		}
		if err != nil && b.Runs() {
			return err
		}
		s.Samples = append(s.Samples, []results.Sample{sample})
	}
	return nil
}
