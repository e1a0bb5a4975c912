package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// kind sorts results by how much they need a reader's attention.
type kind int

const (
	regressed kind = iota
	unjudged
	undecided
	slightlyWorse
	allowed
	edited // only in its tests
	improved
	moved // in a unit whose bad direction is not known
	unmoved
)

// entry is a benchmark, with those of its changes that are worth showing.
type entry struct {
	*table.Row
	// unit is the one that it leads with: time, if it has that.
	unit string
	// changes are in that unit, and others in the rest.
	changes, others []change
	// gravest is the change of the first kind, and the largest of those.
	gravest change
}

// change is a measure, and what is said of it.
type change struct {
	*table.Measure
	kind    kind
	verdict string
}

// size orders the changes of one kind. For a doubt, it is how bad that could be.
func (c change) size() float64 {
	switch c.kind {
	case unjudged, undecided:
		return c.WorstLoss()
	case allowed, unmoved:
		return c.Loss()
	}
	return math.Abs(c.Loss())
}

func graver(a, b change) int {
	return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(b.size(), a.size()))
}

// entries has one for each benchmark that was compared.
func (d Diff) entries() (entries []entry) {
	objections := d.objections()
	for _, row := range d.Rows {
		var measures []*table.Measure
		for _, cell := range row.Cells[1:] {
			measures = append(measures, slices.DeleteFunc(slices.Clone(cell.Measures), func(m *table.Measure) bool { return m.Change == nil })...)
		}
		isQuiet := func(m *table.Measure) bool { return table.IsCost(m.Unit) && !d.isNoteworthy(d.changeOf(m, objections)) }
		if !slices.ContainsFunc(measures, func(m *table.Measure) bool { return !isQuiet(m) }) {
			continue
		}
		e := entry{Row: row, unit: measures[max(slices.IndexFunc(measures, func(m *table.Measure) bool { return m.Unit == records.UnitTime }), 0)].Unit}
		for _, m := range measures {
			switch c := d.changeOf(m, objections); {
			case m.Unit == e.unit:
				e.changes = append(e.changes, c)
			case d.isNoteworthy(c):
				e.others = append(e.others, c)
			}
		}
		// Another unit that is merely undecided, or merely shown, makes no doubt of its benchmark.
		e.gravest = slices.MinFunc(slices.Concat(e.changes, slices.DeleteFunc(slices.Clone(e.others), func(c change) bool { return c.kind == undecided || d.OnlyShows(c.Measure) })), graver)
		entries = append(entries, e)
	}
	return entries
}

// objections has the measures that the gate did not pass.
func (d Diff) objections() map[*table.Measure]kind {
	kinds := map[*table.Measure]kind{}
	for _, m := range d.Regressions {
		kinds[m] = regressed
	}
	for _, m := range d.Unjudged {
		kinds[m] = unjudged
	}
	return kinds
}

func (d Diff) changeOf(m *table.Measure, objections map[*table.Measure]kind) change {
	verdict := m.Judge(d.Thresholds)
	c := change{m, map[table.Verdict]kind{table.Worse: slightlyWorse, table.Undecided: undecided, table.Better: improved, table.Same: unmoved}[verdict], d.verdictWords(m)}
	switch objection, objected := objections[m]; {
	case d.Allows(m.Row.Name):
		c.kind, c.verdict = allowed, c.verdict+", allowed"
	case m.OnlyTests:
		c.kind, c.verdict = edited, c.verdict+", "+onlyTests
	case objected:
		if c.kind = objection; objection == unjudged && m.Change.Verdict != stats.TooFew {
			c.verdict = "unjudged"
		}
	case verdict == table.Worse && !d.Thresholds.IsSet():
		c.kind = regressed
	case m.Change.Significant() && !m.Gated():
		c.kind = moved
	}
	return c
}

// isNoteworthy reports whether a change in a further unit is shown. The usual units mostly stay
// as they were. A benchmark reports any other because someone wants to see it.
func (d Diff) isNoteworthy(c change) bool {
	if table.IsCost(c.Unit) {
		return c.Change.Significant() || c.kind == unjudged || d.isLarge(c.Measure) && c.Change.Samples > 1 && !c.Overlaps()
	}
	isUsual := slices.Contains([]string{records.UnitBytes, records.UnitAllocs, records.UnitRate, records.UnitStatements}, c.Unit)
	return !isUsual || d.isLarge(c.Measure) || c.Change.Significant() || c.kind == unjudged && c.Change.Verdict != stats.TooFew
}

func (d Diff) isLarge(m *table.Measure) bool {
	return math.Abs(m.Loss()) > d.Thresholds.For(m.Unit).OrDefault() && m.Unit != records.UnitRate
}

func (d Diff) verdictWords(m *table.Measure) string {
	verdict, direction := m.Judge(d.Thresholds), m.Change.Verdict
	switch {
	case direction == stats.TooFew:
		return tooFew
	case verdict == table.Undecided && m.Change.Layouts.Disagree:
		return layoutDecides
	case m.Change.Significant() && !m.Gated():
		return map[stats.Verdict]string{stats.Lower: "lower", stats.Higher: "higher"}[direction]
	case m.Change.Significant() && strings.HasPrefix(m.Unit, "sec/") && (verdict == table.Better) == (direction == stats.Lower):
		return map[stats.Verdict]string{stats.Lower: "faster", stats.Higher: "slower"}[direction]
	}
	return string(verdict)
}

// A layout is the choices for a grid.
type layout struct {
	// title names a row, and label a column.
	title                func(*table.Row) string
	label                func(column string) string
	hasSpread, hasOthers bool
}

// grid has a row for each entry, and a group of columns for each of some variants.
func (d Diff) grid(entries []entry, columns []table.Column, l layout) grid {
	// Several variants leave no room for spreads and samples.
	single := len(d.Columns) == 2
	ifRoom := func(room bool, text string) string { return map[bool]string{true: text}[room] }
	g := grid{Cells: [][]string{{"benchmark", "old", ""}}, Alignment: "lrl" + strings.Repeat("rlrlrv", len(columns)) + "v"}
	for _, column := range columns {
		g.Cells[0] = append(g.Cells[0], l.label(column.Name), "", "change", "95%", "samples", "verdict")
	}
	g.Cells[0] = append(g.Cells[0], "other units")
	for _, e := range entries {
		base := e.changes[0].Base
		cells := []string{l.title(e.Row), amountWithUnit(base), ifRoom(l.hasSpread, spread(base.Summary))}
		for _, column := range columns {
			i := slices.IndexFunc(e.changes, func(c change) bool { return c.Column == column.Name })
			if i < 0 {
				cells = append(cells, human.Missing, "", "", "", "", "")
				continue
			}
			c := e.changes[i]
			cells = append(cells, amountWithUnit(c.Measure), ifRoom(single && l.hasSpread, spread(c.Summary)),
				human.Change(c.Change.Ratio), changeInterval(c.Change), ifRoom(single, sampleCount(c.Measure)), c.verdict)
		}
		g.Cells = append(g.Cells, append(cells, ifRoom(l.hasOthers, strings.Join(d.otherUnits(e, columns, l.label), "; "))))
	}
	return g
}

// otherUnits has words for each change in those, in some columns.
func (d Diff) otherUnits(e entry, columns []table.Column, label func(column string) string) (words []string) {
	for _, c := range e.others {
		if slices.ContainsFunc(columns, func(column table.Column) bool { return column.Name == c.Column }) {
			words = append(words, fmt.Sprintf("%s%s %s → %s (%s, %s)", c.Unit, d.Of(label(c.Column)), amount(c.Base), amount(c.Measure), human.Change(c.Change.Ratio), c.verdict))
		}
	}
	return words
}

// geomean returns the mean change of the times in a column and its interval, or nothing unless there are several.
func geomean(entries []entry, column string) (change, interval string) {
	var rows []*table.Row
	for _, e := range entries {
		rows = append(rows, e.Row)
	}
	mean := table.Geomean(rows, column)
	if mean == nil {
		return "", ""
	}
	return human.Change(mean.Ratio), changeInterval(mean)
}

func shortName(row *table.Row) string { return strings.TrimPrefix(row.Title(), "Benchmark") }

func sampleCount(m *table.Measure) string {
	count := strconv.Itoa(len(m.Values))
	if len(m.Base.Values) != len(m.Values) {
		count = fmt.Sprint(len(m.Base.Values), "+", count)
	}
	if m.Row.Confirmed {
		return count + " fresh"
	}
	return count
}

func amount(m *table.Measure) string {
	switch {
	case strings.HasPrefix(m.Unit, "sec/") && m.Center >= 0, m.Unit == records.UnitInit:
		return human.Duration(m.Center)
	case m.Unit == records.UnitPeakBytes:
		return human.Size(m.Center)
	case m.Unit == records.UnitStatements && m.Center < 1000:
		return fmt.Sprintf("%.4g", m.Center)
	case m.Center == math.Trunc(m.Center) && math.Abs(m.Center) < 1000:
		return fmt.Sprint(m.Center)
	}
	return benchunit.Scale(m.Center, benchunit.ClassOf(m.Unit))
}

func amountWithUnit(m *table.Measure) string {
	if m.Unit == records.UnitTime {
		return amount(m)
	}
	return amount(m) + " " + m.Unit
}

func changeInterval(c *stats.Comparison) string {
	if !c.HasInterval() {
		return ""
	}
	return fmt.Sprintf("[%s, %s]", human.Change(c.Low), human.Change(c.High))
}
