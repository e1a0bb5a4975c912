package shortcut

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule/agreement"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// trySharing takes brief rounds on a shared CPU and in turns, one after the other, and rules
// sharing out if it changes the times.
func (m *Match) trySharing(ctx context.Context) error {
	const (
		// It looks after every so many rounds of each kind.
		batch, mostRounds = 4, 24
		mostTime          = 4 * time.Second
	)
	length := m.Members[0].FullLength()
	length.Duration = min(length.Duration, gotest.ShortestSample)
	pairings := []subject.Pairing{subject.SharedCPU, subject.Turns}
	taken := [2][][]records.Sample{make([][]records.Sample, len(m.Members)), make([][]records.Sample, len(m.Members))}
	started := time.Now()
	for round, last := 1, false; !last; round++ {
		for kind, pairing := range pairings {
			samples, err := m.roundByItself(ctx, pairing, length)
			if err != nil {
				// Whichever kind of round went wrong, the trial cannot vouch for sharing.
				if err = m.restartAfter(err, subject.SharedCPU); errors.Is(err, subject.ErrRestart) {
					return nil
				}
				return err
			}
			for i, sample := range samples {
				taken[kind][i] = append(taken[kind][i], sample)
			}
		}
		if last = round == mostRounds || time.Since(started) > mostTime; !last && round%batch != 0 {
			continue
		}
		switch agreement.Sharing(taken[0], taken[1]) {
		case agreement.Harmful:
			m.lower(gotest.Limit{Pairing: subject.Slices, Why: "sharing a CPU and its caches changes its time"})
			return nil
		case agreement.Harmless:
			return nil
		case agreement.Unclear:
		}
	}
	return nil
}

// roundByItself samples each of the benchmarks once, without those before it.
func (m *Match) roundByItself(ctx context.Context, pairing subject.Pairing, length subject.Benchtime) ([]records.Sample, error) {
	order := rand.Perm(len(m.Members))
	samples, errs := make([]records.Sample, len(order)), make([]error, len(order))
	subject.Together(len(order), pairing, func(turn int, slot subject.Slot) {
		i := order[turn]
		samples[i], errs[i] = m.Members[i].SampleByItself(ctx, slot, length)
	})
	return samples, errors.Join(errs...)
}
