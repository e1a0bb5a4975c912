package project

import (
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// describeLeftOut completes a column's run with what is in no row, and with what changed.
func (c *Comparison) describeLeftOut(run *records.Run, i int) {
	old, own, isPlaced := c.columns[0], c.columns[i], map[records.Name]bool{}
	for _, r := range c.rows {
		isPlaced[r.name] = i == 0 || len(r.versions[i-1].Ways()) > 0
		if i > 0 && isPlaced[r.name] && (c.isCrossed(r.function) || r.onlyTests) {
			run.Changed = append(run.Changed, records.Changed{Name: r.name, OnlyTests: r.onlyTests})
		}
	}
	skip := func(name records.Name, f *function, reason string) {
		run.Outcomes = append(run.Outcomes, records.Outcome{Package: name.Package, Benchmark: name.Benchmark, Status: records.Skipped, Reason: reason, IsReached: f.reason != ""})
	}
	for _, r := range c.rows {
		if r.dependsOnN(own) {
			skip(r.name, r.function, "its time depends on b.N")
		}
	}
	other := old
	if i == 0 {
		other, run.Unmatched = c.columns[1], c.deleted
	}
	for _, b := range lacking(own, other) {
		isExplained := c.functionOf(b).absence != "" || i == 0 && c.absenceOf(b, other) != ""
		if !isPlaced[b.Row] && !isExplained {
			run.Unmatched = append(run.Unmatched, b.Row)
		}
	}
	for _, b := range lacking(other, own) {
		absence := c.functionOf(b).absence
		if i > 0 {
			absence = c.absenceOf(b, own)
		}
		if absence != "" && !isPlaced[b.Row] {
			skip(b.Row, c.functionOf(b), absence)
		}
	}
	for _, b := range own.troubled {
		if isNamedByFunctions(b, i) {
			run.Outcomes = append(run.Outcomes, c.outcomesOfPackage(b)...)
		}
	}
}

// isNamedByFunctions reports whether a column's benchmark stands for a whole package that was not compared.
// That is recorded for each of its functions, so that a gate can name and allow those.
func isNamedByFunctions(b *gotest.Benchmark, column int) bool {
	return b.IsWholePackage() && (column == 0 || !b.Failed())
}

// optsOut reports whether a benchmark skips itself on every side, as for want of a database. Then go test never
// measured it here, and the change has taken nothing from the gate.
func (c *Comparison) optsOut(name records.Name) bool {
	skips := func(b *gotest.Benchmark) bool { return b.Covers(name) && !b.Failed() && b.TimerFault == "" }
	return !slices.ContainsFunc(c.columns, func(side *column) bool { return !slices.ContainsFunc(side.troubled, skips) })
}

func (c *Comparison) outcomesOfPackage(whole *gotest.Benchmark) (outcomes []records.Outcome) {
	outcome, _ := subject.OutcomeOf(whole, whole.Trouble())
	for _, name := range whole.Package.Functions() {
		if f := c.byName[records.Name{Package: whole.Package.Row, Benchmark: name}]; f.isChosen() {
			outcome.Package, outcome.Benchmark, outcome.IsReached = f.name.Package, f.name.Benchmark, f.reason != "" && f.wasInOld && !c.optsOut(f.name)
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes
}

// cellsOf returns those of a column whose failures are to be recorded, and of its mixes.
func (c *Comparison) cellsOf(i int, folder *records.Folder) (cells []*schedule.BenchmarkCell) {
	old, own := c.columns[0], c.columns[i]
	for _, b := range slices.Concat(own.troubled, own.running) {
		if isNamedByFunctions(b, i) {
			continue
		}
		cell := &schedule.BenchmarkCell{Subject: b, Folder: folder}
		if f := c.functionOf(b); f != nil && f.reason != "" && !c.optsOut(b.Row) {
			cell.IsReached = i == 0 || !b.Runs() && slices.ContainsFunc(old.running, func(was *gotest.Benchmark) bool { return b.Covers(was.Row) })
		}
		cells = append(cells, cell)
	}
	// A mix is no side, so its failures are not recorded. It may still need another try.
	for _, m := range []mix{{c.trees[0], c.trees[i]}, {c.trees[i], c.trees[0]}} {
		if found := c.found[m]; i > 0 && found != nil {
			for _, b := range found.running {
				cells = append(cells, &schedule.BenchmarkCell{Subject: b, Crossing: records.OldCode})
			}
		}
	}
	return cells
}
