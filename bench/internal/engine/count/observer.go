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
// is to be brief. It returns false if the package cannot be observed.
func (o *Observer) Run(ctx context.Context, wanted []*gotest.Benchmark, isBrief func(*gotest.Benchmark) bool) (isSeen bool, err error) {
	_, isSeen, err = o.observe(ctx, wanted, func(b *gotest.Benchmark) int {
		if isBrief(b) {
			return partAlone
		}
		return partFull
	})
	return isSeen, err
}

// observe gives each benchmark a part of the iterations of go test, and returns the wanted ones that ran new code.
func (o *Observer) observe(ctx context.Context, wanted []*gotest.Benchmark, partOf func(*gotest.Benchmark) int) (grown []*gotest.Benchmark, isSeen bool, err error) {
	brief := plan{}
	for _, b := range o.Benchmarks {
		if part := partOf(b); b.Runs() && part != partFull {
			brief[b.WithoutProcs()] = iterationsOf(b, part)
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
