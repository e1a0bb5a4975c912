package project

import (
	"context"
	"fmt"
	"maps"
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
	// all also has those that run only for the state that they leave.
	all   []*gotest.Benchmark
	units benchfmt.UnitMetadataMap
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
	c.all = append(c.all, found.Benchmarks...)
	// The first word on a unit stands.
	maps.Copy(found.Units, c.units)
	c.units = found.Units
}

// narrow keeps the benchmarks of some functions, and any trouble of a whole package.
func (c *column) narrow(functions []records.Function) {
	kept := map[records.Name]bool{}
	for _, f := range functions {
		kept[records.Name{Package: f.Package, Benchmark: f.Name}] = true
	}
	isOther := func(b *gotest.Benchmark) bool {
		return !b.IsWholePackage() && !kept[records.Name{Package: b.Row.Package, Benchmark: b.Function()}]
	}
	c.running, c.troubled = slices.DeleteFunc(c.running, isOther), slices.DeleteFunc(c.troubled, isOther)
}
