package gotest

import (
	"math"
	"slices"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// A Limit is the tightest pairing that suits a benchmark, and what rules out a tighter one.
type Limit struct {
	Pairing subject.Pairing
	Why     string
}

// NoLimit rules nothing out.
var NoLimit = Limit{Pairing: subject.CPUTime}

var (
	waits      = Limit{subject.Turns, "it sleeps, or waits for input"}
	hasOwnTime = Limit{subject.Turns, "it reports a time of its own"}
)

// Or returns the lower of two limits.
func (l Limit) Or(other Limit) Limit {
	if other.Pairing < l.Pairing {
		return other
	}
	return l
}

// FirstIsolated returns the first benchmark that allows no other run beside its own, even one that is
// paused, or nil. Only the benchmarks before it can be sampled in step.
func (p *Package) FirstIsolated() *Benchmark {
	for _, b := range p.Benchmarks {
		if b.Runs() && b.Limit.Pairing == subject.Alone {
			return b
		}
	}
	return nil
}

// MayBeCutShort reports whether a run that only takes too long may be killed. That would leave behind what it shares
// with later runs, such as a lock file.
func (p *Package) MayBeCutShort() bool { return p.FirstIsolated() == nil }

const (
	// mostLines is what a benchmark may print. A run in step waits for each line to be read.
	mostLines = 100
	// A benchmark waits only if so many looks found it asleep. The runtime's own pauses can give one or two.
	fewestAsleep = 4
	// mostAsleep is the share of such looks that a sample may have. A brief run may have far more,
	// since on a loaded machine its end is heard of late.
	mostAsleep, mostAsleepIfBrief = 0.025, 0.4
	// mostOverlap is the work of other threads that may be charged to a benchmark. The runtime's
	// own housekeeping takes less.
	mostOverlap = 0.02
	// mostSeveral is above the fifth of the looks in which the runtime is seen to move a goroutine.
	mostSeveral = 0.3
	// shortestPaired has room for twenty of the shortest slices.
	shortestPaired = 20 * subject.ShortestSlice
	// MostIterations is go test's own limit.
	MostIterations = 1e9
)

// limitOf returns what one run has shown of a benchmark. length is the run's benchtime, and sampled
// that of a sample.
func limitOf(e *ending, length, sampled subject.Benchtime) Limit {
	switch {
	case !proc.CanPair():
		return Limit{subject.Alone, "this system cannot keep programs in step"}
	case e.lines > mostLines:
		return Limit{subject.Alone, "it prints a lot"}
	case e.isOwnTime(length):
		return hasOwnTime
	case timedAt(sampled, e.Sample) < shortestPaired:
		return Limit{subject.Turns, "its samples are too brief for slices"}
	case sleeps(e.usage.Demand(e.period()), mostAsleepIfBrief):
		return waits
	}
	return NoLimit
}

func sleeps(d proc.Demand, most float64) bool {
	return d.Asleep >= fewestAsleep && float64(d.Asleep) > most*float64(d.Looks)
}

// limitOfPaired adds what only a run in slices can show, by its length and by its slower clock.
func (b *Benchmark) limitOfPaired(e *ending, length, sampled subject.Benchtime) Limit {
	limit := limitOf(e, length, sampled)
	// A clock that runs on through the pauses cannot give the same time as it gave alone.
	if e.Nanoseconds() == b.discovered.Nanoseconds() {
		return limit.Or(hasOwnTime)
	}
	// Its ramp takes up to twice the timed part again, and its set-up at most so many brief runs.
	const withRamp, setUps = 3, 5
	if e.elapsed > withRamp*e.Timed()+setUps*b.discovered.elapsed {
		return limit.Or(Limit{subject.Turns, "it stops its timer for most of its run"})
	}
	// Work after its timer has stopped would be taken for the timed part, and could hide a sleep in that.
	if sleeps(e.usage.Demand(proc.Period{End: e.arrived, Length: e.elapsed}), mostAsleep) {
		return limit.Or(waits)
	}
	for _, v := range e.Values {
		if _, known := b.powerOfClock(v.Unit, e.Sample); !known {
			return limit.Or(Limit{subject.Turns, "it reports " + v.Unit + ", which may depend on the clock"})
		}
	}
	return limit.Or(limitOfDemand(e.usage.Demand(e.period())))
}

func limitOfDemand(d proc.Demand) Limit {
	// CPU time would hide any sleep, and would add the work of other threads.
	switch {
	case sleeps(d, mostAsleep):
		return waits
	case d.Overlap > mostOverlap, float64(d.Several) > mostSeveral*float64(d.Looks):
		return Limit{subject.Slices, "it has work for more than one CPU, as for the garbage collector"}
	case d.Idle > 1:
		return Limit{subject.Slices, "it waits now and then"}
	}
	return NoLimit
}

// isOwnTime reports whether a result's ns/op cannot be the one that package testing measured.
func (e *ending) isOwnTime(length subject.Benchtime) bool {
	// On a loaded machine, the line that starts a benchmark may be read this late.
	const lateness = 100 * time.Millisecond
	return e.Timed() > e.elapsed+lateness || e.Timed() < length.Duration*9/10 && e.Iterations < MostIterations
}

// timedAt returns how long the timer runs at some benchtime, going by the speed of a sample.
func timedAt(length subject.Benchtime, s records.Sample) time.Duration {
	if length.Count > 0 {
		s.Iterations = length.Count
		return s.Timed()
	}
	s.Iterations = MostIterations
	return min(s.Timed(), length.Duration)
}

// powerOfClock says how a metric follows the clock: 0 if it is constant, 1 if it is a fixed multiple
// of the time, and -1 if it is a rate. A paired sample shows that beside the first, which ran alone.
func (b *Benchmark) powerOfClock(unit string, paired records.Sample) (power float64, known bool) {
	// tolerance allows for rounding, and for a benchmark that reads the clock a little before its timer stops.
	const tolerance = 0.02
	alone := b.discovered.Sample
	switch {
	case unit == "ns/op":
		return 1, true
	case unit == records.UnitBytes, unit == records.UnitAllocs, paired.Value(unit) == alone.Value(unit):
		return 0, true
	case unit == "MB/s":
		return -1, true
	}
	slowdown := paired.Nanoseconds() / alone.Nanoseconds()
	for _, power := range []float64{1, -1} {
		if math.Abs(paired.Value(unit)/alone.Value(unit)/math.Pow(slowdown, power)-1) < tolerance {
			return power, true
		}
	}
	return 0, false
}

// ownPart takes out of a result the time in which the benchmark was paused for the others.
func (b *Benchmark) ownPart(e *ending, pairing subject.Pairing) records.Sample {
	share, known := e.usage.Unpaused(e.period())
	if pairing == subject.CPUTime {
		share, known = e.usage.CPUs(e.period())
	}
	if !known {
		share = 1
	}
	return b.scaled(e.Sample, share)
}

// scaled multiplies a sample's time by a factor, and each metric as it follows the clock.
func (b *Benchmark) scaled(byClock records.Sample, factor float64) records.Sample {
	sample := byClock
	sample.Package, sample.Name = b.Name()
	sample.Values = slices.Clone(sample.Values)
	for i, v := range sample.Values {
		if power, _ := b.powerOfClock(v.Unit, byClock); power != 0 && factor != 1 {
			sample.Values[i].Value = records.Rounded(v.Value * math.Pow(factor, power))
		}
	}
	return sample
}
