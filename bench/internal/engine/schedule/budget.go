package schedule

import (
	"context"
	"errors"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
)

// ErrOutOfTime is the cause with which a [Budget] ends its context.
var ErrOutOfTime = errors.New("the --budget ran out")

// Budget is the time by which a command must have ended. The zero value sets none.
type Budget struct{ End time.Time }

// NewBudget starts the clock, if there is a limit. The context is cancelled just before the end,
// which leaves time for the report.
func NewBudget(ctx context.Context, limit time.Duration) (context.Context, Budget, context.CancelFunc) {
	if limit == 0 {
		return ctx, Budget{}, func() {}
	}
	limit -= min(limit/10, 3*time.Second)
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(limit, func() { cancel(ErrOutOfTime) })
	return ctx, Budget{time.Now().Add(limit)}, func() {
		timer.Stop()
		cancel(nil)
	}
}

// reviewMargin allows for reviews that disagree, and so take longer.
const reviewMargin = 2

// phases says when the usual rounds must end, and when those of suspects. Zero times set no limit.
type phases struct{ usual, fresh time.Time }

// phases shares out what is left. Samples count only once they have been checked against go test,
// so time is kept for that, unless it would leave too little for a look at every benchmark.
func (b Budget) phases(checking time.Duration) phases {
	left := time.Until(b.End)
	sampling := max(left-checking, left/4)
	return phases{time.Now().Add(sampling * 2 / 3), time.Now().Add(sampling)}
}

func isPast(t time.Time) bool { return !t.IsZero() && time.Now().After(t) }

// isShortOfTime reports whether a heat has had its look, and the time for more is up.
func (r *runner) isShortOfTime(h *racing) bool {
	return h.rounds >= stats.MinSamples && isPast(r.phases.usual)
}

// outOfTime names the heats that were left without a verdict that can be trusted.
func (r *runner) outOfTime(heats []*racing) (names []records.Name) {
	for _, h := range heats {
		if entrants := live(h.Entrants); len(entrants) > 1 && (!h.isSampled || h.isCutShort || !r.IsChecked(h.index)) {
			pkg, benchmark := entrants[0].Name()
			names = append(names, records.Name{Package: pkg, Benchmark: benchmark})
		}
	}
	return names
}
