package table

import (
	"math"
	"slices"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
)

// Moved reports whether the one round of a look calls for more. Such a round has no interval, so a rise of half
// the threshold is enough. A time must fall by all of it, since a gain that is missed does less harm.
func (g Gate) Moved(old, other records.Sample) bool {
	// The gate must come to say so, if it lacks a unit that it names.
	lacksPeak := g.Thresholds.Names(records.UnitPeakBytes) && old.Value(records.UnitPeakBytes) == 0
	return lacksPeak || len(old.Values) != len(other.Values) || slices.ContainsFunc(other.Values, func(v benchfmt.Value) bool {
		_, unit := benchunit.Tidy(1, v.Unit)
		before, bound := old.Value(v.Unit), g.Thresholds.For(unit).OrDefault()/2
		switch {
		case unit == records.UnitRate && !g.Thresholds.Names(unit):
			return false // it only repeats the time
		case unit == records.UnitStatements:
			bound = stats.CountNoise
		case IsCost(unit) && !g.Thresholds.Names(unit):
			// Where the collector happens to run moves a peak by less.
			bound = 0.25
		case unit == records.UnitTime && v.Value < before:
			bound *= 2
		}
		change := math.Abs(v.Value - before)
		return change > bound*math.Abs(before) && change >= grains[unit]
	})
}

// AllocateOtherwise reports whether two samples differ in their allocations or bytes.
func AllocateOtherwise(old, other records.Sample) bool {
	return slices.ContainsFunc([]string{records.UnitAllocs, records.UnitBytes}, func(unit string) bool {
		return math.Abs(old.Value(unit)-other.Value(unit)) >= grains[unit]
	})
}
