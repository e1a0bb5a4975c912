package proc

import (
	"slices"
	"time"
)

// Watch is how closely a program is watched while it runs.
type Watch int

// The ways to watch. Only Linux records anything.
const (
	Unwatched    Watch = iota
	WatchCPU           // enough for [Usage.Share]
	WatchThreads       // enough for [Usage.Busy] too
)

// Usage is a series of looks at a running program, about a millisecond apart.
type Usage []look

type look struct {
	at  time.Time
	cpu time.Duration // used so far, by all threads
	// threads is indexed by thread ID.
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
