package proc

import (
	"sync"
	"time"
)

// Relay gives the whole machine to each of several programs in turn, for a few
// milliseconds at a time. It needs [CanPair]. A seat that is empty keeps its turn, so every
// program gets the same share of the time from its start to its end.
type Relay struct {
	mu    sync.Mutex
	seats []*seat
	// turn is the seat whose program is running.
	turn int
	stop func()
}

type seat struct {
	*Process
	usage Usage
}

// NewRelay starts a relay, which must be closed.
func NewRelay(seats int, slice time.Duration) *Relay {
	r := &Relay{seats: make([]*seat, seats)}
	r.stop = repeat(slice, r.pass)
	return r
}

// Close ends the relay.
func (r *Relay) Close() { r.stop() }

// Join gives a program a seat. It is paused when it leaves.
func (r *Relay) Join(place int, p *Process) (leave func() Usage) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := &seat{Process: p}
	r.seats[place] = s
	s.Pause()
	if place == r.turn {
		s.resume()
	}
	return func() Usage {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.seats[place] = nil
		if place == r.turn {
			s.pause()
		}
		return s.usage
	}
}

func (r *Relay) pass() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s := r.seats[r.turn]; s != nil {
		s.pause()
	}
	r.turn = (r.turn + 1) % len(r.seats)
	if s := r.seats[r.turn]; s != nil {
		s.resume()
	}
}

func (s *seat) pause() {
	isSeen := s.usage.add(s.Process, true)
	s.Pause()
	if isSeen {
		last := &s.usage[len(s.usage)-1]
		last.at, last.paused = time.Now(), true
	}
}

func (s *seat) resume() {
	// The clock of a running program lags by up to a tick, so the look before this one was too low.
	if s.usage.add(s.Process, false) && len(s.usage) > 1 {
		s.usage[len(s.usage)-2].cpu = s.usage[len(s.usage)-1].cpu
	}
	s.Resume()
}
