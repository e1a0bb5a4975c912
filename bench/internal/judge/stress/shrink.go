package stress

import (
	"context"
	"time"

	"example.com/gridlab/bench/internal/judge/check"
)

// Shrinking has a number of tries, and not a time, so that its result does not depend on the
// machine or the jobs. A time-out counts as one try for each tryTime that it lasted.
const (
	shrinkTries = 1000
	tryTime     = 10 * time.Millisecond
)

// shrink moves to smaller inputs that fail in the same way, while there is one.
func (p problem[C]) shrink(ctx context.Context, t Test, smallest outcome[C], tried map[string]bool) (_ *Failure, cutShort bool, _ error) {
	kind, left := smallest.failure.Kind, shrinkTries
	if kind == TimeOut {
		t.Jobs = 1
	}
	for shrunk := true; shrunk; {
		shrunk = false
		for o := range p.tryAll(ctx, t, p.untried(smallest, tried)) {
			if ctx.Err() != nil {
				return smallest.failure, true, nil //nolint:nilerr // Ctrl-C still gets the failure found so far.
			}
			if o.err != nil {
				return nil, false, o.err
			}
			tried[o.input], shrunk = true, o.is(kind)
			if shrunk {
				smallest = o
			}
			left--
			if o.is(TimeOut) {
				left -= int(min(t.Timeout/tryTime, shrinkTries))
			}
			if left <= 0 {
				return smallest.failure, true, nil
			}
			if shrunk {
				break
			}
		}
	}
	return smallest.failure, false, nil
}

// untried returns the smaller inputs that have not been run, once each.
func (p problem[C]) untried(o outcome[C], tried map[string]bool) (candidates []C) {
	var words []string
	if o.is(WrongAnswer) {
		words = check.Words(o.failure.Actual)
	}
	listed := map[string]bool{}
	for c := range p.smaller(o.of, words) {
		if input := p.input(c); !tried[input] && !listed[input] {
			listed[input], candidates = true, append(candidates, c)
		}
	}
	return candidates
}
