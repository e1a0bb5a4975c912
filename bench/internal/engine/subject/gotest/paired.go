package gotest

import (
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// Limit is the tightest pairing that suits a benchmark, and what rules out a tighter one.
// It is also the error of a paired run in which the benchmark showed that.
type Limit struct {
	Pairing subject.Pairing
	Why     string
	// Isolates is true if no other side may run beside a process that it runs in, even paused.
	Isolates bool
}

func (l Limit) Error() string { return l.Why }

// Limits that many benchmarks have.
var (
	NoLimit      = Limit{Pairing: subject.SharedCPU}
	waits        = Limit{Why: "it sleeps, or waits for input"}
	UsesMoreCPU  = Limit{Pairing: subject.Slices, Why: "it has work for more than one CPU"}
	MakesGarbage = Limit{Pairing: subject.Slices, Why: "it keeps the garbage collector at work on other CPUs"}
)

// More than this many bytes a nanosecond keep the garbage collector at work.
const mostBytes = 0.03

// The units that package testing derives from the time.
const unitTime, unitRate = "ns/op", "MB/s"

// ownPart takes out of a result the time in which the others in its slot ran. The error is
// a [Limit] if the benchmark did what that is wrong for, which it may do only late in a run.
func ownPart(r Result, slot subject.Slot, usage proc.Usage) (records.Sample, error) {
	const (
		// Fewer looks than this are chance.
		fewestLooks = 80
		mostIdle    = 0.025
		// On a shared CPU, the runtime's own threads wait for it in a tenth of the looks.
		mostCrowded = 0.3
	)
	if slot.Pairing() == subject.Turns {
		return r.Sample, nil
	}
	sample := scaled(r.Sample, slot.Share(usage, r.period()))
	switch demand := usage.Demand(r.period()); {
	case slot.Pairing() == subject.SharedCPU && sample.Value(records.UnitBytes) > 2*mostBytes*sample.Nanoseconds():
		return sample, MakesGarbage
	case demand.Looks < fewestLooks:
	case demand.None > mostIdle:
		return sample, waits
	case demand.Several > mostCrowded && slot.Pairing() == subject.SharedCPU:
		return sample, UsesMoreCPU
	}
	return sample, nil
}

// scaled multiplies a sample's time. The benchmark's own metrics are never touched.
func scaled(s records.Sample, factor float64) records.Sample {
	s.Values = slices.Clone(s.Values)
	for i, v := range s.Values {
		switch v.Unit {
		case unitTime:
			s.Values[i].Value = records.Rounded(v.Value * factor)
		case unitRate:
			s.Values[i].Value = records.Rounded(v.Value / factor)
		}
	}
	return s
}
