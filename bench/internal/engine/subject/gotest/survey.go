package gotest

import (
	"context"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
)

// A Probed is a binary that replaces that of a package, with the arguments and the environment that tell it what to do.
type Probed struct {
	Binary    string
	Args, Env []string
	// Slowdown is the most by which it is slower.
	Slowdown int
}

// Survey runs a package in order, as far as the last of some benchmarks. Each of those gets a result or a
// trouble, which drops nothing. With none, the binary only starts and ends.
func (p *Package) Survey(ctx context.Context, probed Probed, wanted []*Benchmark) (map[*Benchmark]records.Sample, map[*Benchmark]*subject.Dropped, error) {
	o, args, running := newOutput(), []string{"-test.bench="}, wanted
	if len(wanted) > 0 {
		args, running = p.inOrder(wanted, nil)
	}
	o.expect(running)
	in := invocation{probed: probed, args: args, length: p.Tree.Flags.FullLength(), line: o.read, timeout: p.probedAllowance(probed, running)}
	exit, err := p.run(ctx, in)
	if err != nil || len(wanted) == 0 {
		return nil, nil, err
	}
	results := map[*Benchmark]records.Sample{}
	troubles, death := o.troubles(running, exit, in.timeout)
	for _, b := range wanted {
		switch e := o.endingOf(b); {
		case troubles[b] != nil:
		case e == nil:
			troubles[b] = &subject.Dropped{Status: records.Skipped, Reason: "one before it " + death.Error()}
		default:
			results[b] = e.Sample
		}
	}
	return results, troubles, nil
}

// probedAllowance is how long any one of some benchmarks may take in such a binary, before it counts as hung.
func (p *Package) probedAllowance(probed Probed, benchmarks []*Benchmark) time.Duration {
	var longest time.Duration
	for _, b := range benchmarks {
		longest = max(longest, b.discovered.elapsed)
	}
	return p.allowance(benchmarks, p.Tree.Flags.FullLength(), 1) + time.Duration(probed.Slowdown)*longest
}
