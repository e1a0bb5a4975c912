package stress

import (
	"context"
	"fmt"
	"iter"

	"golang.org/x/sync/errgroup"

	"example.com/gridlab/bench/internal/judge/check"
	"example.com/gridlab/bench/internal/sys/human"
	"example.com/gridlab/bench/internal/sys/proc"
)

// outcome is how the program did on one case.
type outcome[C any] struct {
	of      C
	input   string
	run     proc.Result
	failure *Failure
	// err means that the program could not be started, or that the test was stopped.
	err error
}

func (o outcome[C]) is(kind Kind) bool { return o.failure != nil && o.failure.Kind == kind }

func (p problem[C]) try(ctx context.Context, t Test, c C) outcome[C] {
	o := outcome[C]{of: c, input: p.input(c)}
	o.run, o.err = proc.Run(ctx, proc.Command{Args: t.Command, Input: []byte(o.input), Timeout: t.Timeout, MaxOutput: check.MaxOutput, MaxMemory: t.Memory})
	if o.err != nil {
		return o
	}
	f := &Failure{Input: o.input, Actual: string(o.run.Output), Errors: o.run.Errors}
	o.run.Output = nil
	switch o.run.Ending {
	case proc.Crashed:
		f.Kind, f.Reason = Crash, "the program ended with "+o.run.Status
	case proc.TimedOut:
		f.Kind, f.Reason = TimeOut, fmt.Sprintf("the program was still running after %v", t.Timeout)
	case proc.MemoryLimit:
		f.Kind, f.Reason = TooMuchMemory, "the program's memory passed the limit of "+human.Size(float64(t.Memory))
	case proc.OutputLimit:
		f.Kind, f.Reason = EndlessOutput, fmt.Sprintf("the program printed more than %d MiB", check.MaxOutput>>20)
	case proc.Finished:
		f.Kind, f.Reason = WrongAnswer, p.judge(c, check.Words(f.Actual))
	}
	if f.Reason != "" {
		o.failure, f.Answer = f, p.answer(c)
		f.Expected = f.Answer
		if p.describe != nil {
			f.Expected = p.describe(c)
		}
	}
	return o
}

// tryAll yields the outcomes in the cases' order. A time-out may be the other jobs' fault, so
// it counts only if it comes again with the machine to itself.
func (p problem[C]) tryAll(ctx context.Context, t Test, cases []C) iter.Seq[outcome[C]] {
	return func(yield func(outcome[C]) bool) {
		for len(cases) > 0 {
			for o := range p.tryTogether(ctx, t, cases) {
				if t.Jobs > 1 && o.is(TimeOut) {
					break
				}
				if !yield(o) {
					return
				}
				cases = cases[1:]
			}
			if len(cases) == 0 || !yield(p.try(ctx, t, cases[0])) {
				return
			}
			cases = cases[1:]
		}
	}
}

// tryTogether yields the outcomes in the cases' order, while it works ahead on t.Jobs at once.
func (p problem[C]) tryTogether(ctx context.Context, t Test, cases []C) iter.Seq[outcome[C]] {
	return func(yield func(outcome[C]) bool) {
		ctx, stop := context.WithCancel(ctx)
		var jobs errgroup.Group
		jobs.SetLimit(max(t.Jobs, 1))
		defer func() { stop(); _ = jobs.Wait() }()
		var pending []chan outcome[C]
		for next := 0; next < len(cases) || len(pending) > 0; {
			// One job never starts a case before the last is judged, so a program may keep state.
			if next == len(cases) || len(pending) > 8*max(t.Jobs-1, 0) || len(pending) > 0 && len(pending[0]) > 0 {
				if !yield(<-pending[0]) {
					return
				}
				pending = pending[1:]
				continue
			}
			c, done := cases[next], make(chan outcome[C], 1)
			jobs.Go(func() error { done <- p.try(ctx, t, c); return nil })
			pending, next = append(pending, done), next+1
		}
	}
}
