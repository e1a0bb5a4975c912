package closure

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// Parallel is [Tiled] with the best kernel for this CPU, and shares each large
// round of visits among GOMAXPROCS threads. The result is the same on any number.
func Parallel(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, tiling{kernel: tile.Fastest(), threaded: true}.grow)
}

// tilesPerThread is the least share of a round that is worth a thread.
const tilesPerThread = 48

// crew is the helper goroutines. A round lasts about as long as waking a thread
// does, so they spin between rounds, and are dismissed when rounds become small.
type crew struct {
	shares  []share
	stop    atomic.Bool
	running sync.WaitGroup
}

// share is one worker's part of a round. Whoever takes it does it, so the round
// does not wait for a helper that the system has not scheduled.
type share struct {
	worker      *worker
	nodes       []*node
	ready, done atomic.Bool
	_           [64]byte // keeps two shares off one cache line
}

func (s *share) tryRun() {
	if s.ready.Load() && s.ready.CompareAndSwap(true, false) {
		s.worker.visitAll(s.nodes)
		s.done.Store(true)
	}
}

func (e *engine) visitRound() {
	threads := 1
	if e.threaded && len(e.round) >= 2*tilesPerThread {
		threads = min(len(e.round)/tilesPerThread, runtime.GOMAXPROCS(0))
	}
	if e.crew != nil && (threads > len(e.crew.shares) || len(e.round) < tilesPerThread/2) {
		e.dismissCrew()
	}
	if threads == 1 {
		e.workers[0].visitAll(e.round)
		return
	}
	if e.crew == nil {
		e.hireCrew(threads)
	}
	// Fixed shares in queue order keep most tiles on the core that has them cached.
	shares := e.crew.shares[:threads]
	for i := range shares {
		shares[i].nodes = e.round[i*len(e.round)/threads : (i+1)*len(e.round)/threads]
		shares[i].done.Store(false)
		shares[i].ready.Store(true)
	}
	for i := range shares {
		shares[i].tryRun()
	}
	for i := range shares {
		for !shares[i].done.Load() {
			pause(&shares[i].done)
		}
	}
}

func (e *engine) hireCrew(threads int) {
	for len(e.workers) < threads {
		e.workers = append(e.workers, &worker{kernel: e.kernel})
	}
	c := &crew{shares: make([]share, threads)}
	for i := range c.shares {
		s := &c.shares[i]
		if s.worker = e.workers[i]; i > 0 {
			c.running.Go(func() {
				for !c.stop.Load() {
					s.tryRun()
					pause(&s.ready)
				}
			})
		}
	}
	e.crew = c
}

func (e *engine) dismissCrew() {
	if e.crew != nil {
		e.crew.stop.Store(true)
		e.crew.running.Wait()
		e.crew = nil
	}
}

// pause waits a moment for flag, and then lets other goroutines run.
func pause(flag *atomic.Bool) {
	for range 4096 {
		if flag.Load() {
			return
		}
	}
	runtime.Gosched()
}
