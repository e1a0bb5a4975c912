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
}

// Compare copies the variants, and chooses the benchmarks to sample.
func (p *Project) Compare(ctx context.Context, variants build.Variants, scope Scope) (*Comparison, error) {
	c := &Comparison{project: p}
	err := untilStopped(ctx, func() (err error) {
		if c.trees, err = p.workshop.Copies(ctx, variants); err != nil {
			return err
		}
		return p.meter.During("finding what the change can reach", func() error { return c.choose(ctx, scope) })
	})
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

// Sample takes paired rounds, until the gate has its answer and no benchmark is in doubt, or the time is up.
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
	runs := slices.Repeat([]records.Run{records.NewRun(p.Command)}, len(c.columns))
	for i, column := range c.columns {
		runs[i] = p.describe(runs[i], column)
		runs[i].Machine.Commit, runs[i].Unmatched = column.Revision, unmatched(c.columns, c.rows, i)
		runs[i].Variant, runs[i].Settings = column.Variant, column.Settings
		runs[i].Choice, runs[i].Shard = c.Choice, c.shard
	}
	runs[0].Outcomes = stranded(c.columns)
	folders, err := records.CreateColumns(dir, runs)
	if err != nil {
		return err
	}
	run := &schedule.Benchmarks{Effort: p.Effort, Method: p.Method, Goal: schedule.Comparison{Folders: folders, Gate: gate, Shards: c.shard.Count}}
	for i, folder := range folders {
		if err := addColumn(run, c.columns[i], folder); err != nil {
			return err
		}
	}
	for _, r := range c.rows {
		var cells []*schedule.BenchmarkCell
		for i, b := range r {
			if b != nil {
				cells = append(cells, &schedule.BenchmarkCell{Subject: b, Folder: folders[i]})
			}
		}
		run.AddRow(cells...)
	}
	c.Dir = dir
	return p.workshop.Plain(run.Run(ctx, p.meter))
}
