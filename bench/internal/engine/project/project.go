// Package project applies the engine to the benchmarks of a user's Go module. It only joins
// the parts: it has them built, lines them up in rows, and hands those to the schedule.
package project

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/schedule/shortcut"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/progress"
)

// Settings say which benchmarks to take, and for how long.
type Settings struct {
	build.Choice
	schedule.Effort
	// Command is the user's command line, for the record.
	Command string
	// Progress is where to say what is going on.
	Progress io.Writer
	// Destination gives the result folder. It is called only once there is something to measure.
	Destination func() (dir string, err error)
}

// Project is one use of a user's module. It must be closed.
type Project struct {
	Settings
	workshop *build.Workshop
	meter    *progress.Meter
}

// Open makes the temporary folder.
func Open(s Settings) (p *Project, err error) {
	p = &Project{Settings: s, meter: progress.New(s.Progress, -1)}
	p.workshop, err = build.Open(s.Choice, p.meter)
	return p, err
}

// Close removes all that was built.
func (p *Project) Close() { p.workshop.Close() }

// column is a tree with its benchmarks.
type column struct {
	*build.Tree
	// running are those that ran well when they were discovered, and troubled the others.
	running, troubled []*gotest.Benchmark
	// all also has those that run only for the state that they leave.
	all   []*gotest.Benchmark
	units benchfmt.UnitMetadataMap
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

func (p *Project) discover(ctx context.Context, tree *build.Tree) (*column, error) {
	c := &column{Tree: tree, units: benchfmt.UnitMetadataMap{}}
	for _, pkg := range tree.Packages {
		var found *gotest.Package
		if err := p.meter.During("finding the benchmarks of "+pkg.ImportPath+" in "+tree.String(), func() (err error) {
			found, err = gotest.Discover(ctx, pkg)
			return err
		}); err != nil {
			return nil, err
		}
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
	return c, nil
}

// here returns the chosen benchmarks as the working tree has them.
func (p *Project) here(ctx context.Context) (*column, error) {
	tree, err := p.workshop.Here(ctx)
	if err != nil {
		return nil, err
	}
	c, err := p.discover(ctx, tree)
	if err != nil {
		return nil, err
	}
	return c, p.expectSome(c)
}

func (p *Project) expectSome(c *column) error {
	if len(c.running)+len(c.troubled) > 0 {
		return nil
	}
	return p.noBenchmarks(c.Tree)
}

func (p *Project) noBenchmarks(t *build.Tree) error {
	patterns := strings.Join(p.workshop.Patterns, " ")
	if t.Flags.Bench != "" {
		return fmt.Errorf("--bench %q matches no benchmark in %s", t.Flags.Bench, patterns)
	}
	return fmt.Errorf("there is no benchmark in %s", patterns)
}

// describe completes a run with what is known of a column.
func (p *Project) describe(run records.Run, plan *schedule.Benchmarks, c *column) records.Run {
	run.Rounds, run.Benchtime, run.Notes = plan.Rounds, c.Flags.FullLength().String(), p.workshop.Notes
	run.Machine.Commit, run.Machine.Go = "", c.Go.GOVERSION
	return run
}

// Profiled returns the chosen benchmarks, each set to run in a way that agrees with go test.
func (p *Project) Profiled(ctx context.Context) (subjects []subject.Profiled, err error) {
	c, err := p.here(ctx)
	if err != nil {
		return nil, err
	}
	suite := shortcut.NewSuite(shortcut.InTurns, 0, p.meter.During)
	var matches []*shortcut.Match
	for _, b := range slices.Concat(c.running, c.troubled) {
		m := suite.Add(b)
		if subjects = append(subjects, m.Members[0]); b.Runs() {
			matches = append(matches, m)
		}
	}
	return subjects, suite.Settle(ctx, matches)
}
