package gotest

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/human"
)

const (
	// longestSample is the most that go test may need for one sample, for a timer to count as sound.
	longestSample = time.Minute
	// tooSlow is about what a brief run takes if a sample would take that long.
	tooSlow = time.Second
	// trialFactor is how much longer each trial of a timer is than the one before.
	trialFactor = 10
)

// A timerWatch looks into the benchmarks of a brief run that are slow to give a result. Package testing adds
// iterations until the timer has run long enough, so one whose timer is mostly stopped goes on for minutes.
type timerWatch struct {
	*Package
	trials sync.WaitGroup
	// end tells the watch that the latest benchmark is no longer running.
	end context.CancelFunc
	// begun and ended count the trials. endedEarlier is ended as it was when the latest benchmark started.
	begun, ended atomic.Int64
	endedEarlier int64

	lock sync.Mutex
	// faults has the evidence against each benchmark that was found out.
	faults map[string]string
}

func (p *Package) newTimerWatch() *timerWatch {
	return &timerWatch{Package: p, end: func() {}, faults: map[string]string{}}
}

// start watches a benchmark until the next one starts. It calls kill if there is no use in waiting for that.
func (w *timerWatch) start(ctx context.Context, name string, kill func()) {
	w.end()
	w.endedEarlier = w.ended.Load()
	running, end := context.WithCancel(ctx)
	w.end = end
	w.trials.Go(func() {
		fault := w.examine(ctx, running, &Benchmark{Package: w.Package, name: name, threads: 1})
		if fault == "" {
			return
		}
		w.lock.Lock()
		defer w.lock.Unlock()
		w.faults[name] = fault
		if running.Err() == nil {
			kill()
		}
	})
}

// hasIntruded reports whether a trial has run beside the latest benchmark. The two may have met at a lock or a port.
func (w *timerWatch) hasIntruded() bool { return w.begun.Load() > w.endedEarlier }

// isNew reports whether a benchmark has had no trial in any run so far, and notes that it has one now.
func (w *timerWatch) isNew(name string) bool {
	w.lock.Lock()
	defer w.lock.Unlock()
	wasExamined := w.examined[name]
	w.examined[name] = true
	return !wasExamined
}

// finish waits for the trials, and returns the faults.
func (w *timerWatch) finish() map[string]string {
	w.end()
	w.trials.Wait()
	return w.faults
}

// examine returns what is wrong with a benchmark's timer, or "". The context running ends when the benchmark does.
func (w *timerWatch) examine(ctx, running context.Context, b *Benchmark) string {
	began, full := time.Now(), b.fullLength().Duration
	isRunningAfter := func(d time.Duration) bool {
		select {
		case <-running.Done():
			return time.Since(began) >= d
		case <-time.After(d - time.Since(began)):
			return true
		}
	}
	if full == 0 || !isRunningAfter(tooSlow) || !w.isNew(b.name) {
		return ""
	}
	w.begun.Add(1)
	defer w.ended.Add(1)
	// A slow set-up or operation explains the wait, until that is far longer.
	first, err := b.Try(ctx, Trial{Length: subject.Benchtime{Count: 1}})
	if err != nil || !isRunningAfter(trialFactor*first.Elapsed) {
		return ""
	}
	// By then the iterations outweigh the set-up, and the start of the process.
	enough, last := max(trialFactor*first.Elapsed, tooSlow/trialFactor), first
	for n := trialFactor; last.Elapsed < enough; n *= trialFactor {
		if last, err = b.Try(ctx, Trial{Length: subject.Benchtime{Count: n}}); err != nil || n >= MostIterations {
			return ""
		}
	}
	iterations := min(float64(full)/last.Nanoseconds(), MostIterations)
	sample := iterations * last.Elapsed.Seconds() / float64(last.Iterations)
	if sample < longestSample.Seconds() {
		return ""
	}
	return fmt.Sprintf("its timer ran for %s of the %s that %d iterations took, so go test would need about %.0f minutes for one sample",
		human.Duration(last.Timed().Seconds()), human.Duration(last.Elapsed.Seconds()), last.Iterations, max(sample/time.Minute.Seconds(), 2))
}
