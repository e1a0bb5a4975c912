package proc

import (
	"math"
	"testing"
	"time"
)

// usageOf has a look each millisecond. For each, state says whether the program has a CPU
// until the next, and how many of its two threads want one.
func usageOf(milliseconds int, state func(i int) (running bool, ready int)) (u Usage, end time.Time) {
	var cpu time.Duration
	for i := range milliseconds + 1 {
		running, ready := state(i)
		// The runtime's helper is always ready, and never gets anything done.
		threads := map[int]thread{1: {cpu / 2, ready > 0}, 2: {cpu / 2, ready > 1}, 3: {0, true}}
		u = append(u, look{at: time.UnixMilli(int64(i)), cpu: cpu, threads: threads, paused: !running})
		if running {
			cpu += time.Millisecond
		}
	}
	return u, time.UnixMilli(int64(milliseconds))
}

func TestSharesAreOfTheTimedPeriodAlone(t *testing.T) {
	// It has the CPU to itself, then a quarter of it, and has ended 10 ms before we hear.
	u, end := usageOf(210, func(i int) (bool, int) { return i < 100 || i < 200 && i%4 == 3, 1 })
	for length, want := range map[time.Duration]float64{100 * time.Millisecond: 0.25, 150 * time.Millisecond: 0.5, time.Hour: 0.625} {
		if got, ok := u.CPUs(Period{end, length}); !ok || math.Abs(got-want) > 1e-9 {
			t.Errorf("CPUs over %v: got %v, want %v", length, got, want)
		}
	}
	for length, want := range map[time.Duration]float64{100 * time.Millisecond: 0.25, 150 * time.Millisecond: 0.5} {
		if got, ok := u.Unpaused(Period{end.Add(-10 * time.Millisecond), length}); !ok || math.Abs(got-want) > 1e-9 {
			t.Errorf("unpaused over %v: got %v, want %v", length, got, want)
		}
	}
	if _, ok := u[:1].CPUs(Period{end, time.Second}); ok {
		t.Error("one look gave a share")
	}
}

func TestWaitingForACPUIsDemandAndSleepingIsNot(t *testing.T) {
	for name, c := range map[string]struct {
		state         func(i int) (running bool, ready int)
		none, several float64
	}{
		"on a loaded machine": {func(i int) (bool, int) { return i%3 == 0, 1 }, 0, 0},
		"sleeps in set-up":    {func(i int) (bool, int) { return i > 100, min(i/101, 1) }, 0, 0},
		"sleeps a tenth":      {func(i int) (bool, int) { return i%10 > 0, min(i%10, 1) }, 0.1, 0},
		"has a helper":        {func(i int) (bool, int) { return true, 1 + i%2 }, 0, 0.5},
	} {
		u, end := usageOf(200, c.state)
		d := u.Demand(Period{end, 100 * time.Millisecond})
		share := func(looks int) float64 { return float64(looks) / float64(d.Looks) }
		if d.Looks < 90 || math.Abs(share(d.Idle)-c.none) > 0.01 || math.Abs(share(d.Several)-c.several) > 0.01 {
			t.Errorf("%s: %+v", name, d)
		}
	}
}

func TestAThreadThatHasEndedByTheLastLookWasNotAsleep(t *testing.T) {
	u, end := usageOf(200, func(int) (bool, int) { return true, 1 })
	for _, l := range u[190:] {
		delete(l.threads, 1)
	}
	if d := u.Demand(Period{end, 100 * time.Millisecond}); d.Idle > 10 {
		t.Errorf("%+v", d)
	}
}

func TestAnIdleMomentIsNoSleep(t *testing.T) {
	u, end := usageOf(200, func(i int) (bool, int) { return true, min(i%10, 1) })
	for i := range u {
		u[i].wokeAtOnce = i%20 == 0
	}
	if d := u.Demand(Period{end, 100 * time.Millisecond}); d.Idle != 9 || d.Asleep != 5 {
		t.Errorf("%+v", d)
	}
}

func TestOverlapShowsASecondCPUThatLoadHidesInTheMean(t *testing.T) {
	// In every other slice of 10 ms, another program takes half of the CPU.
	for perSlice, want := range map[time.Duration]float64{10 * time.Millisecond: 0, 13 * time.Millisecond: 3.0 / 18} {
		var u Usage
		var cpu time.Duration
		for i := range 101 {
			u = append(u, look{at: time.UnixMilli(int64(10 * i)), cpu: cpu})
			cpu += []time.Duration{perSlice, 5 * time.Millisecond}[i%2]
		}
		if got := u.Demand(Period{time.UnixMilli(1000), time.Second}).Overlap; math.Abs(got-want) > 0.01 {
			t.Errorf("with %v in a slice: got %v, want %v", perSlice, got, want)
		}
	}
}
