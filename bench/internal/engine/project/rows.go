package project

import (
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/match"
)

// versions are those of a benchmark for one new side.
type versions = table.Versions[gotest.Benchmark]

// A row is a benchmark that at least one new side can be compared in.
type row struct {
	name records.Name
	*function
	// versions has those of each new side.
	versions []versions
}

func (c *Comparison) functionOf(b *gotest.Benchmark) *function {
	return c.byName[records.Name{Package: b.Package.Row, Benchmark: b.Function()}]
}

// narrow keeps the benchmarks of the chosen functions under the names of those, and any trouble of a whole package.
func (c *Comparison) narrow(found *column) {
	isOther := func(b *gotest.Benchmark) bool {
		f := c.functionOf(b)
		return !b.IsWholePackage() && (f == nil || !f.isChosen())
	}
	found.running, found.troubled = slices.DeleteFunc(found.running, isOther), slices.DeleteFunc(found.troubled, isOther)
	for _, b := range slices.Concat(found.running, found.troubled) {
		if f := c.functionOf(b); f != nil {
			b.Row = records.Name{Package: f.name.Package, Benchmark: f.name.Benchmark + strings.TrimPrefix(b.Row.Benchmark, b.Function())}
		}
	}
}

// substitute gives a column the changed functions that it has borrowed, in place of its own.
func (c *Comparison) substitute(own, borrowed *column) {
	taken := map[*function]bool{}
	isOther := func(b *gotest.Benchmark) bool { return b.IsWholePackage() || !c.functionOf(b).isChanged }
	running, troubled := slices.DeleteFunc(borrowed.running, isOther), slices.DeleteFunc(borrowed.troubled, isOther)
	for _, b := range slices.Concat(running, troubled) {
		taken[c.functionOf(b)] = true
	}
	isTaken := func(b *gotest.Benchmark) bool { return taken[c.functionOf(b)] }
	own.running, own.troubled = append(slices.DeleteFunc(own.running, isTaken), running...), append(slices.DeleteFunc(own.troubled, isTaken), troubled...)
	own.addUnits(borrowed.units)
}

// alignProcs gives benchmarks the names that they have with the old side's settings. Other settings may
// change GOMAXPROCS, and with it the end of a name.
func alignProcs(olds, others []*gotest.Benchmark) {
	byName := match.By(func(b *gotest.Benchmark) string { return labelOf(b.Row) })
	withoutProcs := match.By(func(b *gotest.Benchmark) string {
		return b.Row.Package + " " + strings.TrimSuffix(b.Row.Benchmark, b.Procs())
	})
	for old, other := range match.Pair(olds, others, byName, withoutProcs) {
		other.Row = old.Row
	}
}

// lacking returns the benchmarks that ran in a column, and of which another knows nothing.
func lacking(in, other *column) []*gotest.Benchmark {
	names := other.byRow()
	return slices.DeleteFunc(slices.Clone(in.running), func(b *gotest.Benchmark) bool { return names[b.Row] != nil || other.covers(b.Row) })
}

// followSubBenchmarks pairs a name that went with one that came, if they are the only ones of their function.
func (c *Comparison) followSubBenchmarks() {
	old, lead := c.columns[0], c.columns[1]
	inFunction := match.By(func(b *gotest.Benchmark) string { return labelOf(c.functionOf(b).name) + b.Procs() })
	gone := lacking(old, lead)
	successors := match.Pair(gone, lacking(lead, old), inFunction)
	for _, was := range gone {
		if successors[was] == nil {
			continue
		}
		former, name := was.Row, successors[was].Row
		c.noteSuccessor(former, name)
		for _, found := range c.found {
			if names := found.byRow(); names[former] != nil && names[name] == nil {
				names[former].Row = name
			}
		}
	}
}

// findRows gives a row to each benchmark that has a ratio. The first new side gives their order.
func (c *Comparison) findRows() {
	old, names := c.trees[0], map[mix]map[records.Name]*gotest.Benchmark{}
	for m, found := range c.found {
		names[m] = found.byRow()
	}
	seen := map[records.Name]bool{}
	for _, found := range slices.Concat(c.columns[1:], c.columns[:1]) {
		for _, b := range found.running {
			if seen[b.Row] {
				continue
			}
			seen[b.Row] = true
			r := row{name: b.Row, function: c.functionOf(b)}
			for i, t := range c.trees[1:] {
				v := versions{Old: names[mix{old, old}][r.name], New: names[mix{t, t}][r.name]}
				if c.isCrossed(r.function) && (v.New != nil || c.absenceOf(v.Old, c.columns[i+1]) != "" || c.columns[i+1].covers(r.name)) {
					v.OldCode, v.OldTests = names[mix{old, t}][r.name], names[mix{t, old}][r.name]
				}
				r.versions = append(r.versions, v)
			}
			if slices.ContainsFunc(r.versions, func(v versions) bool { return len(v.Ways()) > 0 }) {
				c.rows = append(c.rows, r)
			}
		}
	}
}

func (c *Comparison) isCrossed(f *function) bool {
	return c.tests == table.AllTests && f.isChanged && !f.onlyTests
}

// absenceOf says why a new side lacks a benchmark of the old one, or is "" if that was simply deleted.
func (c *Comparison) absenceOf(b *gotest.Benchmark, in *column) string {
	if b == nil {
		return ""
	}
	f := c.functionOf(b)
	if in.newcomers == nil {
		in.newcomers = map[*function][]string{}
		for _, came := range lacking(in, c.columns[0]) {
			in.newcomers[c.functionOf(came)] = append(in.newcomers[c.functionOf(came)], came.Row.Benchmark)
		}
	}
	if len(in.newcomers[f]) > 0 {
		return unclearSuccessor(in.newcomers[f])
	}
	return f.absence
}

// cells returns those of the row that are in any ratio. The folders are those of the columns.
func (r row) cells(folders []*records.Folder) (cells []*schedule.BenchmarkCell) {
	for i, v := range r.versions {
		ways := v.Ways()
		for _, cell := range []*schedule.BenchmarkCell{
			{Subject: v.Old, Folder: folders[0]},
			{Subject: v.New, Folder: folders[i+1]},
			{Subject: v.OldCode, Folder: folders[i+1], Crossing: records.OldCode},
			{Subject: v.OldTests, Folder: folders[i+1], Crossing: records.OldTests},
		} {
			isUsed := slices.ContainsFunc(ways, func(w table.Way[gotest.Benchmark]) bool { return w.Old == cell.Subject || w.New == cell.Subject })
			if isUsed && !slices.ContainsFunc(cells, func(c *schedule.BenchmarkCell) bool { return c.Subject == cell.Subject }) {
				cell.IsReached = r.reason != "" && v.Old != nil
				cells = append(cells, cell)
			}
		}
	}
	return cells
}
