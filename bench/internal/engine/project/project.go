// Package project applies the engine to the benchmarks of a user's Go module. It compares
// two revisions of them, ranks their variants, or finds them for the profiler.
package project

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/rounds"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/progress"
	"example.com/gridlab/bench/internal/sys/scratch"
)

// Settings say which benchmarks to take, and for how long.
type Settings struct {
	// Dir is the folder from which Patterns name packages, as they do for go test.
	Dir      string
	Patterns []string
	Flags    gotest.Flags
	// For is the most time that is spent sampling one benchmark.
	For time.Duration
	// Rounds, if set, is taken in full, however long that takes.
	Rounds int
	// Progress is where to say what is going on.
	Progress io.Writer
}

// Project is one use of a user's module. It builds in a temporary folder until it is closed.
type Project struct {
	Settings
	temporary *scratch.Dir
	// scratch is the temporary folder's path without links, as the go command prints it.
	scratch string
	meter   *progress.Meter
	// firstLayout is random, so that a run that is repeated meets other layouts.
	firstLayout int
	// notes are what a reader of the results should know about how they were made.
	notes []string
}

// Open checks the settings, and makes the temporary folder.
func Open(s Settings) (*Project, error) {
	for _, pattern := range []string{s.Flags.Bench, s.Flags.Skip} {
		if _, err := regexp.Compile(pattern); err != nil {
			return nil, fmt.Errorf("the benchmark pattern: %w", err)
		}
	}
	if len(s.Patterns) == 0 {
		s.Patterns = []string{"./..."}
	}
	p := &Project{Settings: s, meter: progress.New(s.Progress, -1), firstLayout: 1 + rand.IntN(1<<30)}
	var err error
	p.Dir, err = realPath(s.Dir)
	if err != nil {
		return nil, err
	}
	p.temporary, err = scratch.New()
	if err == nil {
		p.scratch, err = realPath(p.temporary.Path)
	}
	return p, err
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// note says a thing once.
func (p *Project) note(text string) {
	if !slices.Contains(p.notes, text) {
		p.notes = append(p.notes, text)
	}
}

// Close removes all that was built.
func (p *Project) Close() { p.temporary.Remove() }

// found is the benchmarks of one package.
type found struct {
	pkg        *gotest.Package
	source     gotest.Source
	benchmarks []*gotest.Benchmark
}

// find builds the packages that may have a chosen benchmark, and discovers theirs. side
// is for messages.
func (p *Project) find(ctx context.Context, side string, packages []*gotest.Package) ([]*found, error) {
	var all []*found
	var built []*gotest.Package
	for _, pkg := range packages {
		source, err := pkg.ReadSource()
		if err != nil {
			return nil, fmt.Errorf("cannot build %s%s: %w", pkg.ImportPath, side, err)
		}
		f := &found{pkg: pkg, source: source}
		all = append(all, f)
		if slices.ContainsFunc(source.Benchmarks(), p.mayChoose) {
			built = append(built, pkg)
		}
	}
	if err := p.meter.During("building the benchmarks"+side, func() error { return p.link(ctx, 0, side, built) }); err != nil {
		return nil, err
	}
	for _, f := range all {
		if !slices.Contains(built, f.pkg) {
			continue
		}
		if err := p.meter.During("finding the benchmarks of "+f.pkg.ImportPath+side, func() (err error) {
			f.benchmarks, err = f.pkg.Discover(ctx)
			return err
		}); err != nil {
			return nil, err
		}
		for _, b := range f.benchmarks {
			b.Length = p.length()
		}
	}
	return all, nil
}

// mayChoose is false only if the pattern plainly rules a function out, which saves a build.
func (p *Project) mayChoose(function string) bool {
	first, _, _ := strings.Cut(p.Flags.Bench, "/")
	matched, err := regexp.MatchString(first, function)
	return matched || err != nil || strings.Contains(p.Flags.Bench[len(first):], "|")
}

// link gives packages the layout of a round.
func (p *Project) link(ctx context.Context, round int, side string, packages []*gotest.Package) error {
	var linkers errgroup.Group
	linkers.SetLimit(runtime.GOMAXPROCS(0))
	for _, pkg := range packages {
		linkers.Go(func() error {
			if err := pkg.Link(ctx, p.firstLayout+round); err != nil {
				return fmt.Errorf("cannot build %s%s: %w", pkg.ImportPath, side, err)
			}
			return nil
		})
	}
	return linkers.Wait()
}

// Benchmarks returns the chosen benchmarks as the working tree has them.
func (p *Project) Benchmarks(ctx context.Context) ([]*gotest.Benchmark, error) {
	tree := &gotest.Tree{Dir: p.Dir, Scratch: p.scratch, Source: p.Dir, Flags: &p.Flags}
	packages, err := tree.Packages(ctx, p.Patterns, false)
	if err != nil {
		return nil, err
	}
	all, err := p.find(ctx, "", packages)
	if err != nil {
		return nil, err
	}
	return benchmarksOf(all), p.expectSome(all)
}

func benchmarksOf(all []*found) (benchmarks []*gotest.Benchmark) {
	for _, f := range all {
		benchmarks = append(benchmarks, f.benchmarks...)
	}
	return benchmarks
}

func (p *Project) expectSome(all []*found) error {
	patterns := strings.Join(p.Patterns, " ")
	switch {
	case len(all) == 0:
		return fmt.Errorf("%s matches no package", patterns)
	case len(benchmarksOf(all)) > 0:
		return nil
	case p.Flags.Bench != "":
		return fmt.Errorf("--bench %q matches no benchmark in %s", p.Flags.Bench, patterns)
	}
	return fmt.Errorf("there is no benchmark in %s", patterns)
}

// rounds returns the most rounds of a run. Each costs a link, so they are not too short.
func (p *Project) rounds() int {
	const usual, fewest, most = 300 * time.Millisecond, 10, 100
	return cmp.Or(p.Rounds, min(max(int(p.For/usual), fewest), most))
}

// length lets two samples, and the start of their processes, fill a round.
func (p *Project) length() gotest.Length {
	const timedShare, fewestRounds = 0.85, 8
	return gotest.Length{Usual: time.Duration(timedShare * float64(p.For) / float64(2*p.rounds())), Longest: p.For / (2 * fewestRounds)}
}

func (p *Project) newRun(command string) results.Run {
	run := results.NewRun(command)
	run.Machine.Commit, run.Rounds, run.Benchtime = "", p.rounds(), p.length().Usual.Round(time.Millisecond).String()
	if p.Flags.Benchtime != (subject.Benchtime{}) {
		run.Benchtime = p.Flags.Benchtime.String()
	}
	return run
}

// heat sets entrants, whose subjects are benchmarks, against each other.
func (p *Project) heat(entrants ...*rounds.Entrant) rounds.Heat {
	var benchmarks []*gotest.Benchmark
	for _, e := range entrants {
		benchmarks = append(benchmarks, e.Subject.(*gotest.Benchmark))
	}
	heat := rounds.Heat{Title: strings.TrimPrefix(benchmarks[0].Function(), "Benchmark"), Entrants: entrants, Pace: func() (pace rounds.Pace) {
		pace.Shared, pace.Turns = gotest.Match(benchmarks)
		return pace
	}}
	if p.Rounds == 0 {
		heat.Budget = p.For * time.Duration(max(len(entrants), 2)) / 2
	}
	return heat
}

// idleHeats puts benchmarks that failed or skipped into a run, only so that it records them.
func (p *Project) idleHeats(benchmarks []*gotest.Benchmark, folder *results.Folder) (heats []rounds.Heat) {
	for _, b := range benchmarks {
		heats = append(heats, p.heat(&rounds.Entrant{Subject: b, Folder: folder}))
	}
	return heats
}

// idle returns the benchmarks that did not run well when they were discovered.
func idle(benchmarks []*gotest.Benchmark) []*gotest.Benchmark {
	return slices.DeleteFunc(slices.Clone(benchmarks), (*gotest.Benchmark).Runs)
}

// plan links the packages anew for every round, so that the luck of a layout is noise
// that the intervals include.
func (p *Project) plan(folders ...*results.Folder) rounds.Plan {
	return rounds.Plan{
		Rounds: p.rounds(), Folders: folders, Random: rand.New(rand.NewPCG(rand.Uint64(), 0)),
		Prepare: func(ctx context.Context, round int, subjects []subject.Subject) error {
			packages := map[*gotest.Package]bool{}
			for _, s := range subjects {
				packages[s.(*gotest.Benchmark).Package] = true
			}
			return p.link(ctx, round, "", slices.Collect(maps.Keys(packages)))
		},
	}
}

func nameOf(b *gotest.Benchmark) (name results.Name) {
	name.Package, name.Benchmark = b.Name()
	return name
}

// Destination gives the result folder. It is called only once there is something to measure.
type Destination func() (dir string, err error)
