package worker

import (
	"runtime"
	"time"

	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// slice is about how long a worker runs before it looks at the clock, and lets the next
// one on its CPU run. A machine's speed hardly changes over a few such slices.
const slice = 100 * time.Microsecond

func (j job) time(op Op) (reply, error) {
	started := time.Now()
	clock := func() time.Duration { return time.Since(started) }
	if j.Shared {
		clock = proc.OwnCPUTime
	}
	l := looper{op: op, clock: clock, shared: j.Shared, batch: 1}
	if err := l.warmUp(j.WarmUp); err != nil {
		return reply{}, err
	}
	if j.Profile != "" {
		defer j.startProfile()()
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	iterations, elapsed, err := l.loop(j.Benchtime)
	runtime.ReadMemStats(&after)
	return reply{Iterations: iterations, Elapsed: elapsed, Bytes: after.TotalAlloc - before.TotalAlloc, Allocs: after.Mallocs - before.Mallocs}, err
}

// looper runs an operation in batches that last about a slice.
type looper struct {
	op     Op
	clock  func() time.Duration
	shared bool
	batch  int
}

// warmUp runs the operation for at most about limit. One that allocates quickly runs until
// the heap has been collected, since memory is slow the first time that it is touched.
func (l *looper) warmUp(limit time.Duration) error {
	const step, quickly = time.Millisecond, 64 << 10
	var first, now runtime.MemStats
	runtime.ReadMemStats(&first)
	for spent, allocated := time.Duration(0), first.TotalAlloc; spent < limit; allocated = now.TotalAlloc {
		_, elapsed, err := l.loop(subject.Benchtime{Duration: step})
		runtime.ReadMemStats(&now)
		if err != nil || now.NumGC > first.NumGC || now.TotalAlloc-allocated < quickly {
			return err
		}
		spent += elapsed
	}
	return nil
}

func (l *looper) loop(goal subject.Benchtime) (iterations int, elapsed time.Duration, err error) {
	for iterations < goal.Count || elapsed < goal.Duration {
		batch, run := l.batch, l.op.Run
		if goal.Count > 0 {
			batch = min(batch, goal.Count-iterations)
		}
		started := l.clock()
		for range batch {
			if err := run(); err != nil {
				return 0, 0, err
			}
		}
		took := l.clock() - started
		iterations, elapsed = iterations+batch, elapsed+took
		if took < slice*2/3 {
			l.batch = 2 * batch
		}
		if l.shared {
			proc.Yield()
		}
	}
	return iterations, elapsed, nil
}
