package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/profiler"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// Diff is all that is shown of a comparison between an old side and new ones.
type Diff struct {
	*table.Diff
	table.Decision
	Profiles []profiler.Difference
	// Width is that of the terminal, or 0.
	Width int
	// hasLabels is true if the text gives its columns numbers in place of names.
	hasLabels bool
}

// Page puts the comparison into words.
func (d Diff) Page() Page {
	entries, title := d.entries(), d.titler()
	p := Page{
		Title: d.headline(entries), Subtitle: d.sides(), Gate: d.gateEnd(), Conclusion: d.conclusion(), Doubts: d.doubts(), Profiles: d.Profiles,
		Cautions: d.Notes, Remarks: d.remarks(entries), Sections: d.sections(entries), Chart: d.chart(entries, title), Methods: methods(d.methods()), Facts: provenance(d.Columns[1].File),
		Legend: fmt.Sprintf("Brackets are 95%% intervals. Better and worse are significant after correcting for the number of comparisons. "+
			"Same means that the whole interval lies within ±%.4g%%, and undecided that it is too wide to say.", 100*d.Thresholds.For(records.UnitTime).OrDefault()),
		Unchanged: unchangedLines(d.Choice), Looks: stillLines(d.Choice), Unreached: d.Unreached,
		Warnings: WarningLines(d.warnings()), Recounts: d.recounts(title), LinesNotRun: d.linesNotRun(),
		groups: d.groups(entries, title), findings: d.findings(),
		json: func(e *json.Encoder) error { return e.Encode(diffJSONOf(d)) },
	}
	for _, column := range d.Columns[1:] {
		if mean, interval := geomean(entries, column.Name); mean != "" {
			p.Facts = append(p.Facts, [2]string{"Geomean of the times" + d.Of(column.Name), strings.TrimSpace(mean + " " + interval)})
		}
	}
	for _, o := range d.Failed {
		p.Failures = append(p.Failures, "failed in new"+d.Of(o.Variant)+": "+table.Label(o.Package, o.String()))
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

func (d Diff) remarks(entries []entry) []string {
	return slices.Concat(d.changedBenchmarks(entries), d.layouts(), d.startUps(entries))
}

// startUps has a line for each package whose start-up changed, with the one to blame.
func (d Diff) startUps(entries []entry) (lines []string) {
	for _, column := range d.Columns[1:] {
		for _, b := range column.Run.StartUps {
			// It has no entry if noise explains how it moved.
			if !slices.ContainsFunc(entries, func(e entry) bool { return e.Name == records.StartUp && e.Package == b.Package }) {
				continue
			}
			lines = append(lines, fmt.Sprintf("the start-up of %s%s changed most in package %s: from %s to %s", b.Package, d.Of(column.Name), b.Blamed, human.Duration(b.Old), human.Duration(b.New)))
		}
	}
	return lines
}

// titler returns a function that names a row among those of all packages. It gives as much of
// a package's path as tells it from the others.
func (d Diff) titler() func(*table.Row) string {
	if !slices.ContainsFunc(d.Rows, func(row *table.Row) bool { return row.Package != d.Rows[0].Package }) {
		return shortName
	}
	shared := d.Rows[0].Package
	for _, row := range d.Rows {
		for shared != "" && (!strings.HasPrefix(row.Package, shared) || !strings.HasSuffix(shared, "/")) {
			shared = shared[:len(shared)-1]
		}
	}
	return func(row *table.Row) string {
		return table.Label(strings.TrimPrefix(row.Package, shared), shortName(row))
	}
}

func (d Diff) groups(entries []entry, title func(*table.Row) string) (groups []group) {
	titles := map[kind]string{
		regressed: "Regressions", unjudged: "Could not be judged", undecided: "Undecided", slightlyWorse: "Worse, within the threshold",
		allowed: "Allowed", edited: "Only their tests changed", improved: "Gains", moved: "Changed", unmoved: "Same",
	}
	for k := range unmoved + 1 {
		members := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.gravest.kind != k })
		if len(members) == 0 {
			continue
		}
		slices.SortStableFunc(members, func(a, b entry) int { return graver(a.gravest, b.gravest) })
		g := group{title: titles[k], kind: k, cells: withoutEmptyColumns(d.grid(members, d.Columns[1:], layout{title: title, label: func(name string) string { return name }, hasOthers: true})).Cells}
		for _, e := range members {
			g.brief = append(g.brief, title(e.Row)+" "+human.Change(e.gravest.Change.Ratio))
		}
		groups = append(groups, g)
	}
	return groups
}

func (d Diff) gateEnd() gateEnd {
	switch {
	case !d.Thresholds.IsSet():
		return ""
	case d.Rejected:
		return gateFailed
	case d.Passed():
		return gatePassed
	}
	return gateUnjudged
}

// conclusion says what the gate found, and how much it did not see.
func (d Diff) conclusion() string {
	var parts []string
	switch regressions := countRows(d.Regressions); {
	case regressions == 1:
		parts = append(parts, fmt.Sprint("1 benchmark is significantly worse by more than ", d.Thresholds))
	case regressions > 1:
		parts = append(parts, fmt.Sprint(regressions, " benchmarks are significantly worse by more than ", d.Thresholds))
	case d.Passed() && d.Held > 0:
		parts = append(parts, fmt.Sprintf("none of %s is significantly worse by more than %s", human.Plural(d.Held, "benchmark"), d.Thresholds))
	case len(d.Chosen) == 0 && len(d.Unchanged) > 0 && d.Shard.Count == 0:
		parts = append(parts, "the change reaches no benchmark")
	case d.Passed() && len(d.Rows) == 0 && len(d.Still())+len(d.Spared) > 0:
		parts = append(parts, "no benchmark needed more than a look")
	case d.Passed():
		parts = append(parts, "no benchmark was held to the threshold")
	}
	if d.Thresholds.IsSet() && len(d.Failed) > 0 {
		parts = append(parts, human.Plural(len(d.Failed), "benchmark")+" did not run to the end")
	}
	if len(d.Unjudged) > 0 {
		parts = append(parts, human.Plural(countRows(d.Unjudged), "benchmark")+" could hide a regression")
	} else if d.gateEnd() == gateUnjudged {
		parts = append(parts, "the results are incomplete")
	}
	if d.Passed() {
		parts = append(parts, d.closest())
	}
	if still := len(d.Still()); still > 0 && len(d.Rows) > 0 && d.Thresholds.IsSet() {
		parts = append(parts, fmt.Sprint(still, " more had only a look"))
	}
	if count := len(slices.DeleteFunc(slices.Clone(d.Rows), func(row *table.Row) bool { return !d.Allows(row.Name) })); count > 0 {
		parts = append(parts, fmt.Sprint(count, " allowed"))
	}
	if len(d.Unreached) > 0 {
		parts = append(parts, "nothing measures "+human.Plural(len(d.Unreached), "changed function"))
	}
	if count := len(d.warnings()); count > 0 {
		parts = append(parts, human.Plural(count, "warning"))
	}
	if d.Shard.Count > 0 {
		parts = append(parts, "this is only shard "+d.Shard.String())
	}
	return strings.Join(nonEmpty(string(d.gateEnd()), strings.Join(nonEmpty(append(parts, d.Missed.String())...), "; ")), ": ")
}

// closest says how much a pass leaves open.
func (d Diff) closest() string {
	m := d.Closest
	if m == nil {
		return ""
	}
	what := "slowdown"
	if m.Unit != records.UnitTime {
		what = "loss in " + m.Unit
	}
	if m.WorstLoss() <= 0 {
		return "any " + what + " was ruled out"
	}
	return fmt.Sprintf("the largest %s not ruled out is %s, in %s", what, human.Change(1+m.WorstLoss()), table.Label(m.Row.Package, m.Row.Title())+d.Of(m.Column))
}

// countRows counts the benchmarks of measures that are in the table's order.
func countRows(measures []*table.Measure) int {
	return len(slices.CompactFunc(slices.Clone(measures), func(a, b *table.Measure) bool { return a.Row == b.Row }))
}

// findings has a line for each benchmark that could not be judged, and for each regression.
func (d Diff) findings() (lines []string) {
	add := func(what string, m *table.Measure, detail string) {
		text := strings.Join(nonEmpty(m.Row.Title(), m.Unit, human.Change(m.Change.Ratio), detail), " ")
		lines = append(lines, what+d.Of(m.Column)+": "+table.Label(m.Row.Package, text))
	}
	for i, m := range d.Unjudged {
		if i == 0 || d.Unjudged[i-1].Row != m.Row {
			add("cannot judge", m, cmp.Or(changeInterval(m.Change), "with no interval"))
		}
	}
	for _, m := range d.Regressions {
		add("regression", m, "")
	}
	return lines
}

func (d Diff) doubts() (lines []string) {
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
