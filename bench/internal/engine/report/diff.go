package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/profiler"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// Diff is all that is shown of a comparison between an old side and new ones.
type Diff struct {
	*table.Diff
	table.Decision
	Profiles []profiler.Difference
}

// Page puts the comparison into words.
func (d Diff) Page() Page {
	newest := d.Columns[1].File
	p := Page{
		Title: d.tally(), Subtitle: d.sides(), Conclusion: d.conclusion(), Passed: d.Passed(), Digest: d.digest(), Profiles: d.Profiles,
		Cautions: d.cautions(), Sections: d.sections(), Methods: methods(d.methods()), Facts: provenance(newest),
		Legend: fmt.Sprintf("Brackets are 95%% intervals. Better and worse are significant after correcting for the number of comparisons. "+
			"Same means that the whole interval lies within ±%.4g%%, and undecided that it is too wide to say.", 100*d.Threshold.OrDefault()),
		json: func(e *json.Encoder) error { return e.Encode(diffJSONOf(d)) },
	}
	for _, name := range d.OnlyOld {
		p.LeftOut = append(p.LeftOut, "only in old: "+name)
	}
	for _, name := range d.OnlyNew {
		p.LeftOut = append(p.LeftOut, "only in new: "+name)
	}
	p.LeftOut = append(p.LeftOut, d.NotRun...)
	return p
}

// sections has one for each package, with a grid for each unit.
func (d Diff) sections() (sections []section) {
	var order [][2]string
	groups, places := map[[2]string][]*table.Row{}, map[string]int{}
	for _, m := range d.Changes {
		key := [2]string{m.Row.Package, m.Unit}
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], m.Row)
	}
	for _, key := range order {
		if _, seen := places[key[0]]; !seen {
			places[key[0]], sections = len(sections), append(sections, section{Title: strings.TrimSuffix("pkg: "+key[0], "pkg: ")})
		}
		s := &sections[places[key[0]]]
		s.Grids = append(s.Grids, d.grid(key[1], slices.Compact(groups[key])))
	}
	return sections
}

// grid has a group of columns for each variant. It ends several rows with their geometric mean.
func (d Diff) grid(unit string, rows []*table.Row) grid {
	g := grid{Cells: [][]string{{unit, "old", ""}}, Alignment: "lrl"}
	for _, row := range rows {
		base := row.Base.In(unit)
		g.Cells = append(g.Cells, []string{shortName(row), amount(base), spread(base.Summary)})
	}
	g.Cells = append(g.Cells, []string{"", "", ""})
	for _, column := range d.Columns[1:] {
		group, logSum, count := [][]string{{column.Name, "", "change", "95%", "samples", "verdict"}}, 0.0, 0
		for _, row := range rows {
			cells := []string{human.Missing, "", "", "", "", ""}
			if m := row.Cell(column.Name).In(unit); m != nil {
				cells = []string{amount(m), spread(m.Summary), change(m.Change.Ratio), changeInterval(m.Change), sampleCount(m), d.verdictWords(m)}
				if m.Base.Center > 0 && m.Center > 0 {
					logSum, count = logSum+math.Log(m.Change.Ratio), count+1
				}
			}
			group = append(group, cells)
		}
		mean, title := make([]string, len(group[0])), &g.Cells[len(rows)+1][0]
		if count > 1 {
			mean[2], *title = change(math.Exp(logSum/float64(count))), cmp.Or(*title, "geomean")
			if count < len(rows) {
				*title = "geomean of those above 0"
			}
		}
		for i, cells := range append(group, mean) {
			if len(d.Columns) > 2 {
				cells = []string{cells[0], cells[2], cells[3], cells[5]} // for lack of room
			}
			g.Cells[i] = append(g.Cells[i], cells...)
		}
		g.Alignment += map[bool]string{false: "rlrlrl", true: "rrll"}[len(d.Columns) > 2]
	}
	if g.Cells[len(rows)+1][0] == "" {
		g.Cells = g.Cells[:len(rows)+1]
	}
	return g
}

// digest lists what changed, the worse first.
func (d Diff) digest() [][]string {
	changed := slices.DeleteFunc(slices.Clone(d.Changes), func(m *table.Measure) bool { return !m.Change.Significant() })
	if len(changed) == 0 {
		return nil
	}
	place := map[table.Verdict]int{table.Worse: 0, table.Better: 1, table.Undecided: 2}
	slices.SortStableFunc(changed, func(a, b *table.Measure) int { return place[a.Judge(d.Threshold)] - place[b.Judge(d.Threshold)] })
	cells := [][]string{{"package", "benchmark", "variant", "unit", "old", "new", "change", "95%", "verdict"}}
	for _, m := range changed {
		variant := ""
		if len(d.Columns) > 2 {
			variant = m.Column
		}
		cells = append(cells, []string{
			m.Row.Package, shortName(m.Row), variant, m.Unit, amount(m.Base), amount(m), change(m.Change.Ratio), changeInterval(m.Change), d.verdictWords(m),
		})
	}
	return withoutEmptyColumns(grid{Cells: cells}).Cells
}

// tally counts the verdicts in a phrase.
func (d Diff) tally() string {
	counts := map[table.Verdict]int{"failed": len(d.Failed)}
	for _, m := range d.Changes {
		counts[m.Judge(d.Threshold)]++
	}
	var parts []string
	for _, verdict := range []table.Verdict{table.Worse, table.Better, table.Same, table.Undecided, "failed"} {
		if counts[verdict] > 0 {
			parts = append(parts, fmt.Sprint(counts[verdict], " ", verdict))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing was compared")
}

// conclusion lists what failed, what the gate found, and how much it did not see.
func (d Diff) conclusion() (lines []string) {
	for _, o := range d.Failed {
		lines = append(lines, "failed in new"+d.Of(o.Variant)+": "+table.Label(o.Package, o.String()))
	}
	for _, m := range d.Regressions {
		lines = append(lines, "regression"+d.Of(m.Column)+": "+table.Label(m.Row.Package, fmt.Sprintf("%s %s %s", m.Row.Title(), m.Unit, change(m.Change.Ratio))))
	}
	passed := ""
	if d.Passed() && d.Gated > 0 {
		passed = fmt.Sprintf("passed: none of %s is significantly worse by more than %s", human.Plural(d.Gated, "comparison"), d.Threshold)
	}
	return append(lines, nonEmpty(strings.Join(nonEmpty(passed, d.Missed.String()), "; "))...)
}

func (d Diff) cautions() []string {
	lines := slices.Clone(d.Notes)
	for _, doubt := range d.Doubts {
		lines = append(lines, doubt.Error())
	}
	return lines
}

// sides names the columns: by what was built if they are of one comparison, or else by their files.
func (d Diff) sides() string {
	var names []string
	for _, column := range d.Columns {
		name, run := column.File.Name, column.Run
		if d.Paired && run.Machine.Commit != "" {
			name = strings.Join(nonEmpty(run.Machine.Commit, run.Settings), " with ")
		}
		if slices.ContainsFunc(d.Columns, func(other table.Column) bool { return other.Run.Machine.Go != run.Machine.Go }) {
			name = strings.Join(nonEmpty(name, run.Machine.Go), ", built by ")
		}
		names = append(names, name)
	}
	return fmt.Sprintf("From %s to %s.", names[0], strings.Join(names[1:], "; and to "))
}

func (d Diff) verdictWords(m *table.Measure) string {
	verdict, moved := m.Judge(d.Threshold), m.Change.Verdict
	switch {
	case moved == stats.TooFew:
		return tooFew
	case m.Change.Significant() && !m.Gated():
		return map[stats.Verdict]string{stats.Lower: "lower", stats.Higher: "higher"}[moved]
	case m.Change.Significant() && strings.HasPrefix(m.Unit, "sec/") && (verdict == table.Better) == (moved == stats.Lower):
		return map[stats.Verdict]string{stats.Lower: "faster", stats.Higher: "slower"}[moved]
	}
	return string(verdict)
}

func shortName(row *table.Row) string { return strings.TrimPrefix(row.Title(), "Benchmark") }

func sampleCount(m *table.Measure) string {
	if len(m.Base.Values) == len(m.Values) {
		return strconv.Itoa(len(m.Values))
	}
	return fmt.Sprintf("%d+%d", len(m.Base.Values), len(m.Values))
}

func amount(m *table.Measure) string {
	switch {
	case strings.HasPrefix(m.Unit, "sec/") && m.Center >= 0:
		return human.Duration(m.Center)
	case m.Center == math.Trunc(m.Center) && math.Abs(m.Center) < 1000:
		return fmt.Sprint(m.Center)
	}
	return benchunit.Scale(m.Center, benchunit.ClassOf(m.Unit))
}

func change(ratio float64) string {
	return strings.Replace(fmt.Sprintf("%+.1f%%", 100*(ratio-1)), "Inf", "∞", 1)
}

func changeInterval(c *stats.Comparison) string {
	if !c.HasInterval() {
		return ""
	}
	return fmt.Sprintf("[%s, %s]", change(c.Low), change(c.High))
}
