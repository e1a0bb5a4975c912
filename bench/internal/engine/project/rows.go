package project

import (
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/match"
)

// row has a benchmark for each column, or nil where that lacks it. The old side never does.
type row []*gotest.Benchmark

// rowsOf gives a row to each old benchmark that a new side has too. Settings may change
// GOMAXPROCS, and with it the end of a name. The whole row then takes the old side's name.
func rowsOf(columns []*column) (rows []row) {
	byName := match.By(func(b *gotest.Benchmark) string { return b.Row.Package + " " + b.Row.Benchmark })
	withoutProcs := match.By(func(b *gotest.Benchmark) string { return b.Row.Package + " " + b.WithoutProcs() })
	var partners []map[*gotest.Benchmark]*gotest.Benchmark
	for _, c := range columns[1:] {
		partners = append(partners, match.Pair(columns[0].running, c.running, byName, withoutProcs))
	}
	for _, old := range columns[0].running {
		r := row{old}
		for _, partner := range partners {
			if r = append(r, partner[old]); partner[old] != nil {
				partner[old].Row = old.Row
			}
		}
		if slices.ContainsFunc(r[1:], func(b *gotest.Benchmark) bool { return b != nil }) {
			rows = append(rows, r)
		}
	}
	return rows
}

// unmatched names the benchmarks of a column that are in no row, unless the other side's
// trouble explains that.
func unmatched(columns []*column, rows []row, i int) (names []records.Name) {
	placed, troubled := map[*gotest.Benchmark]bool{}, columns[0].troubled
	for _, r := range rows {
		placed[r[i]] = true
	}
	if i == 0 {
		troubled = columns[1].troubled
	}
	for _, b := range columns[i].running {
		if !placed[b] && !slices.ContainsFunc(troubled, func(other *gotest.Benchmark) bool { return other.Covers(b) }) {
			names = append(names, b.Row)
		}
	}
	if i > 0 {
		return names
	}
	for _, p := range columns[0].Packages {
		for _, function := range p.Removed {
			names = append(names, records.Name{Package: p.Row, Benchmark: function})
		}
	}
	return names
}

// stranded says of each benchmark that seems new, though the old side has it, where it is.
func stranded(columns []*column) (outcomes []records.Outcome) {
	old, seen := columns[0], map[records.Name]bool{}
	for _, b := range slices.Concat(old.running, old.troubled) {
		seen[records.Name{Package: b.Row.Package, Benchmark: b.Function()}] = true
	}
	for _, b := range columns[1].running {
		if name, file := (records.Name{Package: b.Row.Package, Benchmark: b.Function()}), old.Stranded[b.Function()]; file != "" && !seen[name] {
			reason := "it is in " + file + ", which is not built as part of this package; see its build constraint and its module"
			seen[name], outcomes = true, append(outcomes, records.Outcome{Package: name.Package, Benchmark: name.Benchmark, Status: records.Skipped, Reason: reason})
		}
	}
	return outcomes
}
