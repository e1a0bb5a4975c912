package count

import (
	"context"
	"errors"
	"slices"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// An Observer shows which code each benchmark of a package runs, in the packages that it names as Observed.
type Observer struct {
	prober
	// blocks and functions have what each benchmark has run itself, by its name without GOMAXPROCS.
	blocks    map[string]profile
	functions map[string]map[string]bool
}

// atStart is the name under which a probe lists what runs outside any benchmark.
const atStart = "Main"

// NewObserver returns one that has seen nothing.
func NewObserver(p *gotest.Package) *Observer {
	return &Observer{prober{Package: p}, map[string]profile{}, map[string]map[string]bool{}}
}

// Run runs the package in order, as far as the last of some benchmarks. Each is as long as under go test, unless it
// is to be brief. It returns those that ran new code, and false if the package cannot be observed.
func (o *Observer) Run(ctx context.Context, wanted []*gotest.Benchmark, isBrief func(*gotest.Benchmark) bool) (grown []*gotest.Benchmark, isSeen bool, err error) {
	brief := plan{}
	for _, b := range o.Benchmarks {
		if b.Runs() && isBrief(b) {
			// That is as far as a count goes.
			brief[b.WithoutProcs()] = iterationsOf(b, partAlone)
		}
	}
	var troubles map[*gotest.Benchmark]*subject.Dropped
	ended, err := o.run(ctx, build.Observing, brief, func(probed gotest.Probed) (err error) {
		_, troubles, err = o.Survey(ctx, probed, wanted)
		return err
	})
	if _, isTrouble := errors.AsType[*subject.Dropped](err); isTrouble || err == nil && len(troubles) > 0 {
		return nil, false, nil
	}
	hasGrown := map[string]bool{}
	for name, c := range ended {
		if o.blocks[name] == nil {
			o.blocks[name], o.functions[name] = profile{}, map[string]bool{}
		}
		for b := range c.profile {
			hasGrown[name] = hasGrown[name] || o.blocks[name][b] == 0
			o.blocks[name][b], o.functions[name][b.function] = 1, true
		}
	}
	return slices.DeleteFunc(slices.Clone(wanted), func(b *gotest.Benchmark) bool { return !hasGrown[b.WithoutProcs()] }), err == nil, err
}

// RanAtStart reports whether a function has run outside any benchmark.
func (o *Observer) RanAtStart(function string) bool { return o.functions[atStart][function] }

// Ran reports whether a function has run in a benchmark, or in the own code of one of its parents.
func (o *Observer) Ran(b *gotest.Benchmark, function string) bool {
	name := b.WithoutProcs() + "/"
	for i, letter := range name {
		if letter == '/' && o.functions[name[:i]][function] {
			return true
		}
	}
	return false
}

// Misses reports whether a line that changed since the old tree has not run, in a function that matters. One that only fails does not count.
func (o *Observer) Misses(old *build.Tree, changedFiles []string, matters func(function string) bool) bool {
	all, source := profile{}, sources{}
	for _, p := range o.blocks {
		all.add(p, 1)
	}
	for name, statements := range source.notRun(old, o.Tree, changedFiles, []profile{all}) {
		for _, s := range statements {
			if s.failure == noFailure && matters(o.Tree.ImportPathOf(name)+"."+s.function) {
				return true
			}
		}
	}
	return false
}
