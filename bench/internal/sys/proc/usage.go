package proc

import (
	"slices"
	"time"
)

// Usage is a series of looks at a running program.
type Usage []look

type look struct {
	at  time.Time
	cpu time.Duration // used so far, by all threads
	// threads is indexed by thread ID. It is nil if they were not looked at.
	threads map[int]thread
	// wokeAtOnce is true if no thread was ready, but one was when they were looked at again.
	wokeAtOnce bool
	// paused is true if a [Relay] kept the program from running until the next look.
	paused bool
}

type thread struct {
	cpu time.Duration
	// ready is true if it is running, or waiting only for a CPU.
	ready bool
}

// Period is a stretch of time, such as the one that a benchmark timed.
type Period struct {
	End    time.Time
	Length time.Duration
}

func (p Period) start() time.Time { return p.End.Add(-p.Length) }

// CPUs returns how many CPUs the program used on average over a period. It is false if
// the program was not watched for long enough.
func (u Usage) CPUs(p Period) (float64, bool) {
	if len(u) < 2 {
		return 0, false
	}
	// The caller may have heard of the end only after the program had gone.
	last := u[slices.IndexFunc(u, func(l look) bool { return l.cpu == u[len(u)-1].cpu })].at
	if last.Before(p.End) {
		p.End = last
	}
	start := p.start()
	if start.Before(u[0].at) {
		start = u[0].at
	}
	used := u.cpuAt(p.End) - u.cpuAt(start)
	return used / float64(p.End.Sub(start)), used > 0
}

// Unpaused returns the part of a period in which a [Relay] let the program run. It is false
// if there was none.
func (u Usage) Unpaused(p Period) (float64, bool) {
	var unpaused time.Duration
	for i, l := range u {
		from, to := max(l.at.Sub(p.start()), 0), p.Length
		if i+1 < len(u) {
			to = min(u[i+1].at.Sub(p.start()), p.Length)
		}
		if !l.paused {
			unpaused += max(to-from, 0)
		}
	}
	return float64(unpaused) / float64(p.Length), unpaused > 0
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

// Demand is what a program wanted of the machine.
type Demand struct {
	// Looks is how often its threads were looked at. Idle counts the looks in which it wanted no CPU,
	// as when it sleeps or waits for input, and Several those in which it wanted more than one. Both
	// can be told on a loaded machine too.
	Looks, Idle, Several int
	// Asleep counts the idle looks that lasted. The others may be the runtime, passing work between its threads.
	Asleep int
	// Overlap is the share of its CPU time that it could only have had on a second CPU, within the
	// slices of a [Relay]. That shows even brief work in the background, if a CPU was free for it.
	Overlap float64
}

// Demand sums up the looks at the program in a period.
func (u Usage) Demand(p Period) (d Demand) {
	// The period's ends are known only roughly, so this part of it is left off each.
	const margin = 32
	looks := u[u.firstFrom(p.start().Add(p.Length/margin)):u.firstFrom(p.End.Add(-p.Length/margin))]
	d.Overlap = looks.overlap()
	looks = slices.DeleteFunc(slices.Clone(looks), func(l look) bool { return len(l.threads) == 0 })
	d.Looks = len(looks)
	workers := looks.workers()
	for _, l := range looks {
		switch ready := l.countReady(workers); {
		case ready > 1:
			d.Several++
		case ready == 0 && l.wokeAtOnce:
			d.Idle++
		case ready == 0:
			d.Idle++
			d.Asleep++
		}
	}
	return d
}

func (u Usage) overlap() float64 {
	var used, beyond time.Duration
	for i := 1; i < len(u); i++ {
		used += u[i].cpu - u[i-1].cpu
		beyond += max(u[i].cpu-u[i-1].cpu-u[i].at.Sub(u[i-1].at), 0)
	}
	return float64(beyond) / float64(max(used, 1))
}

// workers returns the threads that did real work during some looks. A thread may start or end among them.
func (u Usage) workers() (ids []int) {
	// A thread with less than this share of the work only keeps house for the runtime.
	const leastShare = 0.01
	used := map[int]time.Duration{}
	for _, l := range u {
		for id, t := range l.threads {
			used[id] = t.cpu - u[0].threads[id].cpu
		}
	}
	for id, cpu := range used {
		if float64(cpu) > leastShare*float64(u[len(u)-1].cpu-u[0].cpu) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (l look) countReady(ids []int) (ready int) {
	for _, id := range ids {
		if l.threads[id].ready {
			ready++
		}
	}
	return ready
}
