package subject

import (
	"math/rand/v2"
	"sync"
	"time"

	"example.com/gridlab/bench/internal/sys/proc"
)

// Pairing is how the samples of one round are made to meet the same machine.
type Pairing int

// The pairings, from the one that suits everything to the most precise.
const (
	// Turns runs them one after the other.
	Turns Pairing = iota
	// Slices gives each the whole machine for a few milliseconds at a time, and pauses the
	// others. It is wrong for code that sleeps or waits for input.
	Slices
	// SharedCPU runs them all at once on one CPU, and charges each for its CPU time. It is
	// also wrong for code that has work for a second CPU.
	SharedCPU
)

// MostAtOnce bounds the processes that hold their memory at the same time.
const MostAtOnce = 16

// slice is long enough to make refilling the caches a small part of it.
const slice = 10 * time.Millisecond

// Slot says where a sample is taken. The zero Slot gives it the machine to itself.
type Slot struct {
	// CPU, if set, is the one CPU that this sample shares with others. The subject must
	// then report only the time for which it was running.
	CPU *int
	// Others is how many other samples run at the same time.
	Others int
	// ID is the same for all of them, and for no other samples.
	ID uint64

	relay *proc.Relay
	seat  int
}

// Together calls take for each number below count, with a slot for the pairing. The calls
// overlap, unless the pairing is Turns or the system allows no other.
func Together(count int, pairing Pairing, take func(i int, slot Slot)) {
	TogetherOn(nil, count, pairing, take)
}

// TogetherOn is [Together] with the CPU that is to be shared. With none, the system chooses.
func TogetherOn(cpu *int, count int, pairing Pairing, take func(i int, slot Slot)) {
	slot := Slot{Others: count - 1, ID: rand.Uint64()}
	switch pairing {
	case SharedCPU:
		if slot.CPU = cpu; cpu == nil {
			slot.CPU = proc.CurrentCPU()
		}
	case Slices:
		slot.relay = proc.NewRelay(count, slice)
		defer slot.relay.Close()
	}
	var running sync.WaitGroup
	for i := range count {
		if slot.Pairing() == Turns {
			take(i, Slot{})
			continue
		}
		own := slot
		if own.relay != nil {
			own.seat = i
		}
		running.Go(func() { take(i, own) })
	}
	running.Wait()
}

// Pairing returns the pairing that the slot belongs to.
func (s Slot) Pairing() Pairing {
	switch {
	case s.CPU != nil:
		return SharedCPU
	case s.relay != nil:
		return Slices
	}
	return Turns
}

// Enter lets a Go program run in the slot, until it leaves. It may be paused before and after.
func (s Slot) Enter(p *proc.Process) (leave func() proc.Usage) {
	switch s.Pairing() {
	case SharedCPU:
		defer p.Resume()
		return p.HoldTo(*s.CPU)
	case Slices:
		return s.relay.Join(s.seat, p)
	}
	p.Resume()
	return func() proc.Usage { return nil }
}

// Share returns the part of a period that was the program's own, and not the others'.
func (s Slot) Share(usage proc.Usage, period proc.Period) float64 {
	share, known := usage.Unpaused(period)
	if s.CPU != nil {
		share, known = usage.CPUs(period)
	}
	if !known {
		return 1 // it ran alone, or was over before anything could interrupt it
	}
	return share
}
