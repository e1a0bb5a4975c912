package project

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/progress"
)

// column is a tree with its benchmarks.
type column struct {
	*build.Tree
	// running are those that ran well when they were discovered, and troubled the others.
	running, troubled []*gotest.Benchmark
	units             benchfmt.UnitMetadataMap
	// newcomers names the benchmarks of each function that the old side lacks.
	newcomers map[*function][]string
	// warnings and notes come from the search for mistakes.
	warnings []records.Warning
	notes    []string
}

// discover returns a column for each tree. It counts its progress in functions, since nobody knows
// how many sub-benchmarks one has.
func (p *Project) discover(ctx context.Context, trees ...*build.Tree) (columns []*column, err error) {
	total, done := 0, 0
	for _, tree := range trees {
		for _, pkg := range tree.Packages {
			total += len(pkg.Functions())
		}
	}
	p.meter.Begin(int64(total))
	defer p.meter.Begin(progress.Unknown)
	for _, tree := range trees {
		c := &column{Tree: tree, units: benchfmt.UnitMetadataMap{}}
		for _, pkg := range tree.Packages {
			functions := map[string]bool{}
			doing := func() string {
				return fmt.Sprintf("finding the benchmarks in %s, function %d of %d", tree, min(done+max(len(functions), 1), total), total)
			}
			var found *gotest.Package
			err := p.meter.During(doing(), func() (err error) {
				found, err = gotest.Discover(ctx, pkg, func(function string) {
					functions[function] = true
					p.meter.Update(int64(done+len(functions)-1), doing())
				})
				return err
			})
			if err != nil {
				return nil, err
			}
			c.add(found)
			done += len(pkg.Functions())
		}
		columns = append(columns, c)
	}
	return columns, nil
}

func (c *column) add(found *gotest.Package) {
	for _, b := range found.Benchmarks {
		if b.Runs() {
			c.running = append(c.running, b)
		} else {
			c.troubled = append(c.troubled, b)
		}
	}
	c.addUnits(found.Units)
}

// addUnits lets the first word on a unit stand.
func (c *column) addUnits(units benchfmt.UnitMetadataMap) {
	for key, unit := range units {
		c.units[key] = cmp.Or(c.units[key], unit)
	}
}

func (c *column) byRow() map[records.Name]*gotest.Benchmark {
	names := map[records.Name]*gotest.Benchmark{}
	for _, b := range c.running {
		names[b.Row] = b
	}
	return names
}

// covers reports whether the column's trouble explains why it lacks a benchmark.
func (c *column) covers(name records.Name) bool {
	return slices.ContainsFunc(c.troubled, func(b *gotest.Benchmark) bool { return b.Covers(name) })
}
