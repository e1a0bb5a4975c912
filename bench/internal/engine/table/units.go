package table

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchmath"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
)

// setAgainst gives a measure its change from a base, mended as their unit calls for. It returns
// what a reader should know of that, or "".
func (m *Measure) setAgainst(base *Measure, change *stats.Comparison, units benchfmt.UnitMetadataMap) (note string) {
	m.Base, m.Change, m.better = base, change, direction(m.Unit, units)
	switch exact := units.GetAssumption(m.Unit) == benchmath.AssumeExact; {
	case exact && stats.IsConstant(base.Values) && stats.IsConstant(m.Values):
		*m.Change = stats.CompareExact(base.Values, m.Values)
		base.Lo, base.Hi, m.Lo, m.Hi = base.Center, base.Center, m.Center, m.Center
	case flickers(m.Unit, base.Values, m.Values):
		if *m.Change, m.blurred = m.Change.Blurred(), true; m.Change.Ratio != 1 {
			return fmt.Sprintf("%s flips between two neighbouring values of %s, which go test rounds down; that counts as no change", m.Row.Title(), m.Unit)
		}
	case m.Unit == records.UnitStatements && math.Abs(change.Ratio-1) < stats.CountNoise:
		*m.Change = m.Change.Blurred()
	case IsCost(m.Unit) && AreAlike(m.Unit, m.Center, base.Center):
		*m.Change, m.blurred = m.Change.Blurred(), true
	case m.mayBeStray():
		*m.Change, m.isUnproven = m.Change.Blurred(), true
	case m.Unit == records.UnitStatements && stats.Repeats(base.Values) && stats.Repeats(m.Values):
		*m.Change = m.Change.Sure()
	case exact:
		return m.Unit + " is said to be exact, but its samples differ, so it is compared like any other unit"
	}
	if !m.Gated() {
		return fmt.Sprintf("%s is not gated; a line \"Unit %[1]s better=higher\" or \"better=lower\" in either file would say which way is worse", m.Unit)
	}
	return ""
}

// Interim sets the paired values that a run has so far against those of their base. The result
// has no verdict, since it is in no table. It is nil if there are none.
func Interim(benchmark, unit string, units benchfmt.UnitMetadataMap, values Versions[[]float64]) *Measure {
	row := &Row{Name: benchmark}
	measure := func(values []float64) *Measure {
		return &Measure{Row: row, Unit: unit, Series: records.Series{Values: values}, Summary: stats.Summarise(values)}
	}
	var ways []*Measure
	for _, way := range values.Ways() {
		m := measure(*way.New)
		m.setAgainst(measure(*way.Old), new(stats.Compare(*way.Old, *way.New, true)), units)
		m.Tests, ways = way.Tests, append(ways, m)
	}
	if len(ways) == 0 {
		return nil
	}
	m := *middle(ways)
	m.Ways = ways
	return &m
}

// flickers reports whether a count that go test rounds down only flips between two
// neighbours, and the sides share one of them. The true counts may then be all but equal.
func flickers(unit string, before, after []float64) bool {
	if unit != records.UnitAllocs && unit != records.UnitBytes {
		return false
	}
	values := slices.Compact(slices.Sorted(slices.Values(slices.Concat(before, after))))
	return len(values) == 2 && values[1]-values[0] == 1 && (!stats.IsConstant(before) || !stats.IsConstant(after))
}

// mayBeStray reports whether a count differs by no more than its grain, in too few rounds to show that
// it is as steady as it looks.
func (m *Measure) mayBeStray() bool {
	// A count that flips at random between two values stays put on both sides for so many rounds once in 128 times.
	const enough = 4
	isSteady := m.Change.Low == m.Change.High || stats.IsConstant(m.Values) && stats.IsConstant(m.Base.Values)
	gap := math.Abs(m.Center - m.Base.Center)
	return isSteady && m.Change.Samples < enough && 0 < gap && gap <= grains[m.Unit]
}

// followsClock reports whether a unit is a time or a rate, and so has the machine's noise.
func followsClock(unit string) bool {
	return strings.HasPrefix(unit, "sec/") || unit == records.UnitRate
}

// direction goes by a Unit line, and then by Go's habits: rates are to be high, and
// times, sizes and amounts per operation low.
func direction(unit string, units benchfmt.UnitMetadataMap) int {
	if units.Get(unit, "better") != nil {
		return units.GetBetter(unit)
	}
	top, bottom, _ := strings.Cut(unit, "/")
	words := strings.Split(top, "-")
	switch {
	case slices.Contains([]string{"s", "sec", "second", "ms", "us", "µs", "ns"}, bottom):
		return 1
	case bottom == "op", slices.Contains([]string{"sec", "ms", "us", "µs", "B", "bytes", "allocs", "cycles"}, words[len(words)-1]):
		return -1
	}
	return 0
}
