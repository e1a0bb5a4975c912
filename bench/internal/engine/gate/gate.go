// Package gate compares two benchmark files and decides whether the second is a
// regression.
package gate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchmath"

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
	Paired bool
}

// Row is one unit of one benchmark.
type Row struct {
	Package, Name, Unit    string
	Old, New               benchmath.Summary
	OldSamples, NewSamples int
	stats.Comparison
	// better is 1 if more is better, -1 if less is, and 0 if that is unknown.
	better int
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
	for _, key := range []string{"cpu", "goos", "goarch"} {
		if a, b := before.Config[key], after.Config[key]; !slices.Equal(a, b) && !oneRun {
			d.Notes = append(d.Notes, fmt.Sprintf("%s differs: %q and %q", key, strings.Join(a, ", "), strings.Join(b, ", ")))
		}
	}
	unknown := map[string]bool{}
	var family []*stats.Comparison
	for _, pair := range d.match(before.Benchmarks, after.Benchmarks) {
		for _, row := range d.compareUnits(pair[0], pair[1]) {
			row.better = direction(row.Unit, after.Units, before.Units)
			if row.better == 0 && !unknown[row.Unit] {
				unknown[row.Unit] = true
				d.Notes = append(d.Notes, fmt.Sprintf("%s is not gated; a line \"Unit %[1]s better=higher\" or \"better=lower\" in either file would say which way is worse", row.Unit))
			}
			d.Rows, family = append(d.Rows, row), append(family, &row.Comparison)
		}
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

// addRuns adds what only the runs know. A benchmark that failed, or was never reached,
// must not pass as merely missing.
func (d *Diff) addRuns(before, after results.Run) {
	d.Failed, d.Notes = after.Failures(), append(d.Notes, after.Notes...)
	if !after.Complete {
		d.Unread = append(d.Unread, errors.New("the new run was stopped before it finished"))
	}
	explained := map[string]bool{}
	for side, run := range []results.Run{before, after} {
		for _, o := range run.Outcomes {
			explained[o.Benchmark] = true
			if side == 0 || o.Status == results.Skipped {
				d.Idle = append(d.Idle, fmt.Sprintf("%s in %s: %s: %s", o.Status, []string{"old", "new"}[side], Label(o.Package, o.Benchmark), o.Reason))
			}
		}
	}
	complete := func(only []string, run results.Run) []string {
		only = slices.DeleteFunc(only, func(name string) bool { return explained[name] })
		for _, name := range run.Unmatched {
			only = append(only, Label(name.Package, name.Benchmark))
		}
		return only
	}
	d.OnlyOld, d.OnlyNew = complete(d.OnlyOld, before), complete(d.OnlyNew, after)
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
			d.OnlyOld = append(d.OnlyOld, before.Name+" "+unit)
			continue
		}
		rows = append(rows, &Row{
			Package: after.Package, Name: after.Name, Unit: unit,
			Old: stats.Summarise(a), New: stats.Summarise(b), OldSamples: len(a), NewSamples: len(b), Comparison: stats.Compare(a, b, d.Paired),
		})
	}
	for _, unit := range after.Units {
		if before.Samples[unit] == nil {
			d.OnlyNew = append(d.OnlyNew, after.Name+" "+unit)
		}
	}
	if len(rows) == 0 {
		d.Unread = append(d.Unread, fmt.Errorf("%s has no unit in common between the files", textio.Quote(after.Name)))
	}
	return rows
}

// direction goes by a Unit line, and then by Go's habits: rates are to be high, and
// times, sizes and amounts per operation low.
func direction(unit string, files ...benchfmt.UnitMetadataMap) int {
	for _, units := range files {
		if units.Get(unit, "better") != nil {
			return units.GetBetter(unit)
		}
	}
	top, bottom, _ := strings.Cut(unit, "/")
	words := strings.Split(top, "-")
	switch {
	case slices.Contains([]string{"s", "sec", "second", "ms", "us", "µs", "ns"}, bottom):
		return 1
	case bottom == "op", slices.Contains([]string{"sec", "ms", "us", "µs", "B", "bytes", "allocs", "cycles"}, words[len(words)-1]):
		return -1
	}
	return 0
}
