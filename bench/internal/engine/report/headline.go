package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// layoutDecides is the verdict, in words, on a benchmark whose layouts disagree.
const layoutDecides = "layout decides"

// headline says what is known: it counts benchmarks by their times, and then those that changed in any other unit.
func (d Diff) headline(entries []entry) string {
	var columns []string
	for _, column := range d.Columns[1:] {
		if tally := d.tally(entries, column); len(d.Columns) == 2 {
			columns = append(columns, tally)
		} else {
			columns = append(columns, column.Name+": "+tally)
		}
	}
	unsampled := unsampledWords(d.Choice)
	if len(unsampled) > 0 && len(d.Rows)+len(d.Failed) == 0 {
		columns = nil
	}
	return strings.Join(append(columns, unsampled...), ". ")
}

func (d Diff) tally(entries []entry, column table.Column) string {
	var leading []*table.Measure
	var units []string
	ownChanges := 0
	changed := map[string][]*table.Measure{}
	for _, e := range entries {
		for _, c := range slices.Concat(e.changes, e.others) {
			switch {
			case c.Column != column.Name:
			case c.OnlyTests && c.Unit == e.unit:
				ownChanges++
			case c.OnlyTests:
			case c.Unit == e.unit && c.Unit != records.UnitInit:
				leading = append(leading, c.Measure)
			case c.Change.Significant() && c.Unit != records.UnitRate: // a rate only repeats its time
				if changed[c.Unit] == nil {
					units = append(units, c.Unit)
				}
				changed[c.Unit] = append(changed[c.Unit], c.Measure)
			}
		}
	}
	found := d.countChanges(leading)
	if failures := len(column.Run.Failures()); failures > 0 {
		found = append(found, fmt.Sprint(failures, " failed"))
	}
	found = append(found, withoutChange(leading)...)
	if ownChanges > 0 {
		found = append(found, fmt.Sprint(ownChanges, " changed only in the tests"))
	}
	parts := []string{strings.Join(found, ", ")}
	for _, unit := range units {
		parts = append(parts, strings.Join(d.countChanges(changed[unit]), ", ")+" in "+unit)
	}
	if mean, interval := geomean(entries, column.Name); mean != "" {
		parts = append(parts, strings.TrimSpace("geomean "+mean+" "+interval))
	}
	return cmp.Or(strings.Join(nonEmpty(parts...), "; "), "nothing was compared")
}

// countChanges has a phrase for each verdict that finds one.
func (d Diff) countChanges(measures []*table.Measure) (phrases []string) {
	counts := map[string]int{}
	for _, m := range measures {
		counts[d.verdictWords(m)]++
	}
	for _, verdict := range []string{"slower", "worse", "faster", "better", "higher", "lower"} {
		if counts[verdict] > 0 {
			phrases = append(phrases, fmt.Sprint(counts[verdict], " ", verdict))
		}
	}
	return phrases
}

// withoutChange says what is known of the measures in which none was found.
func withoutChange(measures []*table.Measure) (phrases []string) {
	// An interval that leaves room for more than this says too little to count as a bound.
	const widest = 0.5
	var bounded, byLayout int
	var bound float64
	var unclear []*table.Measure
	for _, m := range measures {
		switch c := m.Change; {
		case c.Significant():
		case c.Layouts.Disagree:
			byLayout++
		case c.Within(widest):
			bounded++
			bound = max(bound, c.High-1, 1-c.Low)
		default:
			unclear = append(unclear, m)
		}
	}
	if byLayout > 0 {
		phrases = append(phrases, fmt.Sprintf("%d decided by the layout", byLayout))
	}
	if bounded > 0 {
		phrases = append(phrases, fmt.Sprintf("no change found in %d (within ±%.1f%%)", bounded, 100*bound))
	}
	switch len(unclear) {
	case 0:
	case 1:
		phrases = append(phrases, "1 unclear, at "+human.Change(unclear[0].Change.Ratio))
	default:
		phrases = append(phrases, fmt.Sprint(len(unclear), " unclear"))
	}
	return phrases
}

// layouts has a line for each benchmark whose time depends on its layout, with both figures.
func (d Diff) layouts() (lines []string) {
	for _, m := range d.Changes {
		if l := m.Change.Layouts; l.Disagree && m.Unit == records.UnitTime {
			lines = append(lines, layoutLine(table.Label(m.Row.Package, m.Row.Title())+d.Of(m.Column), l, "in random ones"))
		}
	}
	return lines
}

// layoutLine takes words for the rounds that were not plain.
func layoutLine(benchmark string, l stats.Layouts, otherwise string) string {
	return fmt.Sprintf("the layout decides %s: %s in the plain layout, which go test gives, and %s %s", benchmark, human.Change(l.Plain), human.Change(l.Random), otherwise)
}
