// Package project applies the engine to the benchmarks of a user's Go module. It only joins
// the parts: it has them built, lines them up in rows, and hands those to the schedule.
package project

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/schedule/shortcut"
	"example.com/gridlab/bench/internal/engine/subject"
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
	p = &Project{Settings: s, meter: progress.New(s.Progress, progress.Unknown)}
	p.workshop, err = build.Open(s.Choice, p.meter)
	return p, err
}

// Limit sets the time by which all must be done.
func (p *Project) Limit(budget schedule.Budget) { p.Budget, p.meter.Deadline = budget, budget.End }

// Close removes all that was built.
func (p *Project) Close() { p.workshop.Close() }

// here returns the chosen benchmarks as the working tree has them.
func (p *Project) here(ctx context.Context) (*column, error) {
	tree, err := p.workshop.Here(ctx)
	if err != nil {
		return nil, err
	}
	columns, err := p.discover(ctx, tree)
	if err != nil {
		return nil, err
	}
	return columns[0], p.expectSome(columns[0])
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
	suite := shortcut.NewSuite(shortcut.InTurns, 0, p.meter)
	var matches []*shortcut.Match
	for _, b := range slices.Concat(c.running, c.troubled) {
		m := suite.Add(b)
		if subjects = append(subjects, m.Members[0]); b.Runs() {
			matches = append(matches, m)
		}
	}
	return subjects, suite.Settle(ctx, matches)
}
