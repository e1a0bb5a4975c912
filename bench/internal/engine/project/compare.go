package project

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/schedule/shortcut"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/engine/table"
)

// Comparison is variants, and the choice of their benchmarks.
type Comparison struct {
	// Dir is the result folder, once Sample has started it.
	Dir string
	records.Choice

	project *Project
	trees   []*build.Tree
	shard   records.Shard
	// functions counts the benchmark functions of all shards.
	functions int
	columns   []*column
	rows      []row
	matches   map[records.Name]*shortcut.Match
}

// Compare copies the variants, and chooses the benchmarks to sample.
func (p *Project) Compare(ctx context.Context, variants build.Variants, scope Scope) (c *Comparison, err error) {
	c = &Comparison{project: p, matches: map[records.Name]*shortcut.Match{}}
	if c.trees, err = p.workshop.Copies(ctx, variants); err == nil {
		err = p.meter.During("finding what the change can reach", func() error { return c.choose(ctx, scope) })
	}
	if err == nil && c.functions == 0 && !slices.ContainsFunc(c.trees[1].Packages, (*build.Package).IsBroken) {
		err = p.noBenchmarks(c.trees[1])
	}
	return c, p.workshop.Plain(err)
}

// Notes are what a reader should know about how the variants were made.
func (c *Comparison) Notes() []string { return c.project.workshop.Notes }

// lineUp builds the variants, and puts their chosen benchmarks in rows.
func (c *Comparison) lineUp(ctx context.Context) (err error) {
	p := c.project
	if err := p.workshop.Build(ctx, c.trees); err != nil {
		return err
	}
	if c.columns, err = p.discover(ctx, c.trees...); err != nil {
		return err
	}
	for _, found := range c.columns {
		found.narrow(c.Chosen)
		if err := checkSettings(c.columns[0], found); err != nil {
			return err
		}
	}
	if c.rows = rowsOf(c.columns); len(c.Chosen) < c.functions {
		return nil
	}
	return p.expectSome(c.columns[1])
}

// checkSettings fails if a binary that starts on the old side does not with a column's settings.
func checkSettings(old, c *column) error {
	for _, b := range c.troubled {
		if c.Settings != "" && b.CannotStart() && slices.ContainsFunc(old.running, b.Covers) {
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
		compared = append(compared, r[0].Units()...)
	}
	return thresholds.Check(compared, metadata, c.Unchanged)
}

// Sample takes paired rounds. Those of a benchmark end early once it is clear which side of
// the threshold it lies on, and one that the gate suspects gets further ones.
func (c *Comparison) Sample(ctx context.Context, gate table.Gate) error {
	p := c.project
	if err := c.lineUp(ctx); err != nil {
		return p.workshop.Plain(err)
	}
	if err := c.checkUnits(gate.Thresholds); err != nil {
		return err
	}
	dir, err := p.Destination()
	if err != nil {
		return err
	}
	plan := schedule.NewBenchmarks(p.Effort, schedule.Goal{Gate: gate, Shards: c.shard.Count}, len(c.rows)*len(c.columns), p.meter)
	runs := slices.Repeat([]records.Run{records.NewRun(p.Command)}, len(c.columns))
	for i, column := range c.columns {
		runs[i] = p.describe(runs[i], plan, column)
		runs[i].Machine.Commit, runs[i].Unmatched = column.Revision, unmatched(c.columns, c.rows, i)
		runs[i].Variant, runs[i].Settings = column.Variant, column.Settings
		runs[i].Choice, runs[i].Shard = c.Choice, c.shard
	}
	runs[0].Outcomes = stranded(c.columns)
	folders, err := records.CreateColumns(dir, runs)
	for i := 0; i < len(folders) && err == nil; i++ {
		err = plan.AddColumn(folders[i], c.columns[i].units, c.columns[i].troubled)
	}
	if err != nil {
		return err
	}
	for _, r := range c.rows {
		var cells []schedule.Cell
		for i, b := range r {
			if b != nil {
				cells = append(cells, schedule.Cell{Benchmark: b, Folder: folders[i]})
			}
		}
		c.matches[r[0].Row] = plan.AddRow(cells)
	}
	for _, column := range c.columns {
		plan.AddBystanders(column.all)
	}
	c.Dir = dir
	return p.workshop.Plain(plan.Run(ctx, p.meter))
}
