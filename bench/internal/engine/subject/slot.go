package subject

import (
	"math/rand/v2"
	"sync"
	"time"

	"example.com/gridlab/bench/internal/sys/proc"
)

// A Pairing is how the samples of one round are made to meet the same machine.
type Pairing int

// The pairings, from the one that suits everything to the most precise.
const (
	// Alone runs each side's whole program by itself, one after the other.
	Alone Pairing = iota
	// Turns takes the samples of a benchmark one after the other.
	Turns
	// Slices gives each the whole machine for a few milliseconds at a time, and pauses the
	// others. It is wrong for code that sleeps or waits for input.
	Slices
	// CPUTime is Slices, with each charged for its CPU time, so that other programs hardly matter.
	// It is also wrong for code that has work for a second CPU.
	CPUTime
)

// ShortestSlice is still long beside the time that it takes to pause one program and resume another.
const ShortestSlice = time.Millisecond

// A Slot says where a sample is taken. The zero Slot gives it the machine to itself.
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

// InTurns calls take for each number in order, one after the other. A random order keeps any luck
// of a place from staying with one side.
func InTurns(order []int, take func(i int, slot Slot)) {
	for _, i := range order {
		take(i, Slot{})
	}
}

// OnOneCPU makes the calls at once, with a CPU for them to share, if the system allows that.
func OnOneCPU(order []int, take func(i int, slot Slot)) {
	cpu := proc.CurrentCPU()
	if cpu == nil {
		InTurns(order, take)
		return
	}
	atOnce(order, Slot{CPU: cpu, ID: rand.Uint64()}, take)
}

// InSlices makes the calls at once, for samples of about some length that take the machine in slices.
func InSlices(order []int, length time.Duration, take func(i int, slot Slot)) {
	// A sample of many slices is little affected by where it starts and ends among them. The longest
	// slice makes refilling the caches a small part of it.
	const slices, longestSlice = 50, 10 * time.Millisecond
	relay := proc.NewRelay(len(order), min(max(length/slices, ShortestSlice), longestSlice))
	defer relay.Close()
	atOnce(order, Slot{relay: relay}, take)
}

func atOnce(order []int, slot Slot, take func(i int, slot Slot)) {
	var running sync.WaitGroup
	for seat, i := range order {
		own := slot
		own.Others, own.seat = len(order)-1, seat
		running.Go(func() { take(i, own) })
	}
	running.Wait()
}

// Enter lets a program run in the slot, until it leaves. It may be paused before and after.
func (s Slot) Enter(p *proc.Process) (leave func() proc.Usage) {
	if s.relay != nil {
		return s.relay.Join(s.seat, p)
	}
	p.Resume()
	return func() proc.Usage { return nil }
}
