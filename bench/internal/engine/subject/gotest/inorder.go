package gotest

import (
	"cmp"
	"context"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
)

// RunPlain runs the package as go test does, until each wanted benchmark has a result. Any
// benchmark that does not run well here is dropped, and left out of later runs.
func (p *Package) RunPlain(ctx context.Context, wanted []*Benchmark, args ...string) (map[*Benchmark]Result, error) {
	found := map[*Benchmark]Result{}
	for {
		wanted = slices.DeleteFunc(slices.Clone(wanted), func(b *Benchmark) bool {
			if !b.Runs() {
				found[b] = Result{Err: b.dropped}
			}
			_, done := found[b]
			return done
		})
		if len(wanted) == 0 {
			return found, nil
		}
		results, err := p.RunInOrder(ctx, wanted, subject.Benchtime{}, args...)
		for b, r := range results {
			found[b], b.full = r, r.Sample
			b.dropped, _ = r.Err.(*subject.Dropped) //nolint:errorlint // It is never wrapped.
		}
		if err != nil {
			return found, err
		}
	}
}

// RunInOrder runs the package once, as far as the last wanted benchmark, and at full length if
// none is given. It drops nothing, and a benchmark that the run did not reach has no result.
// If it is stopped, it returns the results so far with the error.
func (p *Package) RunInOrder(ctx context.Context, wanted []*Benchmark, length subject.Benchtime, args ...string) (map[*Benchmark]Result, error) {
	running, in := p.inOrder(wanted, length, 0)
	o := newOutput(running)
	in.args, in.line = append(in.args, args...), o.read
	run, err := p.run(ctx, in)
	if err == nil {
		o.finish(run, running, in.timeout)
	}
	return o.results, err
}

// Through returns the benchmarks that a run in order takes to reach the wanted ones.
func (p *Package) Through(wanted []*Benchmark) []*Benchmark {
	running, _ := p.inOrder(wanted, subject.Benchtime{}, 0)
	return running
}

// inOrder returns the run that go test would make, as far as the last wanted benchmark,
// and the benchmarks that are then to give a result.
func (p *Package) inOrder(wanted []*Benchmark, length subject.Benchtime, others int) (running []*Benchmark, in invocation) {
	// Package testing compiles each pattern again for every benchmark. What is not skipped only costs time.
	const mostSkipped = 200
	isWanted, last := map[*Benchmark]bool{}, 0
	for _, b := range wanted {
		isWanted[b] = true
	}
	for i, b := range p.Benchmarks {
		if isWanted[b] {
			last = i
		}
	}
	// needed has the names of what runs, and of its parents.
	needed := map[string]bool{}
	for _, b := range p.Benchmarks[:last+1] {
		if !b.Runs() {
			continue
		}
		for name := b.name; name != ""; name = parentOf(name) {
			needed[name] = true
		}
	}
	var skipped []string
	for i, b := range p.Benchmarks {
		switch name := outermost(b.name, needed); {
		case name != "" && slices.Contains(skipped, name):
		case name != "" && (b.stopsBinary() || i > last && (b.Runs() || b.Failed()) && len(skipped) < mostSkipped):
			skipped = append(skipped, name)
		case b.Runs():
			running = append(running, b)
		}
	}
	length = cmp.Or(length, p.Tree.Flags.FullLength())
	return running, invocation{args: p.choosing(skipped), length: length, others: others, timeout: p.allowance(running, length, others)}
}

// outermost returns the shortest start of a name that is not needed, or "" if it all is.
func outermost(name string, needed map[string]bool) (start string) {
	for ; name != "" && !needed[name]; name = parentOf(name) {
		start = name
	}
	return start
}

// stopsBinary reports whether nothing after the benchmark would run.
func (b *Benchmark) stopsBinary() bool {
	return b.hung() || !b.Runs() && b.dropped.Status == records.Crashed
}
