// Package gate compares two benchmark files and decides whether the second is a
// regression.
package gate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/sys/textio"
)

// Diff is the comparison of two files.
type Diff struct {
	Old, New         *results.File
	Rows             []*Row
	OnlyOld, OnlyNew []string
	Notes            []string
	// Unread has an error for each thing that could hide a regression.
	Unread []error
	// Failed names the benchmarks of the new run that were wrong, failed, crashed or hung.
	Failed []results.Outcome
	// Idle says of any other benchmark without samples on a side why it has none.
	Idle   []string
	Missed Missed
	Paired bool
	// varying are the configuration keys that vary within either file.
	varying       []string
	configDoubted bool
	noted         map[string]bool
}

// Missed counts what was not compared.
type Missed struct {
	// Old counts benchmarks of the old side, and New those that only the new side has.
	Old, New int
	// Units counts the units that only one side of a compared benchmark has.
	Units int
}

// Compare fails if the files leave nothing to compare, unless they are the two sides of
// one run, which then says why.
func Compare(before, after *results.File) (*Diff, error) {
	oneRun := after.Run.ID != "" && before.Run.ID == after.Run.ID
	for _, file := range []*results.File{before, after} {
		if len(file.Benchmarks) == 0 && !oneRun {
			return nil, cmp.Or(append(file.Damage, fmt.Errorf("%s: there are no benchmark results in it", file.Name))...)
		}
	}
	d := &Diff{Old: before, New: after, Unread: slices.Concat(before.Damage, after.Damage), Paired: oneRun || before.Paired() && before.RunID() == after.RunID()}
	if !d.Paired {
		d.Notes = append(d.Notes, "the samples are not paired, so a machine that changed speed between the runs looks like a change in the code; gridlab compare pairs them")
	}
	d.varying, d.noted = slices.Compact(slices.Sorted(slices.Values(slices.Concat(before.Varying, after.Varying)))), map[string]bool{}
	var family []*stats.Comparison
	for _, pair := range d.match() {
		for _, key := range results.MachineKeys {
			if a, b := pair[0].Config[key], pair[1].Config[key]; a != b {
				d.note(fmt.Sprintf("%s differs: %q and %q", key, a, b))
			}
		}
		for _, row := range d.compareUnits(pair[0], pair[1]) {
			d.Rows, family = append(d.Rows, row), append(family, &row.Comparison)
		}
	}
	if len(d.Rows) == 0 && d.configDoubted {
		return nil, d.Unread[len(d.Unread)-1]
	}
	if len(d.Rows) == 0 && !oneRun {
		return nil, fmt.Errorf("%s and %s have no benchmark and unit in common", before.Name, after.Name)
	}
	if before.Ended && !after.Ended && len(d.OnlyOld) > 0 {
		d.Unread = append(d.Unread, fmt.Errorf("%s looks cut short: it lacks %s, and the closing PASS or ok", after.Name, textio.Quote(d.OnlyOld[0])))
	}
	d.addRuns(before.Run, after.Run)
	stats.Decide(family)
	return d, nil
}

// note says a thing once.
func (d *Diff) note(text string) {
	if !d.noted[text] {
		d.noted[text], d.Notes = true, append(d.Notes, text)
	}
}

func (d *Diff) title(b *results.Benchmark) string { return b.Config.Title(b.Name, d.varying) }

// addRuns adds what only the runs know. A benchmark that failed, or was never reached,
// must not pass as merely missing.
func (d *Diff) addRuns(before, after results.Run) {
	d.Failed, d.Notes = after.Failures(), append(d.Notes, after.Notes...)
	if !after.Complete {
		d.Unread = append(d.Unread, errors.New("the new run was stopped before it finished"))
	}
	explained, stopped := map[string]bool{}, map[results.Name]bool{}
	for side, run := range []results.Run{before, after} {
		for _, o := range run.Outcomes {
			explained[o.Benchmark], stopped[results.Name{Package: o.Package, Benchmark: o.Benchmark}] = true, true
			if side == 0 || o.Status == results.Skipped {
				d.Idle = append(d.Idle, fmt.Sprintf("%s in %s: %s: %s", o.Status, []string{"old", "new"}[side], Label(o.Package, o.Benchmark), o.Reason))
			}
		}
	}
	complete := func(only []string, missed *int, run results.Run) []string {
		*missed -= len(only)
		only = slices.DeleteFunc(only, func(name string) bool { return explained[name] })
		for _, name := range run.Unmatched {
			only = append(only, Label(name.Package, name.Benchmark))
		}
		*missed += len(only)
		return only
	}
	d.OnlyOld, d.OnlyNew = complete(d.OnlyOld, &d.Missed.Old, before), complete(d.OnlyNew, &d.Missed.New, after)
	for _, row := range d.Rows {
		delete(stopped, results.Name{Package: row.Package, Benchmark: row.Name})
	}
	d.Missed.Old += len(stopped)
}

// Label adds a benchmark's package, if it has one, to some text about it.
func Label(pkg, text string) string {
	if pkg == "" {
		return text
	}
	return text + " (" + pkg + ")"
}

func (d *Diff) compareUnits(before, after *results.Benchmark) (rows []*Row) {
	for _, unit := range before.Units {
		a, b := before.Samples[unit], after.Samples[unit]
		if b == nil {
			d.OnlyOld, d.Missed.Units = append(d.OnlyOld, d.title(before)+" "+unit), d.Missed.Units+1
			continue
		}
		row := &Row{Package: after.Package, Name: after.Name, Config: after.Config.Describe(d.varying), Title: d.title(after), Unit: unit}
		d.fill(row, a, b)
		rows = append(rows, row)
	}
	for _, unit := range after.Units {
		if before.Samples[unit] == nil {
			d.OnlyNew, d.Missed.Units = append(d.OnlyNew, d.title(after)+" "+unit), d.Missed.Units+1
		}
	}
	if len(rows) == 0 {
		d.Unread = append(d.Unread, fmt.Errorf("%s has no unit in common between the files", textio.Quote(after.Name)))
	}
	return rows
}

// fill compares the samples of a row, as their unit calls for.
func (d *Diff) fill(row *Row, before, after []float64) {
	row.Old, row.New, row.OldSamples, row.NewSamples = stats.Summarise(before), stats.Summarise(after), len(before), len(after)
	row.Comparison, row.better = stats.Compare(before, after, d.Paired), direction(row.Unit, d.New.Units, d.Old.Units)
	if row.better == 0 {
		d.note(fmt.Sprintf("%s is not gated; a line \"Unit %[1]s better=higher\" or \"better=lower\" in either file would say which way is worse", row.Unit))
	}
	switch exact := isExact(row.Unit, d.New.Units, d.Old.Units); {
	case exact && constant(before) && constant(after):
		row.Comparison = stats.CompareExact(before, after)
		row.Old.Lo, row.Old.Hi, row.New.Lo, row.New.Hi = before[0], before[0], after[0], after[0]
	case flickers(row.Unit, before, after):
		row.Comparison = row.Blurred()
		if row.Ratio != 1 {
			d.note(fmt.Sprintf("%s flips between two neighbouring values of %s, which go test rounds down; that counts as no change", row.Title, row.Unit))
		}
	case exact:
		d.note(row.Unit + " is said to be exact, but its samples differ, so it is compared like any other unit")
	}
}
