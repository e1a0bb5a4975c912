package table

import (
	"math"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
)

// IsCost reports whether a unit is one of those that ns/op hides. It shows only where it changed, and is gated only by name.
func IsCost(unit string) bool { return unit == records.UnitPeakBytes || unit == records.UnitInit }

// AreAlike reports whether two values of such a unit differ by no more than its grain.
func AreAlike(unit string, a, b float64) bool { return math.Abs(a-b) <= grains[unit] }

// OnlyShows reports whether a measure is one that gridlab adds to a time, and whose unit has no threshold of its own.
// More statements may well take less time, and so may more memory.
func (g Gate) OnlyShows(m *Measure) bool {
	isTimed := slices.ContainsFunc(m.Row.Cell(m.Column).Measures, func(other *Measure) bool {
		return !IsCost(other.Unit) && !slices.Contains([]string{records.UnitStatements, records.UnitBytes, records.UnitAllocs}, other.Unit)
	})
	return (IsCost(m.Unit) || m.Unit == records.UnitStatements && isTimed) && !g.Thresholds.Names(m.Unit)
}

// Overlaps reports whether any values of a measure and of its base are alike, or lie the other way round.
func (m *Measure) Overlaps() bool {
	return slices.Min(m.Values)-slices.Max(m.Base.Values) <= grains[m.Unit] && slices.Min(m.Base.Values)-slices.Max(m.Values) <= grains[m.Unit]
}
