package gotest

import (
	"context"
	"time"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// pilot is what a few trial runs have shown of a benchmark.
type pilot struct {
	// cost is the nanoseconds that an iteration takes, with any part that is not timed.
	cost float64
	// fixed is the timed work that does not grow with the iterations, such as a set-up
	// with no ResetTimer after it.
	fixed time.Duration
	// setUp is how long the process takes apart from its iterations.
	setUp time.Duration
	bytes float64 // allocated by an iteration
	// sharable is true if its time can be told from the CPU time that it uses.
	sharable bool
	// cpus is how many CPUs it uses. The garbage collector takes that above 1.
	cpus float64
}

const (
	// goTestTime is go test's default benchtime, past which it runs no more iterations.
	goTestTime = time.Second
	// watchedTime is long enough to see how a benchmark uses its threads.
	watchedTime = 70 * time.Millisecond
	// maxIterations is go test's own limit.
	maxIterations = 1_000_000_000
)

// Check runs the benchmark for more and more iterations, until it has seen enough.
func (b *Benchmark) Check(ctx context.Context) error {
	if b.dropped != nil {
		return b.dropped
	}
	watched := proc.Command{Watch: proc.WatchThreads}
	first, err := b.try(ctx, 1, watched)
	last, n, setUp := first, 1, max(first.elapsed-first.timed(), 0)
	// A benchmark that loops over b.N is first run once, and so is set up twice.
	untimed := func() time.Duration {
		return max(last.elapsed-last.timed()-first.timed()-5*setUp/2-20*time.Millisecond, 0)
	}
	for err == nil && n < maxIterations {
		spent := last.timed() + untimed()
		if spent >= goTestTime || spent >= max(watchedTime, 3*first.timed()/2) {
			break
		}
		growth := min(1.4*float64(watchedTime)/float64(spent+1), 100)
		if n > 1 && spent >= watchedTime {
			growth = 4 // so far it has mostly been the fixed cost
		}
		n = int(min(float64(n)*max(growth, 2), maxIterations))
		last, err = b.try(ctx, n, watched)
	}
	if err != nil {
		return err
	}
	share, _ := last.usage.Share(last.ended, last.timed())
	p := &pilot{
		cost: max(float64(last.timed()+untimed())/float64(n), 0.01), fixed: max(first.timed()-2*last.timed()/time.Duration(n), 0),
		setUp: setUp, bytes: last.Value(results.UnitBytes), cpus: max(share, 1),
	}
	// If it stops its timer often, nobody can tell how much of the CPU it had while timed.
	if untimed() < last.timed()/8 && last.timed() <= last.elapsed {
		p.sharable, err = b.canShare(ctx, last, n)
	}
	b.pilot = p
	return err
}

func (b *Benchmark) canShare(ctx context.Context, t trial, iterations int) (bool, error) {
	cpu := proc.CurrentCPU()
	for _, v := range t.Values {
		if _, known := timePower(v.Unit); !known {
			return false, nil
		}
	}
	var err error
	if cpu != nil && !t.usage.Serial(t.ended, t.timed()) && t.Value(results.UnitBytes) > 0 {
		// The other threads may be only the garbage collector's.
		t, err = b.try(ctx, iterations, proc.Command{Watch: proc.WatchThreads, Env: []string{"GOGC=off", "GOMEMLIMIT=1GiB"}})
	}
	serial := err == nil && cpu != nil && t.usage.Serial(t.ended, t.timed())
	if serial {
		// It may be named for runtime.NumCPU, or skip itself when that is 1.
		_, err = b.try(ctx, 1, proc.Command{CPU: cpu})
	}
	if _, dropped := subject.OutcomeOf(b, err); dropped {
		return false, nil
	}
	return serial, err
}
