// Package gate compares two benchmark files and decides whether the second is a
// regression.
package gate

import (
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
	Rows             []*Row
	OnlyOld, OnlyNew []string
	Notes            []string
	// Unread has an error for each thing that could hide a regression.
	Unread []error
	// Failed names the benchmarks of the new run that were wrong, crashed or hung.
	Failed []results.Outcome
	Paired bool
}

// Row is one unit of one benchmark.
type Row struct {
	Package, Name, Unit string
	Old, New            benchmath.Summary
	stats.Comparison
	// better is 1 if more is better, -1 if less is, and 0 if that is unknown.
	better int
}

// Compare fails if the files leave nothing to compare.
func Compare(before, after *results.File) (*Diff, error) {
	for _, file := range []*results.File{before, after} {
		if len(file.Benchmarks) == 0 && len(file.Damage) > 0 {
			return nil, file.Damage[0]
		}
		if len(file.Benchmarks) == 0 {
			return nil, fmt.Errorf("%s: there are no benchmark results in it", file.Name)
		}
	}
	d := &Diff{Unread: slices.Concat(before.Damage, after.Damage), Paired: before.Paired() && before.RunID() == after.RunID()}
	for _, key := range []string{"cpu", "goos", "goarch"} {
		if a, b := before.Config[key], after.Config[key]; !slices.Equal(a, b) {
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
	if len(d.Rows) == 0 {
		return nil, fmt.Errorf("%s and %s have no benchmark and unit in common", before.Name, after.Name)
	}
	if before.Ended && !after.Ended && len(d.OnlyOld) > 0 {
		d.Unread = append(d.Unread, fmt.Errorf("%s looks cut short: it lacks %s, and the closing PASS or ok", after.Name, textio.Quote(d.OnlyOld[0])))
	}
	// A benchmark that failed, or was never reached, must not pass as merely missing.
	d.Failed = after.Run.Failures()
	if !after.Run.Complete {
		d.Unread = append(d.Unread, errors.New("the new run was stopped before it finished"))
	}
	stats.Decide(family)
	return d, nil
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
			Old: stats.Summarise(a), New: stats.Summarise(b), Comparison: stats.Compare(a, b, d.Paired),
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

// VerdictWords names the row's verdict in terms that suit its unit.
func (r *Row) VerdictWords() string {
	switch {
	case strings.HasPrefix(r.Unit, "sec/") && r.better < 0:
		return r.Verdict.Words("faster", "slower")
	case r.better < 0:
		return r.Verdict.Words("better", "worse")
	case r.better > 0:
		return r.Verdict.Words("worse", "better")
	}
	return r.Verdict.Words("lower", "higher")
}
