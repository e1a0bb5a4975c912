package table

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/sys/human"
	"example.com/gridlab/bench/internal/sys/textio"
)

// Diff is a table whose columns are files. The first is the old side, and the base of every row.
type Diff struct {
	Table
	Columns []Column
	// Changes are the measures that have a base.
	Changes          []*Measure
	OnlyOld, OnlyNew []string
	Notes            []string
	// Unread has an error for each thing that could hide a regression.
	Unread []error
	// Failed names the benchmarks of a new side that were wrong, failed, crashed or hung.
	Failed []records.Outcome
	// NotRun says of any other benchmark without samples on a side why it has none.
	NotRun []string
	// Uncompared has those of them that the change reaches, and that the old side has.
	Uncompared []records.Outcome
	Missed     Missed
	// Choice and Shard say what a comparison left out on purpose.
	records.Choice
	Shard records.Shard
	// Paired is true if the files come from the same runs.
	Paired bool
	// suspects is the family of the confirmed rows.
	suspects []*stats.Comparison
	// costs is that of peak memory and start-up, which take no power from the others.
	costs []*stats.Comparison
	// varying are the configuration keys that vary within any file.
	varying       []string
	units         benchfmt.UnitMetadataMap
	configDoubted bool
	noted         map[string]bool
}

// Column is a file, and what the table calls it: old, new, or its variant.
type Column struct {
	Name string
	*records.File
}

// Missed counts what was not compared.
type Missed struct {
	// Old counts benchmarks of the old side, and New those that only a new side has.
	Old, New int
	// Units counts the units that only one side of a compared benchmark has.
	Units int
}

// Compare sets each further file against the first. It fails if they leave nothing to compare,
// unless they are the sides of one run, which then says why.
func Compare(files ...*records.File) (*Diff, error) {
	files = withStandIns(files)
	d := newDiff(files)
	for _, file := range files {
		if len(file.Benchmarks) == 0 && !d.Paired {
			return nil, cmp.Or(append(file.Damage, fmt.Errorf("%s: there are no benchmark results in it", file.Name))...)
		}
	}
	rows := map[*records.Benchmark]*Row{}
	for _, column := range d.Columns[1:] {
		d.addColumn(column, rows)
	}
	d.OnlyOld = slices.Concat(d.OnlyOld, labels(files[0].Run.Unmatched, ""))
	d.Missed.Old += len(files[0].Run.Unmatched)
	for _, b := range files[0].Benchmarks {
		if row := rows[b]; row != nil {
			d.Rows = append(d.Rows, row)
			d.compareUnits(row)
		}
	}
	d.addOutcomes()
	switch {
	case len(d.Changes) == 0 && d.configDoubted:
		return nil, d.Unread[len(d.Unread)-1]
	case len(d.Changes) == 0 && !d.Paired:
		return nil, fmt.Errorf("%s and %s have no benchmark and unit in common", files[0].Name, files[1].Name)
	}
	d.poolNoise()
	stats.Decide(d.family)
	stats.Decide(d.suspects)
	stats.Decide(d.costs)
	return d, nil
}

func newDiff(files []*records.File) *Diff {
	d := &Diff{Paired: true, units: benchfmt.UnitMetadataMap{}, noted: map[string]bool{}}
	for i, file := range files {
		name := []string{"old", "new"}[min(i, 1)]
		if i > 0 && (len(files) > 2 || file.Run.Settings != "") {
			name = cmp.Or(file.Run.Variant, name)
		}
		d.Columns, d.Unread = append(d.Columns, Column{name, file}), append(d.Unread, file.Damage...)
		d.Paired, d.varying = d.Paired && file.SharesRuns(files[0]), append(d.varying, file.Varying...)
		maps.Copy(d.units, file.Units)
	}
	d.varying = slices.Compact(slices.Sorted(slices.Values(d.varying)))
	if d.Paired {
		d.Choice, d.Shard = files[1].Run.Choice, files[1].Run.Shard
	} else {
		d.note("the samples are not paired, so a machine that changed speed between the runs looks like a change in the code; gridlab compare pairs them")
	}
	return d
}

// note says a thing once.
func (d *Diff) note(text string) {
	if text != "" && !d.noted[text] {
		d.noted[text], d.Notes = true, append(d.Notes, text)
	}
}

// Of returns words that name a column after something in it, or "" if there is one new side.
func (d *Diff) Of(column string) string {
	if len(d.Columns) == 2 {
		return ""
	}
	return " with " + column
}

// addColumn puts a file's benchmarks into the rows of their old partners.
func (d *Diff) addColumn(column Column, rows map[*records.Benchmark]*Row) {
	old, of := d.Columns[0], d.Of(column.Name)
	partners, partnered, explained := d.match(old.File, column.File), map[*records.Benchmark]bool{}, map[[2]string]bool{}
	for _, o := range slices.Concat(old.Run.Outcomes, column.Run.Outcomes) {
		explained[[2]string{o.Package, o.Benchmark}] = true
	}
	// A benchmark that fails at once has no suffix yet.
	isExplained := func(b *records.Benchmark) bool {
		return explained[[2]string{b.Package, b.Name}] || explained[[2]string{b.Package, records.WithoutProcs(b.Name)}]
	}
	crossed, changed := crossingsOf(column.File), map[records.Name]records.Changed{}
	for _, c := range column.Run.Changed {
		changed[c.Name] = c
	}
	for _, a := range old.Benchmarks {
		b := partners[a]
		ways := crossed.versions(a, b).Ways()
		if len(ways) == 0 {
			if !isExplained(a) && a.Crossing == "" {
				d.OnlyOld, d.Missed.Old = append(d.OnlyOld, a.Config.Title(a.Name, d.varying)+of), d.Missed.Old+1
			}
			continue
		}
		if partnered[b] = true; rows[a] == nil {
			rows[a] = &Row{Package: b.Package, Name: b.Name, Config: b.Config.Describe(d.varying), Confirmed: d.Paired && a.Confirmed}
			rows[a].Base = rows[a].add(old.Name, a)
		}
		cell := rows[a].add(column.Name, b)
		if c, isChanged := changed[nameOf(b)]; c.OnlyTests {
			for _, m := range cell.Measures {
				m.OnlyTests = true
			}
		} else if isChanged || len(crossed[nameOf(b)]) > 0 {
			cell.ways = ways
		}
		d.noteMachines(a.Config, b.Config)
	}
	onlyNew := labels(column.Run.Unmatched, of)
	for _, b := range column.Benchmarks {
		if !partnered[b] && !isExplained(b) {
			onlyNew = append(onlyNew, b.Config.Title(b.Name, d.varying)+of)
		}
	}
	d.OnlyNew, d.Missed.New = append(d.OnlyNew, onlyNew...), d.Missed.New+len(onlyNew)
	if old.Ended && !column.Ended && len(d.OnlyOld) > 0 {
		d.Unread = append(d.Unread, fmt.Errorf("%s looks cut short: it lacks %s, and the closing PASS or ok", column.File.Name, textio.Quote(d.OnlyOld[0])))
	}
	for _, text := range column.Run.Notes {
		d.note(text)
	}
}

func (d *Diff) noteMachines(old, other records.Config) {
	for _, key := range records.MachineKeys {
		if old[key] != other[key] {
			d.note(fmt.Sprintf("%s differs: %q and %q", key, old[key], other[key]))
		}
	}
}

func (d *Diff) compareUnits(row *Row) {
	for _, cell := range row.Cells[1:] {
		before := len(d.Changes)
		for _, m := range cell.Measures {
			d.setAgainstOld(cell, m)
			if m.Base != nil {
				family := d.familyOf(m)
				d.Changes, *family = append(d.Changes, m), append(*family, m.Change)
			} else {
				d.OnlyNew, d.Missed.Units = append(d.OnlyNew, row.Title()+" "+m.Unit+d.Of(cell.Column)), d.Missed.Units+1
			}
		}
		for _, base := range row.Base.Measures {
			if cell.In(base.Unit) == nil {
				d.OnlyOld, d.Missed.Units = append(d.OnlyOld, row.Title()+" "+base.Unit+d.Of(cell.Column)), d.Missed.Units+1
			}
		}
		if len(d.Changes) == before {
			d.Unread = append(d.Unread, fmt.Errorf("%s has no unit in common between the files", textio.Quote(row.Name)))
		}
	}
}

func (d *Diff) familyOf(m *Measure) *[]*stats.Comparison {
	switch {
	case IsCost(m.Unit):
		return &d.costs
	case m.Row.Confirmed:
		return &d.suspects
	}
	return &d.family
}

// setAgainstOld gives a measure its change, if the old side has its unit.
func (d *Diff) setAgainstOld(cell *Cell, m *Measure) {
	row := m.Row
	if base := row.Base.In(m.Unit); base != nil && cell.ways == nil {
		d.note(m.setAgainst(base, m.Against(base), d.units))
	}
	var ways []*Measure
	for _, way := range cell.ways {
		base, other := row.cellOf(row.Base.Column, way.Old).In(m.Unit), row.cellOf(cell.Column, way.New).In(m.Unit)
		if base != nil && other != nil {
			d.note(other.setAgainst(base, other.Against(base), d.units))
			other.Tests, ways = way.Tests, append(ways, other)
		}
	}
	if len(ways) > 0 {
		*m = *middle(ways)
		m.Ways = ways
	}
}

// poolNoise lets the times of benchmarks that were paired alike share what they know of their noise.
func (d *Diff) poolNoise() {
	methods := map[records.Name]string{}
	for _, column := range d.Columns {
		for _, method := range column.Run.Methods {
			methods[method.Name] = method.How
		}
	}
	type kind struct{ unit, method string }
	alike := map[kind][]*stats.Comparison{}
	for _, m := range d.Changes {
		if k := (kind{m.Unit, methods[m.Row.Base.Name]}); k.method != "" && followsClock(k.unit) {
			alike[k] = append(alike[k], m.Change)
		}
	}
	for _, changes := range alike {
		stats.Moderate(changes)
	}
}

// addOutcomes keeps a benchmark that failed, or was never reached, from passing as merely missing.
func (d *Diff) addOutcomes() {
	stopped := map[records.Name]bool{}
	for i, column := range d.Columns {
		for _, o := range column.Run.Outcomes {
			isCompared := slices.ContainsFunc(d.Rows, func(row *Row) bool { return len(row.Cells) == len(d.Columns) && o.Name().Includes(row.Base.Name) })
			if !isCompared {
				stopped[o.Name()] = true
			}
			if i > 0 && o.Status != records.Skipped {
				o.Variant = column.Run.Variant
				d.Failed = append(d.Failed, o)
				continue
			}
			d.NotRun = append(d.NotRun, fmt.Sprintf("%s in %s: %s: %s", o.Status, column.Name, Label(o.Package, o.Benchmark), o.Reason))
			if o.IsReached && !isCompared {
				o.Variant = column.Name
				d.Uncompared = append(d.Uncompared, o)
			}
		}
	}
	d.Missed.Old += len(stopped)
	if names := labels(d.Columns[1].Run.OutOfTime, ""); len(names) > 0 {
		for _, name := range names {
			d.NotRun = append(d.NotRun, "out of time: "+name)
		}
		d.Unread = append(d.Unread, fmt.Errorf("the --budget ran out before %s could be judged; raise it, or split the work with --shard", human.Listed(names)))
	} else if slices.ContainsFunc(d.Columns[1:], func(c Column) bool { return !c.Run.Complete }) {
		d.Unread = append(d.Unread, errors.New("the new run was stopped before it finished"))
	}
}

// Label adds a benchmark's package, if it has one, to some text about it.
func Label(pkg, text string) string {
	if pkg == "" {
		return text
	}
	return text + " (" + pkg + ")"
}

func labels(names []records.Name, suffix string) (all []string) {
	for _, name := range names {
		all = append(all, Label(name.Package, name.Benchmark)+suffix)
	}
	return all
}
