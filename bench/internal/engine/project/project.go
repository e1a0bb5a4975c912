// Package project applies the engine to the benchmarks of a user's Go module. It only joins
// the parts: it has them built, lines them up in rows, and hands those to the schedule.
package project

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/progress"
)

// Settings say which benchmarks to take, and for how long.
type Settings struct {
	build.Choice
	schedule.Effort
	Method schedule.Method
	// OnlyCounts takes counts in place of times. NoCounts takes none beside them, and makes no other run with counters.
	OnlyCounts, NoCounts bool
	// ShowsCounts prints the counts as soon as they are in.
	ShowsCounts bool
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

// Close removes all that was built.
func (p *Project) Close() { p.workshop.Close() }

// Watch returns a lasting name for a revision, and a channel that yields at once and then whenever the working tree changes.
func (p *Project) Watch(ctx context.Context, revision string) (pinned string, saves <-chan struct{}, err error) {
	if pinned, err = p.workshop.Pin(ctx, revision); err != nil {
		return "", nil, err
	}
	saves, err = p.workshop.Saves(ctx)
	return pinned, saves, err
}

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
	c := columns[0]
	if err := p.searchHere(ctx, c); err != nil {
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
		return p.workshop.NothingIn(fmt.Sprintf("--bench %q matches no benchmark in %s", t.Flags.Bench, patterns))
	}
	return p.workshop.NothingIn("there is no benchmark in " + patterns)
}

// describe completes a run with what is known of a column.
func (p *Project) describe(run records.Run, c *column) records.Run {
	run.Benchtime, run.Notes = c.Flags.FullLength().String(), slices.Concat(p.workshop.Notes, c.notes)
	run.Machine.Commit, run.Machine.Go = "", c.Go.GOVERSION
	if p.OnlyCounts {
		run.Benchtime = ""
	}
	run.Warnings = c.warnings
	return run
}

// Profiled returns the chosen benchmarks and their warnings, after one plain round has shown how each runs under go test.
func (p *Project) Profiled(ctx context.Context) (subjects []subject.Profiled, _ []records.Warning, err error) {
	c, err := p.here(ctx)
	if err != nil {
		return nil, nil, err
	}
	for _, note := range c.notes {
		p.meter.Note(note)
	}
	run := schedule.Benchmarks{Effort: schedule.Effort{Rounds: 1}, Method: schedule.Plain, AreContenders: true}
	for _, b := range c.running {
		run.AddRow(&schedule.BenchmarkCell{Subject: b})
	}
	for _, b := range slices.Concat(c.running, c.troubled) {
		subjects = append(subjects, b.Profiler())
	}
	return subjects, c.warnings, run.Run(ctx, p.meter)
}

// untilStopped returns when work does, or soon after ctx has ended. It is for work that does not
// always watch ctx, such as an analysis of the source. The command must end once that is left behind.
func untilStopped(ctx context.Context, work func() error) error {
	// grace lets work that does watch ctx end its programs.
	const grace = time.Second
	finished := make(chan error, 1)
	go func() { finished <- work() }()
	select {
	case err := <-finished:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-finished:
		return cmp.Or(ctx.Err(), err)
	case <-time.After(grace):
		return ctx.Err()
	}
}
