// Package project applies the engine to the benchmarks of a user's Go module. It compares
// two revisions of them, ranks their variants, or finds them for the profiler.
package project

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/gridlab/bench/internal/engine/results"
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
	// For is the most time that is spent on the short samples of one benchmark. If it is 0,
	// that depends on their number.
	For    time.Duration
	Method gotest.Method
	// Rounds, if set, is taken in full, however long that takes.
	Rounds int
	// Progress is where to say what is going on.
	Progress io.Writer
}

// Project is one use of a user's module. It builds in a temporary folder until it is closed.
type Project struct {
	Settings
	temporary []*scratch.Dir
	// scratch is the temporary folder's path without links, as the go command prints it.
	// goScratch is the same, or else one under GOTMPDIR.
	scratch, goScratch string
	meter              *progress.Meter
	// firstLayout is random, so that a run that is repeated meets other layouts.
	firstLayout int
	// notes are what a reader of the results should know about how they were made.
	notes []string
}

// Open checks the settings, completes them from the go command's, and makes the temporary folders.
func Open(ctx context.Context, s Settings) (_ *Project, err error) {
	if len(s.Patterns) == 0 {
		s.Patterns = []string{"./..."}
	}
	p := &Project{Settings: s, meter: progress.New(s.Progress, -1), firstLayout: 1 + rand.IntN(1<<30)}
	defer func() {
		if err != nil {
			p.Close()
		}
	}()
	if p.Dir, err = realPath(s.Dir); err != nil {
		return nil, err
	}
	if p.scratch, err = p.newScratch(os.TempDir()); err != nil {
		return nil, err
	}
	settings, err := gotest.GoEnv(ctx, p.Dir, "GOFLAGS", "GOTMPDIR")
	if err != nil {
		return nil, err
	}
	if p.goScratch = p.scratch; settings["GOTMPDIR"] != "" {
		if p.goScratch, err = p.newScratch(settings["GOTMPDIR"]); err != nil {
			return nil, fmt.Errorf("GOTMPDIR: %w", err)
		}
	}
	if err := p.Flags.Inherit(settings["GOFLAGS"]); err != nil {
		return nil, err
	}
	if seed := p.Flags.Shuffle(); seed != "" {
		p.note("every run has the order of -shuffle=" + seed)
	}
	for _, pattern := range []string{p.Flags.Bench, p.Flags.Skip} {
		if _, err := regexp.Compile(pattern); err != nil {
			return nil, fmt.Errorf("the benchmark pattern: %w", err)
		}
	}
	return p, nil
}

func (p *Project) newScratch(parent string) (string, error) {
	dir, err := scratch.NewIn(parent)
	if err != nil {
		return "", err
	}
	p.temporary = append(p.temporary, dir)
	return realPath(dir.Path)
}

// newTree returns the tree in which the go command runs in dir, and whose own code is under source.
func (p *Project) newTree(dir, source string) *gotest.Tree {
	return &gotest.Tree{Dir: dir, Source: source, Scratch: p.scratch, GoScratch: p.goScratch, Flags: &p.Flags}
}

// packages lists a tree's packages, and notes what its toolchain lacks.
func (p *Project) packages(ctx context.Context, tree *gotest.Tree, patterns []string, lenient bool) ([]*gotest.Package, error) {
	packages, err := tree.Packages(ctx, patterns, lenient)
	if err == nil && !tree.VariesLayout() {
		p.note(tree.GoVersion + " has no -randlayout, so the intervals leave out the luck of where code lies, which can be a few percent")
	}
	return packages, err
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
func (p *Project) Close() {
	for _, dir := range p.temporary {
		dir.Remove()
	}
}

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

// Profiled returns the chosen benchmarks, each set to run in a way that agrees with go test.
func (p *Project) Profiled(ctx context.Context) (subjects []subject.Profiled, err error) {
	benchmarks, err := p.benchmarks(ctx)
	if err != nil {
		return nil, err
	}
	var matches []*gotest.Match
	for _, b := range benchmarks {
		subjects = append(subjects, b)
		if b.Runs() {
			matches = append(matches, gotest.NewMatch([]*gotest.Benchmark{b}, gotest.InTurns, 0))
		}
	}
	return subjects, gotest.Settle(ctx, matches, p.meter.During)
}

// benchmarks returns the chosen benchmarks as the working tree has them.
func (p *Project) benchmarks(ctx context.Context) ([]*gotest.Benchmark, error) {
	packages, err := p.packages(ctx, p.newTree(p.Dir, p.Dir), p.Patterns, false)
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

// idle returns the benchmarks that did not run well when they were discovered.
func idle(benchmarks []*gotest.Benchmark) []*gotest.Benchmark {
	return slices.DeleteFunc(slices.Clone(benchmarks), (*gotest.Benchmark).Runs)
}

func nameOf(b *gotest.Benchmark) (name results.Name) {
	name.Package, name.Benchmark = b.Name()
	return name
}

// Destination gives the result folder. It is called only once there is something to measure.
type Destination func() (dir string, err error)
