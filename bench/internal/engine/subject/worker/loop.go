package worker

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"runtime"
	"time"

	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/bench/internal/sys/proc"
)

const (
	// slice is how long a worker runs before it lets the next one on its CPU run. A
	// machine's speed hardly changes over a few such slices.
	slice = 150 * time.Microsecond
	// shortestBatch of operations makes the look at the clock after it cost next to nothing.
	shortestBatch = 10 * time.Microsecond
	// A garbage collection costs about three times as much in this program as in a test
	// binary. So many untouched bytes make collections as much rarer, and so keep ns/op
	// near to what go test gives.
	ballast = 7 << 20
)

func (j job) time(op operation.Op) (reply, error) {
	defer runtime.KeepAlive(make([]byte, ballast))
	started := time.Now()
	clock := func() time.Duration { return time.Since(started) }
	if j.Slot.CPU != nil {
		clock = proc.OwnCPUTime
	}
	l := looper{op: op, clock: clock, batch: 1}
	if j.WarmUp {
		if err := l.warmUp(); err != nil {
			return reply{}, err
		}
	}
	if j.Slot.CPU != nil {
		leave, err := j.join()
		if err != nil {
			return reply{}, err
		}
		defer leave()
		l.shared = true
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

// join waits until the other workers of the slot are warm too, and then moves to their CPU.
// Until then they may use any, since starting takes longer than a sample.
func (j job) join() (leave func(), err error) {
	// One that has crashed or hung will never come.
	const patience = 500 * time.Millisecond
	// Each worker that is ready adds a byte to a file.
	ready, err := os.OpenFile(fmt.Sprint(j.InputFile, ".", j.Slot.ID), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	_, err = ready.WriteString(".")
	for started := time.Now(); err == nil && time.Since(started) < patience; time.Sleep(time.Millisecond) {
		var info os.FileInfo
		info, err = ready.Stat()
		if err == nil && info.Size() > int64(j.Slot.Others) {
			break
		}
	}
	if err := cmp.Or(err, ready.Close()); err != nil {
		return nil, err
	}
	return proc.MoveTo(*j.Slot.CPU)
}

// looper runs an operation in slices, and within those in batches.
type looper struct {
	op     operation.Op
	clock  func() time.Duration
	shared bool
	batch  int
}

// warmUp runs the operation for a moment. If it allocates quickly, the heap is then given
// its full size, since memory is slow the first time that it is touched.
func (l *looper) warmUp() error {
	const quickly, headroom = 64 << 10, ballast + 2<<20
	moment := subject.Benchtime{Duration: time.Millisecond}
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	_, _, err := l.loop(moment)
	runtime.ReadMemStats(&after)
	if err != nil || after.NumGC > before.NumGC || after.TotalAlloc-before.TotalAlloc < quickly {
		return err
	}
	runtime.KeepAlive(bytes.Repeat([]byte{1}, headroom))
	runtime.GC()
	_, _, err = l.loop(moment)
	return err
}

func (l *looper) loop(goal subject.Benchtime) (iterations int, elapsed time.Duration, err error) {
	most := cmp.Or(goal.Count, math.MaxInt)
	for iterations < goal.Count || elapsed < goal.Duration {
		started := l.clock()
		done, err := l.runSlice(most - iterations)
		if err != nil {
			return 0, 0, err
		}
		iterations, elapsed = iterations+done, elapsed+l.clock()-started
		if l.shared {
			proc.Yield()
		}
	}
	return iterations, elapsed, nil
}

// runSlice runs the operation for a slice, or for at most so many iterations.
func (l *looper) runSlice(most int) (done int, err error) {
	started, run := time.Now(), l.op.Run
	for passed := time.Duration(0); passed < slice && done < most; {
		batch, before := min(l.batch, most-done), passed
		for range batch {
			if err := run(); err != nil {
				return 0, err
			}
		}
		done, passed = done+batch, time.Since(started)
		if passed-before < shortestBatch {
			l.batch = 2 * batch
		}
	}
	return done, nil
}
