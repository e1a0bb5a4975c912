package gotest

import (
	"cmp"
	"slices"
	"time"
)

const (
	// shortestShared is the shortest sample whose share of a CPU can be told well enough.
	shortestShared = 25 * time.Millisecond
	// mostSharing bounds the processes that hold their memory at the same time.
	mostSharing = 16
	// alikeCPUs is how far the garbage collector's part may differ between benchmarks
	// whose CPU times are still to stand for their times.
	alikeCPUs = 1.25
	// usualTurns is how many turns a sample is split into where set-up is cheap.
	usualTurns = 3
	// fixedShare is the most of a sample that its fixed costs should take.
	fixedShare = 0.03
)

// Match decides how checked benchmarks are to be compared: all at once on one CPU, or in
// so many turns a round. It sets their iterations to suit.
func Match(benchmarks []*Benchmark) (shared bool, turns int) {
	live := slices.DeleteFunc(slices.Clone(benchmarks), func(b *Benchmark) bool { return b.pilot == nil })
	if len(live) == 0 {
		return false, 1
	}
	var costs, cpus []float64
	var fixed, setUp time.Duration
	shared = len(live) <= mostSharing
	for _, b := range live {
		costs, cpus = append(costs, b.pilot.cost), append(cpus, b.pilot.cpus)
		fixed, setUp, shared = max(fixed, b.pilot.fixed), max(setUp, b.pilot.setUp), shared && b.pilot.sharable
	}
	given, wanted := live[0].Package.tree.Flags.Benchtime, live[0].Length
	needed := min(time.Duration(float64(fixed)/fixedShare), wanted.Longest, goTestTime)
	length := cmp.Or(given.Duration, max(wanted.Usual, needed))
	if given.Count > 0 {
		length = time.Duration(slices.Min(costs) * float64(given.Count))
	}
	shared = shared && length >= shortestShared && slices.Max(cpus) <= alikeCPUs*slices.Min(cpus)
	turns = 1
	if part := length / usualTurns; !shared && given.Count == 0 && part >= max(needed, 2*setUp, shortestShared, time.Duration(slices.Max(costs))) {
		turns, length = usualTurns, part
	}
	for _, b := range live {
		// An iteration's cost may depend on their number, so near equals get the same number.
		cost := b.pilot.cost
		if slices.Max(costs) <= 3*slices.Min(costs) {
			cost = (slices.Max(costs) + slices.Min(costs)) / 2
		}
		b.iterations = cmp.Or(given.Count, int(min(max(float64(length)/cost, 1), maxIterations)))
		b.wallPerCPU = 2 / (slices.Max(cpus) + slices.Min(cpus))
	}
	return shared, turns
}
