package gotest

import (
	"context"
	"math"
	"os"
	"strings"
	"time"

	"github.com/google/pprof/profile"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// probe is a trial that also shows how the benchmark's goroutines work together.
type probe struct {
	trial
	// blocked is how long they waited for each other, on channels, locks and the like.
	blocked time.Duration
}

func (b *Benchmark) probe(ctx context.Context, iterations int) (p probe, err error) {
	// At this rate in nanoseconds, even a benchmark of channels hardly slows down.
	const rate = "20000"
	file := b.Package.binary + ".block"
	p.trial, err = b.try(ctx, iterations, proc.Command{Watch: proc.WatchCPU}, "-test.blockprofile="+file, "-test.blockprofilerate="+rate)
	if err != nil {
		return p, err
	}
	data, _ := os.ReadFile(file)
	_ = os.Remove(file)
	p.blocked = blockedTime(data, p.elapsed*time.Duration(iterations))
	return p, nil
}

// blockedTime adds up a block profile, apart from the waits of package testing itself. If
// there is no profile, it assumes the worst.
func blockedTime(data []byte, worst time.Duration) (blocked time.Duration) {
	waits, err := profile.ParseData(data)
	if err != nil {
		return worst
	}
	for _, sample := range waits.Sample {
		var callers []string
		for _, location := range sample.Location {
			for _, line := range location.Line {
				if !strings.HasPrefix(line.Function.Name, "runtime.") {
					callers = append(callers, line.Function.Name)
				}
			}
		}
		if len(callers) > 0 && !strings.HasPrefix(callers[0], "testing.") {
			blocked += time.Duration(sample.Value[len(sample.Value)-1])
		}
	}
	return blocked
}

// canShare reports whether the time that a benchmark has on a shared CPU stands for the
// time that it would take alone.
func (b *Benchmark) canShare(ctx context.Context, r ramp) (bool, error) {
	cpu, timed := proc.CurrentCPU(), r.last.timed()
	cpus, _ := r.last.usage.Share(r.last.ended, timed)
	switch {
	case cpu == nil, timed < shortestShared:
		return false, nil
	case r.untimed() > timed/4, timed > r.last.elapsed:
		// It stops its timer often, or reports a time of its own making.
		return false, nil
	case r.blocked() > timed/50, cpus > 1.1 && r.last.Value(results.UnitBytes) == 0:
		// It works in parallel, and the other threads are not the garbage collector's.
		return false, nil
	}
	for _, v := range r.last.Values {
		if _, known := timePower(v.Unit); !known {
			return false, nil
		}
	}
	alone, err := b.try(ctx, r.n, proc.Command{CPU: cpu, Watch: proc.WatchThreads})
	if _, dropped := subject.OutcomeOf(b, err); dropped {
		// It may be named for the number of CPUs, or skip itself when there is one.
		return false, nil
	}
	return alone.usage.Busy(alone.ended, alone.timed()) && sameWork(r.last.trial, alone), err
}

// sameWork reports whether a benchmark did the same on one CPU as it did on all. It may not
// if it sizes its work by their number.
func sameWork(onAll, onOne trial) bool {
	// CPU times differ this much from noise alone.
	const noise, rounding = 1.6, 0.02
	cpu := func(t trial) float64 {
		share, _ := t.usage.Share(t.ended, t.timed())
		return min(share, 1) * t.Nanoseconds()
	}
	// Besides the benchmark, the runtime allocates a little for each thread.
	for unit, perRun := range map[string]float64{results.UnitBytes: 32 << 10, results.UnitAllocs: 64} {
		if math.Abs(onAll.Value(unit)-onOne.Value(unit)) > rounding*onAll.Value(unit)+perRun/float64(onAll.Iterations) {
			return false
		}
	}
	return cpu(onAll) < noise*cpu(onOne) && cpu(onOne) < noise*cpu(onAll)
}
