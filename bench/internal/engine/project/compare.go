package project

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/count"
	"example.com/gridlab/bench/internal/engine/reach"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/engine/table"
)

// Comparison is variants, and the choice of their benchmarks.
type Comparison struct {
	// Dir is the result folder, once Sample has started it.
	Dir string
	records.Choice

	project     *Project
	trees       []*build.Tree
	shard       records.Shard
	tests       table.Tests
	hasPrevious bool
	// takesAll is true if every benchmark is sampled. choices has that of each package, between the sides as they are.
	takesAll bool
	choices  map[string]*reach.Choice
	// functions has those of all shards, and byName each by any name that it has.
	functions []*function
	byName    map[records.Name]*function
	// deleted names those of this shard that only the old side has.
	deleted []records.Name
	// borrowed has the packages of each mix that run another tree's tests.
	borrowed map[mix]map[string]*build.Package
	// found has the benchmarks of each mix. columns has those of the sides themselves.
	found   map[mix]*column
	columns []*column
	rows    []row
	// files has those that differ between two trees, as they were before any benchmark ran.
	files map[[2]*build.Tree][]string
	// counter is nil if no statements are counted.
	counter *count.Counter
}

// Compare copies the variants, and chooses the benchmarks to sample.
func (p *Project) Compare(ctx context.Context, variants build.Variants, scope Scope) (*Comparison, error) {
	c := &Comparison{project: p, tests: scope.Tests, hasPrevious: variants.Previous != "", files: map[[2]*build.Tree][]string{}}
	err := untilStopped(ctx, func() (err error) {
		if c.trees, err = p.workshop.Copies(ctx, variants); err != nil {
			return err
		}
		if old := c.trees[0]; old.Attempt() != "" && len(c.changedFiles(old, c.trees[1])) == 0 && c.trees[1].Settings == "" {
			p.workshop.Note("%s has the same code as %s; gridlab report %s shows that comparison again", old, c.trees[1], old.Attempt())
		}
		c.findFunctions()
		if len(namesIn(c.trees[1:], (*build.Package).Benchmarks)) == 0 {
			return p.noBenchmarks(c.trees[1])
		}
		return p.meter.During("finding what the change can reach", func() error { return c.choose(ctx, scope) })
	})
	return c, p.workshop.Plain(err)
}

// Notes are what a reader should know about how the variants were made.
func (c *Comparison) Notes() []string { return c.project.workshop.Notes }

// lineUp builds the variants, and puts their chosen benchmarks in rows.
func (c *Comparison) lineUp(ctx context.Context) error {
	if err := c.discover(ctx); err != nil {
		return err
	}
	old := c.columns[0]
	for _, own := range c.columns {
		if borrowed := c.found[mix{own.Tree, c.trees[1]}]; c.tests == table.NewTests && borrowed != nil && borrowed != own {
			c.substitute(own, borrowed)
			delete(c.found, mix{own.Tree, c.trees[1]})
		}
		if err := checkSettings(old, own); err != nil {
			return err
		}
	}
	for _, t := range c.trees[1:] {
		for _, w := range []way{{mix{old.Tree, t}, mix{t, t}}, {mix{old.Tree, old.Tree}, mix{t, t}}, {mix{old.Tree, old.Tree}, mix{t, old.Tree}}} {
			if c.found[w.old] != nil && c.found[w.new] != nil {
				alignProcs(c.found[w.old].running, c.found[w.new].running)
			}
		}
	}
	c.followSubBenchmarks()
	c.findRows()
	if len(c.Chosen) < len(c.functions) {
		return nil
	}
	return c.project.expectSome(c.columns[1])
}

// discover finds the benchmarks of the sides, and of the mixes.
func (c *Comparison) discover(ctx context.Context) error {
	if err := c.project.workshop.Build(ctx, c.trees); err != nil {
		return err
	}
	var mixes []mix
	trees := slices.Clone(c.trees)
	for _, t := range c.trees {
		mixes = append(mixes, mix{t, t})
	}
	for _, m := range c.mixes() {
		for _, p := range c.borrowed[m] {
			if !slices.Contains(trees, p.Tree) {
				p.Tree.Packages = slices.DeleteFunc(p.Tree.Packages, func(p *build.Package) bool { return p.IsBroken() || len(p.Functions()) == 0 })
				mixes, trees = append(mixes, m), append(trees, p.Tree)
			}
		}
	}
	columns, err := c.project.discover(ctx, trees...)
	if err != nil {
		return err
	}
	c.columns, c.found = columns[:len(c.trees)], map[mix]*column{}
	for i, found := range columns {
		c.narrow(found)
		c.found[mixes[i]] = found
	}
	return nil
}

// checkSettings fails if a binary that starts on the old side does not with a column's settings.
func checkSettings(old, c *column) error {
	for _, b := range c.troubled {
		if c.Settings != "" && b.CannotStart() && slices.ContainsFunc(old.running, func(was *gotest.Benchmark) bool { return b.Covers(was.Row) }) {
			return fmt.Errorf("%s cannot start in %s: %w", b.Row.Package, c.Tree, b.Trouble())
		}
	}
	return nil
}

// checkUnits finds a misspelt unit before any time is spent. A benchmark that fails on a new side
// has not shown its units, and that failure matters more.
func (c *Comparison) checkUnits(thresholds table.Thresholds) error {
	if c.shard.Count > 0 {
		return nil
	}
	var compared []string
	metadata := benchfmt.UnitMetadataMap{}
	for i, column := range c.columns {
		if maps.Copy(metadata, column.units); i > 0 && slices.ContainsFunc(column.troubled, (*gotest.Benchmark).Failed) {
			return nil
		}
	}
	for _, r := range c.rows {
		for _, v := range r.versions {
			for _, way := range v.Ways() {
				compared = append(compared, way.Old.Units()...)
			}
		}
	}
	if c.project.OnlyCounts && len(compared) > 0 {
		compared = []string{records.UnitBytes, records.UnitAllocs}
	}
	if c.counter != nil && len(compared) > 0 {
		compared = append(compared, records.UnitStatements)
	}
	if len(compared) > 0 {
		compared = append(compared, records.UnitPeakBytes)
	}
	if thresholds.Names(records.UnitInit) {
		compared = append(compared, records.UnitInit)
	}
	return thresholds.Check(compared, metadata, c.Unchanged)
}

// Sample takes paired rounds, until the gate has its answer and no benchmark is in doubt, or the time is up.
func (c *Comparison) Sample(ctx context.Context, gate table.Gate) error {
	p := c.project
	c.counter = p.counterFor(gate.Thresholds)
	if err := c.lineUp(ctx); err != nil {
		return p.workshop.Plain(err)
	}
	if err := c.checkUnits(gate.Thresholds); err != nil {
		return err
	}
	if err := c.narrowRows(ctx); err != nil {
		return p.workshop.Plain(err)
	}
	if err := c.findMistakes(ctx); err != nil {
		return p.workshop.Plain(err)
	}
	if err := c.confirmCounts(ctx, gate); err != nil {
		return p.workshop.Plain(err)
	}
	folders, err := c.createFolders(gate)
	if err != nil {
		return err
	}
	run, err := c.newRun(folders, gate)
	if err != nil {
		return err
	}
	if isGated := gate.Thresholds.Names(records.UnitInit); isGated || !p.OnlyCounts {
		// If this is stopped, so is the run, which closes the folders.
		if err := c.sampleStartUps(ctx, folders, isGated); err != nil && ctx.Err() == nil {
			return err
		}
	}
	err = run.Run(ctx, p.meter)
	// The counts that were taken stand, whatever ended the run.
	if c.counter != nil {
		err = cmp.Or(c.saveCounts(folders), err)
	}
	if err == nil {
		if err := p.workshop.SetLast(c.Dir); err != nil {
			p.meter.Note("last will not name this comparison: " + err.Error())
		}
	}
	return p.workshop.Plain(err)
}

// createFolders starts the result folder, with the code that it stands for.
func (c *Comparison) createFolders(gate table.Gate) ([]*records.Folder, error) {
	p := c.project
	dir, err := p.Destination()
	if err != nil {
		return nil, err
	}
	runs := slices.Repeat([]records.Run{records.NewRun(p.Command)}, len(c.columns))
	for i, column := range c.columns {
		runs[i] = p.describe(runs[i], column)
		runs[i].Machine.Commit = column.Revision
		runs[i].Variant, runs[i].Settings = column.Variant, column.Settings
		runs[i].Choice, runs[i].Shard = c.Choice, c.shard
		runs[i].GatesStartUp = gate.Thresholds.Names(records.UnitInit)
		c.describeLeftOut(&runs[i], i)
	}
	kept := 1 + max(slices.IndexFunc(c.trees[1:], (*build.Tree).IsWorkingTree), 0)
	runs[kept].Source = c.trees[kept].Stored()
	if err := runs[kept].Source.CachePrivate(); err != nil {
		p.meter.Note("this attempt's untracked files are not kept: " + err.Error())
	}
	folders, err := records.CreateColumns(dir, runs)
	if err != nil {
		return nil, err
	}
	c.Dir = dir
	return folders, records.SaveSource(dir, runs[kept].Source)
}

func (c *Comparison) newRun(folders []*records.Folder, gate table.Gate) (*schedule.Benchmarks, error) {
	p := c.project
	goal := schedule.Comparison{Folders: folders, Gate: gate, Shards: c.shard.Count, HasPrevious: c.hasPrevious, Width: p.meter.Width()}
	run := &schedule.Benchmarks{Effort: p.Effort, Method: p.Method, Counter: c.counter, Goal: goal}
	switch {
	case gate.Thresholds.Names(records.UnitPeakBytes):
		run.Peaks = schedule.FullPeaks
	case !p.OnlyCounts && !p.NoCounts:
		run.Peaks = schedule.BriefPeaks
	}
	if p.ShowsCounts {
		run.Counted = c.showCounts
	}
	for i, folder := range folders {
		if err := folder.Declare(c.columns[i].units); err != nil {
			return nil, err
		}
		run.AddColumn(folder, c.cellsOf(i, folder))
	}
	// The folders share these, and so record how each has ended.
	looks := map[records.Name]*records.Look{}
	for i := range c.Looks {
		looks[c.Looks[i].Name] = &c.Looks[i]
	}
	for _, r := range c.rows {
		if !c.isMeaningless(r) {
			run.AddRow(r.cells(folders)...).Look = looks[r.name]
		}
	}
	return run, nil
}
