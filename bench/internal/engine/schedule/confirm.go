package schedule

import (
	"context"
	"slices"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
)

// Among hundreds of benchmarks some look worse by chance, and correcting for so many hides a
// real regression. So a heat that a gate suspects takes further rounds, and is judged by those
// alone. They had no part in its choice, so only the suspects need be corrected for.
const (
	// leastFresh is how many rounds a suspect gets, whatever its budget, and mostFresh the limit.
	leastFresh, mostFresh = 10, 150
	// confirmTime bounds the least rounds of one suspect, and the further ones of all together.
	confirmTime = 5 * time.Minute
	// closeCallFactor stretches the budget of a suspect while it lies right at the threshold.
	closeCallFactor = 3
)

// confirm takes fresh rounds of those heats that need them.
func (r *runner) confirm(ctx context.Context, heats []*racing) error {
	// A heat that starts again in another way may become a suspect once more.
	for r.Confirm != nil {
		suspects := slices.DeleteFunc(slices.Clone(heats), func(h *racing) bool { return !r.isSuspect(h) })
		if len(suspects) == 0 {
			break
		}
		r.suspects, r.confirmBy = r.suspects+len(suspects), time.Now().Add(confirmTime)
		for _, h := range suspects {
			if h.isCutShort = isPast(r.phases.fresh); h.isCutShort {
				continue
			}
			h.earlier, h.usual, h.rounds, h.elapsed = h.rounds, h.elapsed/time.Duration(h.rounds), 0, 0
			for _, e := range h.Entrants {
				e.samples, e.parts = nil, nil
			}
		}
		if err := r.takeRounds(ctx, slices.DeleteFunc(suspects, func(h *racing) bool { return h.isCutShort })); err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) isSuspect(h *racing) bool {
	samples := h.samples()
	return !h.isFresh() && !h.isCutShort && len(samples) > 1 && h.rounds > 0 && h.elapsed/time.Duration(h.rounds)*stats.MinSamples < confirmTime && r.Confirm.suspects(samples)
}

// isFresh reports whether the heat is a suspect that takes, or has taken, fresh rounds.
func (h *racing) isFresh() bool { return h.earlier > 0 }

// setRepeats lengthens the rounds of new suspects. They are few, so most of their time would go to
// preparing each round, which links their packages.
func setRepeats(heats []*racing, preparing time.Duration) {
	// Each round has a layout of its own, and an interval needs enough of those.
	const enoughRounds, most = 25, 8
	var sampling time.Duration
	for _, h := range heats {
		sampling += h.usual
	}
	for _, h := range heats {
		if h.rounds == 0 && h.usual > 0 {
			h.repeats = int(min(2*preparing/sampling, h.pace.Further/(enoughRounds*h.usual), most))
		}
	}
}

// isConfirmed reports whether a suspect takes no more rounds.
func (r *runner) isConfirmed(h *racing) bool {
	samples := h.samples()
	switch {
	case len(samples) < 2, h.rounds == mostFresh, r.Confirm.resolves(samples, r.suspects):
		return true
	case h.rounds < stats.MinSamples:
		return false
	}
	next := h.elapsed + h.elapsed/time.Duration(h.rounds)
	if h.rounds < max(leastFresh, h.earlier) {
		return next > max(confirmTime, h.pace.Further)
	}
	budget := h.pace.Further
	if next > budget && r.Confirm.isCloseCall(samples) {
		budget *= closeCallFactor
	}
	return next > budget || time.Now().After(r.confirmBy)
}

// markConfirmed has a suspect's earlier rounds left out from now on. Until then they count, so
// that a run which is stopped loses nothing.
func (r *runner) markConfirmed(h *racing) error {
	for _, e := range h.Entrants {
		if len(live(h.Entrants)) > 1 && len(e.samples) > 0 {
			pkg, benchmark := e.Name()
			if err := e.Folder.Confirm(records.Name{Package: pkg, Benchmark: benchmark}, r.Rounds); err != nil {
				return err
			}
		}
	}
	return nil
}
