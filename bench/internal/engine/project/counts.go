package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/count"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// counterFor returns nil if the user wants no counts.
func (p *Project) counterFor(thresholds table.Thresholds) *count.Counter {
	switch {
	case p.OnlyCounts:
		return count.NewCounter(count.Alone)
	case p.NoCounts:
		return nil
	case thresholds.Names(records.UnitStatements):
		return count.NewCounter(count.Gated)
	}
	return count.NewCounter(count.Beside)
}

// search looks for mistakes in some benchmarks of a column. It names them before any sample, since a run may be long.
func (p *Project) search(ctx context.Context, counter *count.Counter, c *column, benchmarks []*gotest.Benchmark) error {
	c.warnings = count.TimerWarnings(c.troubled)
	if counter == nil {
		benchmarks = nil
	}
	var unsearched human.Causes
	for _, b := range slices.SortedStableFunc(slices.Values(benchmarks), count.QuickestFirst) {
		err := p.meter.During("looking for mistakes in "+b.Row.Benchmark, func() error {
			warnings, whyNot := counter.Mistakes(ctx, b)
			c.warnings = append(c.warnings, warnings...)
			if whyNot != "" {
				unsearched.Add(whyNot, b.Row.Benchmark)
			}
			return ctx.Err()
		})
		if err != nil {
			return err
		}
	}
	for cause, names := range unsearched.All() {
		c.notes = append(c.notes, fmt.Sprintf("there was no search for mistakes in %s: %s", names, cause))
	}
	slices.SortStableFunc(c.warnings, func(a, b records.Warning) int {
		return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Name, b.Name))
	})
	for _, w := range c.warnings {
		p.meter.Note(fmt.Sprintf("%s has a warning: %s", w.Name, w.Kind))
	}
	return nil
}

// searchHere does that for all the benchmarks of the working tree.
func (p *Project) searchHere(ctx context.Context, c *column) error {
	counter := p.counterFor(table.Thresholds{})
	if counter != nil {
		counter.Allow(c.running)
	}
	return p.search(ctx, counter, c, c.running)
}

// linkCounting builds the counting binaries beforehand, since a first build may take longer than all the counts.
func (p *Project) linkCounting(ctx context.Context, benchmarks []*gotest.Benchmark) error {
	var packages []*build.Package
	for _, pkg := range packagesOf(benchmarks) {
		packages = append(packages, pkg.Package)
	}
	return p.workshop.LinkCounting(ctx, packages)
}

// benchmarks returns those of the row that are in any ratio.
func (r row) benchmarks() (all []*gotest.Benchmark) {
	for _, v := range r.versions {
		for _, way := range v.Ways() {
			all = append(all, way.Old, way.New)
		}
	}
	return all
}

// findMistakes searches the new sides' benchmarks. One whose time means nothing gets no samples.
func (c *Comparison) findMistakes(ctx context.Context) error {
	if c.counter != nil {
		var all []*gotest.Benchmark
		for _, r := range c.rows {
			all = append(all, r.benchmarks()...)
		}
		c.counter.Allow(all)
		if err := c.project.linkCounting(ctx, all); err != nil {
			return err
		}
	}
	for i, column := range c.columns[1:] {
		var searched []*gotest.Benchmark
		for _, r := range c.rows {
			if v := r.versions[i]; v.New != nil && len(v.Ways()) > 0 {
				searched = append(searched, v.New)
			}
		}
		if err := c.project.search(ctx, c.counter, column, searched); err != nil {
			return err
		}
	}
	return nil
}

// dependsOnN reports whether the row's time means nothing in a column.
func (r row) dependsOnN(in *column) bool {
	return slices.ContainsFunc(in.warnings, func(w records.Warning) bool {
		return w.Kind == records.DependsOnN && r.name == records.Name{Package: w.Package, Benchmark: w.Name}
	})
}

// isMeaningless reports whether that is so in any column. Such a row gets no samples.
func (c *Comparison) isMeaningless(r row) bool { return slices.ContainsFunc(c.columns, r.dependsOnN) }

// showCounts prints the statements and the allocations of each row, on the first new side and on the others.
func (c *Comparison) showCounts() {
	for _, r := range c.rows {
		way, hasWay := c.counter.Judged(r.versions[0])
		if !hasWay {
			continue
		}
		before, after := c.counter.Statements(way.Old), c.counter.Statements(way.New)
		allocs := func(b *gotest.Benchmark) float64 { return b.Discovered().Value(records.UnitAllocs) }
		line := fmt.Sprintf("counts of %s: %s → %s stmts/op", r.name.Benchmark, human.Figure(before), human.Figure(after))
		if before > 0 {
			line += " (" + human.Change(after/before) + ")"
		}
		if previous := r.versions[len(r.versions)-1].New; c.hasPrevious && previous != nil && c.counter.Statements(previous) > 0 {
			line += ", " + human.Change(after/c.counter.Statements(previous)) + " since the previous attempt"
		}
		c.project.meter.Note(fmt.Sprintf("%s; %.0f → %.0f allocs/op", line, allocs(way.Old), allocs(way.New)))
	}
}

// saveCounts gives each new side's run what the counts say of its lines.
func (c *Comparison) saveCounts(folders []*records.Folder) (err error) {
	lines := count.NewLines(c.counter)
	for i, folder := range folders[1:] {
		run := folder.Run
		var counted []*gotest.Benchmark
		for _, r := range c.rows {
			way, hasWay := c.counter.Judged(r.versions[i])
			if !hasWay {
				continue
			}
			counted = append(counted, way.New)
			shown, warnings := lines.Compare(way.Old, way.New)
			run.Warnings = append(run.Warnings, warnings...)
			if len(shown) > 0 {
				run.Recounts = append(run.Recounts, records.Recount{Name: r.name, Lines: shown})
			}
		}
		old, own := c.trees[0], c.trees[i+1]
		run.LinesNotRun = lines.NotRun(old, own, c.changedFiles(old, own), counted)
		run.Notes = slices.Concat(run.Notes, c.uncounted(i))
		err = errors.Join(err, folder.SaveRun())
	}
	return err
}

// uncounted has a note for each cause that kept a new side's benchmarks from being counted beside their times.
func (c *Comparison) uncounted(side int) (notes []string) {
	var causes human.Causes
	for _, r := range c.rows {
		for _, b := range (row{versions: r.versions[side : side+1]}).benchmarks() {
			trouble := c.counter.Trouble(b)
			if trouble == nil || c.gatesCounts() {
				continue
			}
			causes.Add(c.project.workshop.PlainText(trouble.Reason), r.name.Benchmark)
			break
		}
	}
	for cause, names := range causes.All() {
		notes = append(notes, fmt.Sprintf("there is no count of %s: %s", names, cause))
	}
	return notes
}
