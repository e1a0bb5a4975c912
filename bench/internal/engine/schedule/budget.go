package schedule

import (
	"context"
	"errors"
	"time"
)

// ErrOutOfTime is the cause with which a budget ends its context.
var ErrOutOfTime = errors.New("the --budget ran out")

// WithBudget returns a context that ends just before a limit, unless that is 0.
func WithBudget(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	// reportTime is left for ending the programs and writing the report, or a tenth if that is less.
	const reportTime = 3 * time.Second
	ctx, cancel := context.WithCancelCause(ctx)
	if limit == 0 {
		return ctx, func() { cancel(nil) }
	}
	timer := time.AfterFunc(limit-min(limit/10, reportTime), func() { cancel(ErrOutOfTime) })
	return ctx, func() {
		timer.Stop()
		cancel(nil)
	}
}
