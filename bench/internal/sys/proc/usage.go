package proc

import (
	"maps"
	"slices"
	"time"
)

// Watch is how closely a program is watched while it runs.
type Watch int

// The ways to watch. Only Linux records anything.
const (
	Unwatched    Watch = iota
	WatchCPU           // enough for [Usage.Share] and [Usage.Asleep]
	WatchThreads       // enough for [Usage.Busy] too
)

// Usage is a series of looks at a running program, about a millisecond apart.
type Usage []look

type look struct {
	at  time.Time
	cpu time.Duration // used so far, by all threads
	// threads is indexed by thread ID. It is nil if they were not looked at.
	threads map[string]thread
}

type thread struct {
	cpu time.Duration
	// ready is true if it is running, or waiting only for a CPU.
	ready bool
}

// Share returns how many CPUs the program used on average, over a period of the given
// length before end. It is false if the program was not watched for long enough.
func (u Usage) Share(end time.Time, length time.Duration) (float64, bool) {
	if len(u) < 2 {
		return 0, false
	}
	// The caller may have heard of the end only after the program had gone.
	last := u[slices.IndexFunc(u, func(l look) bool { return l.cpu == u[len(u)-1].cpu })].at
	if last.Before(end) {
		end = last
	}
	start := end.Add(-length)
	if start.Before(u[0].at) {
		start = u[0].at
	}
	used := u.cpuAt(end) - u.cpuAt(start)
	return used / float64(end.Sub(start)), used > 0
}

// stall is how long a program must get nowhere before [WatchCPU] looks at its threads.
// Waiting for a turn on a shared CPU seldom takes that long.
const stall = 5 * time.Millisecond

// stalled reports whether the program has hardly run for the last stall.
func (u Usage) stalled() bool {
	last := u[len(u)-1]
	before := u.firstFrom(last.at.Add(-stall))
	return before > 0 && last.cpu-u[before-1].cpu < stall/20
}

// Asleep returns the part of such a period in which the program was seen to want no CPU.
func (u Usage) Asleep(end time.Time, length time.Duration) float64 {
	var asleep time.Duration
	for i := max(u.firstFrom(end.Add(-length)), 1); i < u.firstFrom(end); i++ {
		if len(u[i].threads) > 0 && !slices.ContainsFunc(slices.Collect(maps.Values(u[i].threads)), func(t thread) bool { return t.ready }) {
			asleep += u[i].at.Sub(u[i-1].at)
		}
	}
	return float64(asleep) / float64(max(length, 1))
}

func (u Usage) firstFrom(t time.Time) int {
	i, _ := slices.BinarySearchFunc(u, t, func(l look, t time.Time) int { return l.at.Compare(t) })
	return i
}

func (u Usage) cpuAt(t time.Time) float64 {
	i := min(max(u.firstFrom(t), 1), len(u)-1)
	before, after := u[i-1], u[i]
	return float64(before.cpu) + float64(after.cpu-before.cpu)*float64(t.Sub(before.at))/float64(after.at.Sub(before.at))
}

// Busy reports whether the program wanted a CPU all through such a period, and so did not
// sleep or wait for input. Unlike its CPU time, that can be told on a loaded machine too.
func (u Usage) Busy(end time.Time, length time.Duration) bool {
	const (
		fewestLooks = 20
		// The period's ends are known only roughly, so this part of it is left off each.
		margin = 16
		// A thread with less than this share of the work is one of the runtime's helpers.
		helperShare = 0.05
		// A look is not an instant, so it may miss work that passes between threads.
		idleShare = 0.01
	)
	looks := u[u.firstFrom(end.Add(-length+length/margin)):u.firstFrom(end.Add(-length/margin))]
	// A look that found no thread came after the program's end.
	looks = slices.DeleteFunc(slices.Clone(looks), func(l look) bool { return len(l.threads) == 0 })
	if len(looks) < fewestLooks {
		return false
	}
	first, last := looks[0], looks[len(looks)-1]
	idle := slices.DeleteFunc(slices.Clone(looks), func(l look) bool {
		for id, t := range l.threads {
			if t.ready && float64(last.threads[id].cpu-first.threads[id].cpu) > helperShare*float64(last.cpu-first.cpu) {
				return true
			}
		}
		return false
	})
	return float64(len(idle)) <= idleShare*float64(len(looks))
}
