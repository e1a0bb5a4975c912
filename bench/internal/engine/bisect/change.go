package bisect

import (
	"maps"
	"math"
	"slices"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/table"
)

// Series is one unit of one benchmark.
type Series struct {
	records.Name
	Unit string
}

// change sets a version against an earlier one. Its Measure is nil if they were not sampled.
type change struct {
	*table.Measure
	before, after Version
}

// older and newer are the two commits, of those versions, that lie nearest to each other.
func (c change) older() string { return c.before.Commits[len(c.before.Commits)-1] }
func (c change) newer() string { return c.after.Commits[0] }

// units lists those that any version has, the time first.
func (r Row) units() []string {
	has := map[string]bool{}
	for _, v := range r.Versions {
		for unit := range v.Values {
			has[unit] = true
		}
	}
	units := slices.Sorted(maps.Keys(has))
	if at := slices.Index(units, records.UnitTime); at > 0 {
		units = slices.Insert(slices.Delete(units, at, at+1), 0, records.UnitTime)
	}
	return units
}

// changes sets each version against the one before it.
func (r Row) changes(unit string, units benchfmt.UnitMetadataMap) (changes []change) {
	for i := 1; i < len(r.Versions); i++ {
		changes = append(changes, r.compare(r.Versions[i-1], r.Versions[i], unit, units))
	}
	return changes
}

func (r Row) compare(before, after Version, unit string, units benchfmt.UnitMetadataMap) change {
	c := change{before: before, after: after}
	in := func(values map[string][]float64) *[]float64 {
		if len(values[unit]) == 0 {
			return nil
		}
		return new(values[unit])
	}
	versions := table.Versions[[]float64]{Old: in(before.Values), New: in(after.Values)}
	if after.Crossed != nil && after.Crossed.From == c.older() {
		versions.OldCode, versions.OldTests = in(after.Crossed.OldCode), in(after.Crossed.OldTests)
	}
	c.Measure = table.Interim(r.Benchmark, unit, units, versions)
	if c.Measure != nil && after.Crossed == nil {
		c.Ways = nil
	}
	return c
}

// sizeOf is how far a ratio lies from 1. A gain is as large as the loss that undoes it.
func sizeOf(ratio float64) float64 { return math.Abs(math.Log(math.Abs(ratio))) }

func (c change) size() float64 { return sizeOf(c.Change.Ratio) }

func (c change) rises() bool { return c.Change.Ratio > 1 }

// largestSize is the most that its interval allows. Where there is none, some values are 0, as counts may be.
func (c change) largestSize() float64 {
	if !c.Change.HasInterval() {
		return c.size()
	}
	return max(sizeOf(c.Change.Low), sizeOf(c.Change.High))
}

// isLikely reports whether it differs from no change with 95% confidence, and isCertain with 99.9%.
func (c change) isLikely() bool  { return !c.Change.IncludesOne() || c.isCertain() }
func (c change) isCertain() bool { return c.Change.Certain(1) }

func (c change) exceeds(size float64) bool { return c.isLikely() && c.size() > size }

// isClear reports whether it either exceeds one size, or is known to stay within another.
func (c change) isClear(exceeding, within float64) bool {
	return c.Change.Verdict != stats.TooFew && (c.exceeds(exceeding) || c.largestSize() <= within)
}
