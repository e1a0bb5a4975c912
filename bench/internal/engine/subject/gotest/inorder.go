package gotest

import (
	"context"
	"slices"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
)

// BeginRound tells the package which of its benchmarks the next round samples. Those that
// are measured in order then come from one run.
func (p *Package) BeginRound(sampled []*Benchmark) {
	for _, b := range p.benchmarks {
		b.wanted, b.pending = false, nil
	}
	for _, b := range sampled {
		b.wanted = b.match.way.inOrder
	}
}

func (b *Benchmark) sampleInOrder(ctx context.Context) (results.Sample, error) {
	if b.pending == nil {
		paired, run := b.match.way.pairing != subject.Turns, b.Package.fillPlainly
		if paired {
			run = fillInLockstep
		}
		alike := slices.DeleteFunc(slices.Clone(b.Package.benchmarks), func(other *Benchmark) bool {
			return other != b && (!other.wanted || other.pending != nil || paired != (other.match.way.pairing != subject.Turns))
		})
		if err := run(ctx, alike); err != nil {
			return results.Sample{}, err
		}
	}
	r := *b.pending
	b.wanted, b.pending = false, nil
	return r.Sample, r.err
}

// fillPlainly gives each of the benchmarks a pending result.
func (p *Package) fillPlainly(ctx context.Context, benchmarks []*Benchmark) error {
	found, err := p.runPlain(ctx, benchmarks)
	for _, b := range benchmarks {
		b.pending = new(found[b])
	}
	return err
}

// fillInLockstep gives a pending result to each of the benchmarks and to their rivals.
func fillInLockstep(ctx context.Context, benchmarks []*Benchmark) error {
	var matches []*Match
	for _, b := range benchmarks {
		matches = append(matches, b.match)
	}
	for _, group := range byPackages(matches) {
		rounds, err := lockstep(ctx, group)
		if err != nil {
			return err
		}
		for _, m := range group {
			round := rounds[m]
			if round.samples == nil || round.pairing != m.way.pairing {
				round.spoiled = &limit{why: "it did not run well in step with its rival", isolates: true}
			}
			for i, b := range m.Benchmarks {
				if round.spoiled != nil {
					b.pending = &result{err: m.restartAfter(*round.spoiled, m.way.pairing)}
				} else {
					b.pending = &result{Sample: round.samples[i]}
				}
			}
		}
	}
	return nil
}

// runPlain runs the package as go test does, until each wanted benchmark has a result. Any
// benchmark that does not run well here is dropped, and left out of later runs.
func (p *Package) runPlain(ctx context.Context, wanted []*Benchmark, args ...string) (map[*Benchmark]result, error) {
	found := map[*Benchmark]result{}
	for {
		wanted = slices.DeleteFunc(slices.Clone(wanted), func(b *Benchmark) bool {
			if !b.Runs() {
				found[b] = result{err: b.dropped}
			}
			_, done := found[b]
			return done
		})
		if len(wanted) == 0 {
			return found, nil
		}
		running, in := p.inOrder(wanted, 0)
		o := newOutput(running)
		in.args, in.line = append(in.args, args...), o.read
		run, err := p.run(ctx, in)
		if err != nil {
			return nil, err
		}
		o.finish(run, running, in.timeout)
		for b, r := range o.results {
			found[b], b.full = r, r.Sample
			b.dropped, _ = r.err.(*subject.Dropped) //nolint:errorlint // It is never wrapped.
		}
	}
}

// inOrder returns the run that go test would make, as far as the last wanted benchmark,
// and the benchmarks that are then to give a result.
func (p *Package) inOrder(wanted []*Benchmark, others int) (running []*Benchmark, in invocation) {
	// An argument's length is limited. What is not skipped only costs time.
	const mostSkipped = 200
	isWanted, last := map[*Benchmark]bool{}, 0
	for _, b := range wanted {
		isWanted[b] = true
	}
	for i, b := range p.benchmarks {
		if isWanted[b] {
			last = i
		}
	}
	// needed has the names of what runs, and of its parents.
	needed := map[string]bool{}
	for _, b := range p.benchmarks[:last+1] {
		if !b.Runs() {
			continue
		}
		for name := b.name; name != ""; name = parentOf(name) {
			needed[name] = true
		}
	}
	var skipped []string
	for i, b := range p.benchmarks {
		switch name := outermost(b.name, needed); {
		case name != "" && slices.Contains(skipped, name):
		case name != "" && (b.stopsBinary() || i > last && len(skipped) < mostSkipped):
			skipped = append(skipped, name)
		case b.Runs():
			running = append(running, b)
		}
	}
	length := p.tree.Flags.FullLength()
	return running, invocation{args: p.tree.Flags.choosing(skipped), length: length, others: others, timeout: p.allowance(running, length, others)}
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
	return b.hung() || !b.Runs() && b.dropped.Status == results.Crashed
}
