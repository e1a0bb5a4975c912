package gate

import (
	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/stats"
)

// Verdict is what a row says of the new side.
type Verdict string

// The verdicts.
const (
	// Better and Worse are significant, after correcting for the number of rows.
	Better Verdict = "better"
	Worse  Verdict = "worse"
	// Same is neither, with the whole interval within the threshold.
	Same Verdict = "same"
	// Undecided is neither, with an interval too wide to say. It is also the verdict on a
	// change in a unit whose bad direction is not known.
	Undecided Verdict = "undecided"
)

// Changed reports whether the difference is significant.
func (r *Row) Changed() bool { return r.Verdict == stats.Lower || r.Verdict == stats.Higher }

// Gated reports whether it is known which way is worse in the row's unit.
func (r *Row) Gated() bool { return r.better != 0 }

// Judge returns the row's verdict.
func (r *Row) Judge(t Threshold) Verdict {
	switch {
	case r.Changed() && r.Gated() && (r.Verdict == stats.Higher) == (r.better > 0):
		return Better
	case r.Changed() && r.Gated():
		return Worse
	case !r.Changed() && r.Within(t.OrDefault()):
		return Same
	}
	return Undecided
}

// Settled reports whether more rounds of a benchmark, one of so many, could hardly change
// the gate's decision. Its time must be settled, and any other unit that looks worse.
func Settled(before, after []results.Sample, threshold float64, benchmarks int, declared ...benchfmt.UnitMetadataMap) bool {
	if len(before) == 0 || len(after) == 0 {
		return false
	}
	units := after[0].Values
	for i, v := range units {
		_, unit := benchunit.Tidy(1, v.Unit)
		a, b := results.Series(before, v.Unit), results.Series(after, v.Unit)
		row := Row{Comparison: stats.Compare(a, b, true), better: direction(unit, declared...)}
		if (i == 0 || row.exceeds(Threshold{Fraction: threshold}) && !flickers(unit, a, b)) && !row.Settled(threshold, benchmarks*len(units)) {
			return false
		}
	}
	return true
}
