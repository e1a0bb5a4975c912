package tiling

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// tilesPerThread is the least share of a round that is worth a thread.
const tilesPerThread = 48

// crew is the goroutines that run workers besides the caller's. A round lasts about as
// long as waking a thread does, so they spin between rounds, and are dismissed when
// rounds become small.
type crew struct {
	shares  []share
	stop    atomic.Bool
	running sync.WaitGroup
}

// share is one worker's part of a round. Whoever takes it does it, so the round
// does not wait for a goroutine that the system has not scheduled.
type share struct {
	worker      *worker
	colour      int
	ready, done atomic.Bool
	_           [64]byte // keeps two shares off one cache line
}

func (s *share) tryRun() {
	if s.ready.Load() && s.ready.CompareAndSwap(true, false) {
		w, started := s.worker, time.Now()
		w.visitAll(s.colour)
		w.load = load{w.load.rounds + 1, w.load.visits + len(w.round), w.load.busy + time.Since(started)}
		s.done.Store(true)
	}
}

func (e *engine) visitRound(colour int) {
	tiles, threads := e.queued(colour), 1
	if e.Threaded && tiles >= 2*tilesPerThread {
		threads = min(tiles/tilesPerThread, runtime.GOMAXPROCS(0))
	}
	if threads > len(e.workers) || tiles < tilesPerThread/2 {
		e.dismissCrew()
	}
	if threads == 1 {
		for _, w := range e.workers {
			w.visitAll(colour)
		}
		return
	}
	e.balance(threads)
	if e.crew == nil {
		e.hireCrew()
	}
	shares := e.crew.shares
	for i := range shares {
		shares[i].colour = colour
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

func (e *engine) hireCrew() {
	c := &crew{shares: make([]share, len(e.workers))}
	for i := range c.shares {
		s := &c.shares[i]
		s.worker = e.workers[i]
		if i > 0 {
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
	for range 1 << 16 {
		if flag.Load() {
			return
		}
	}
	runtime.Gosched()
}
