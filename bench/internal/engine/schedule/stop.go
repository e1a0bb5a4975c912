package schedule

import (
	"cmp"
	"slices"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/table"
)

// Goal is what a run is to find out, which says when a row has had enough rounds.
type Goal struct {
	// Threshold is the change, as a fraction, below which variants count as the same.
	Threshold float64
	// Ranking sets the variants against the fastest, and by time alone. Otherwise they are
	// set against the first, and any unit that looks worse matters too.
	Ranking bool

	// comparisons is how many the table makes in each unit, for the multiple-test correction.
	comparisons int
	units       benchfmt.UnitMetadataMap
}

// reached reports whether more rounds could hardly change the verdicts of a row. It is
// given the samples of each of the row's variants.
func (g *Goal) reached(variants [][]records.Sample) bool {
	// A benchmark that has no rival needs only enough for the interval of its median.
	const enough = 6
	base := variants[0]
	if len(base) < enough {
		return false
	}
	units := base[0].Values
	if g.Ranking {
		median := func(samples []records.Sample) float64 {
			return stats.Summarise(records.Values(samples, "ns/op")).Center
		}
		base, units = slices.MinFunc(variants, func(a, b []records.Sample) int { return cmp.Compare(median(a), median(b)) }), units[:1]
	}
	for i, v := range units {
		_, unit := benchunit.Tidy(1, v.Unit)
		before := records.Values(base, v.Unit)
		if len(variants) > 1 && slices.ContainsFunc(variants, func(samples []records.Sample) bool {
			after := records.Values(samples, v.Unit)
			matters := i == 0 || table.LooksWorse(unit, g.units, before, after, g.Threshold)
			return matters && !stats.Compare(before, after, true).Settled(g.Threshold, g.comparisons*len(units))
		}) {
			return false
		}
	}
	return true
}
