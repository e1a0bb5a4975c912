package count

import (
	"context"
	"errors"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// An Observer shows which code each benchmark of a package runs, in the packages that it names as Observed.
type Observer struct {
	prober
	// functions has those that each benchmark has run itself, by its name without GOMAXPROCS.
	functions map[string]map[string]bool
}

// atStart is the name under which a probe lists what runs outside any benchmark.
const atStart = "Main"

// NewObserver returns one that has seen nothing.
func NewObserver(p *gotest.Package) *Observer {
	return &Observer{prober{Package: p}, map[string]map[string]bool{}}
}

// Run runs the package in order, as far as the last of some benchmarks. Each is as long as under go test, unless it
// is to be brief. It returns false if the package cannot be observed.
func (o *Observer) Run(ctx context.Context, wanted []*gotest.Benchmark, isBrief func(*gotest.Benchmark) bool) (isSeen bool, err error) {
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
		return false, nil
	}
	for name, c := range ended {
		if o.functions[name] == nil {
			o.functions[name] = map[string]bool{}
		}
		for b := range c.profile {
			o.functions[name][b.function] = true
		}
	}
	return err == nil, err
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
