package schedule

import (
	"iter"
	"slices"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/table"
)

// Goal is what a run is to find out, which says when a row has had enough rounds. Its methods
// are given the samples of each of a row's variants.
type Goal struct {
	// Gate has the changes below which variants count as the same, if those are not the usual ones.
	Gate table.Gate
	// Ranking sets the variants against the fastest, and by time alone. Otherwise they are
	// set against the first, and any unit that looks worse matters too.
	Ranking bool
	// Shards, if set, is how many runs like this one are to be judged together.
	Shards int
	// Enough, if set, says instead when a row has had its rounds.
	Enough func(variants [][]records.Sample) bool

	// comparisons is how many the table makes in each unit, for the multiple-test correction.
	comparisons int
	units       benchfmt.UnitMetadataMap
}

// reached reports whether more rounds could hardly change the verdicts of a row.
func (g *Goal) reached(variants [][]records.Sample) bool {
	if g.Enough != nil {
		return g.Enough(variants)
	}
	if !stats.IsLook(len(variants[0])) {
		return false
	}
	units := len(variants[0][0].Values)
	if g.Ranking {
		units = 1
	}
	for unit, m := range g.changes(variants) {
		threshold := g.Gate.Thresholds.For(m.Unit).OrDefault()
		matters := unit == 0 || !g.Ranking && m.LooksWorse(threshold)
		if matters && !m.Change.Settled(threshold, g.comparisons*units) {
			return false
		}
	}
	return true
}

// suspects reports whether the gate wants fresh samples of a row.
func (g *Goal) suspects(variants [][]records.Sample) bool {
	for _, m := range g.changes(variants) {
		if g.Gate.Suspects(m, g.comparisons*len(variants[0][0].Values)) {
			return true
		}
	}
	return false
}

// resolves reports whether one of so many suspects has had enough fresh samples.
func (g *Goal) resolves(variants [][]records.Sample, suspects int) bool {
	if !stats.IsLook(len(variants[0])) {
		return false
	}
	for _, m := range g.changes(variants) {
		if !g.Gate.Resolves(m, suspects*(len(variants)-1)*len(variants[0][0].Values)) {
			return false
		}
	}
	return true
}

// isCloseCall reports whether chance could easily put a suspect on the wrong side of the gate.
func (g *Goal) isCloseCall(variants [][]records.Sample) bool {
	for _, m := range g.changes(variants) {
		if g.Gate.IsCloseCall(m) {
			return true
		}
	}
	return false
}

// changes sets each variant against the base, in each unit. It yields the unit's place too.
func (g *Goal) changes(variants [][]records.Sample) iter.Seq2[int, *table.Measure] {
	base := 0
	if g.Ranking {
		var medians []float64
		for _, samples := range variants {
			medians = append(medians, stats.Summarise(records.Values(samples, "ns/op")).Center)
		}
		base = slices.Index(medians, slices.Min(medians))
	}
	return func(yield func(int, *table.Measure) bool) {
		first := variants[base][0]
		for place, v := range first.Values {
			_, unit := benchunit.Tidy(1, v.Unit)
			before := records.Values(variants[base], v.Unit)
			for i, samples := range variants {
				// A unit that only one side has is not compared.
				hasUnit := slices.ContainsFunc(samples[0].Values, func(other benchfmt.Value) bool { return other.Unit == v.Unit })
				if i != base && hasUnit && !yield(place, table.Interim(first.Name, unit, g.units, before, records.Values(samples, v.Unit))) {
					return
				}
			}
		}
	}
}
