package gotest

import (
	"cmp"
	"context"
	"time"

	"example.com/gridlab/bench/internal/engine/results"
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

// collectsOften reports whether it allocates enough to keep the garbage collector at work.
func (p *pilot) collectsOften() bool {
	const bytesPerNanosecond = 0.03
	return p.bytes > bytesPerNanosecond*p.cost
}

const (
	// goTestTime is go test's default benchtime, past which it runs no more iterations.
	goTestTime = time.Second
	// watchedTime is long enough to see how a benchmark uses its threads.
	watchedTime = 70 * time.Millisecond
	// maxIterations is go test's own limit.
	maxIterations = 1_000_000_000
)

// Check runs the benchmark's pilot. A disturbed pilot may wrongly rule out sharing a CPU,
// for its whole heat, so two more can outvote it if they are cheap.
func (b *Benchmark) Check(ctx context.Context) error {
	const cheap = time.Second
	if b.dropped != nil {
		return b.dropped
	}
	started := time.Now()
	err := b.runPilot(ctx)
	if err != nil || b.pilot.sharable || time.Since(started) > cheap || proc.CurrentCPU() == nil {
		return err
	}
	err = b.runPilot(ctx)
	if err != nil || !b.pilot.sharable {
		return err
	}
	return b.runPilot(ctx)
}

// runPilot runs the benchmark for more and more iterations, until it has seen enough.
func (b *Benchmark) runPilot(ctx context.Context) error {
	first, err := b.probe(ctx, 1)
	r, most := ramp{first, first, 1}, cmp.Or(b.Package.tree.Flags.Benchtime.Count, maxIterations)
	for err == nil && r.n < most && r.growth() > 1 {
		r.n = int(min(float64(r.n)*r.growth(), float64(most)))
		r.last, err = b.probe(ctx, r.n)
	}
	if err != nil {
		return err
	}
	b.pilot = r.pilot()
	b.pilot.sharable, err = b.canShare(ctx, r)
	return err
}

// ramp is a trial of one iteration, and the latest trial, which had n.
type ramp struct {
	first, last probe
	n           int
}

func (r ramp) setUp() time.Duration { return max(r.first.elapsed-r.first.timed(), 0) }

// untimed is how long the latest trial's iterations ran with the timer stopped.
func (r ramp) untimed() time.Duration {
	// A benchmark that loops over b.N is first run once, and so is set up twice. The rest
	// allows for noise.
	return max(r.last.elapsed-r.last.timed()-r.first.timed()-5*r.setUp()/2-20*time.Millisecond, 0)
}

// blocked is how long goroutines waited for each other, apart from in the set-up.
func (r ramp) blocked() time.Duration {
	if r.n == 1 {
		return r.last.blocked
	}
	return r.last.blocked - r.first.blocked
}

// growth returns how many times as many iterations to try next, or 1 if that was enough.
func (r ramp) growth() float64 {
	switch spent := r.last.timed() + r.untimed(); {
	case spent >= goTestTime, spent >= max(watchedTime, 3*r.first.timed()/2):
		return 1
	case r.n > 1 && spent >= watchedTime:
		return 4 // so far it has mostly been the fixed cost
	default:
		return min(max(1.4*float64(watchedTime)/float64(spent+1), 2), 100)
	}
}

func (r ramp) pilot() *pilot {
	timed := r.last.timed()
	share, _ := r.last.usage.Share(r.last.ended, timed)
	return &pilot{
		cost: max(float64(timed+r.untimed())/float64(r.n), 0.01), fixed: max(r.first.timed()-2*timed/time.Duration(r.n), 0),
		setUp: r.setUp(), bytes: r.last.Value(results.UnitBytes), cpus: max(share, 1),
	}
}
