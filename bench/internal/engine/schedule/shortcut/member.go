package shortcut

import (
	"context"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// Member is a benchmark in a match. It is the subject that a schedule samples.
type Member struct {
	*gotest.Benchmark
	// Method says how it is measured, and is kept up to date.
	Method records.Method

	match *Match
	pilot gotest.Pilot
	// pending is a result that a run in order has left for this round.
	pending *gotest.Result
}

// Check runs the benchmark's pilot. After the last of its match, if none has ruled out a
// shared CPU, they try one.
func (b *Member) Check(ctx context.Context) (err error) {
	m := b.match
	if !b.Runs() || m.accepted || m.suite.method == Plain {
		return b.Trouble()
	}
	sharesTree := slices.ContainsFunc(m.Members, func(rival *Member) bool { return rival != b && rival.Package.Tree == b.Package.Tree })
	if b.pilot, err = b.Pilot(ctx, sharesTree); err != nil || b != m.Members[len(m.Members)-1] {
		return err
	}
	if m.heedPilots(); m.limit.Pairing != subject.SharedCPU || len(m.Members) < 2 {
		return nil
	}
	return m.trySharing(ctx)
}

// Sample times the benchmark in a fresh process, in the way that its match has chosen.
func (b *Member) Sample(ctx context.Context, slot subject.Slot) (records.Sample, error) {
	if !b.Runs() {
		return records.Sample{}, b.Trouble()
	}
	if !b.match.way.inOrder {
		sample, err := b.SampleByItself(ctx, slot, b.match.way.length)
		return sample, b.match.restartAfter(err, slot.Pairing())
	}
	if b.pending == nil {
		if err := b.match.suite.runInOrder(ctx, b); err != nil {
			return records.Sample{}, err
		}
	}
	r := *b.pending
	b.pending = nil
	return r.Sample, r.Err
}

// runInOrder gives a pending result to a member, and to the others that the same run serves.
func (s *Suite) runInOrder(ctx context.Context, b *Member) error {
	paired, served := b.match.way.pairing != subject.Turns, []*Member{b}
	s.awaited = slices.DeleteFunc(s.awaited, func(other *Member) bool {
		alike := other.Package == b.Package && paired == (other.match.way.pairing != subject.Turns)
		if alike && other != b && other.pending == nil {
			served = append(served, other)
		}
		return alike
	})
	if !paired {
		found, err := b.Package.RunPlain(ctx, benchmarksOf(served))
		for _, m := range served {
			m.pending = new(found[m.Benchmark])
		}
		return err
	}
	var matches []*Match
	for _, m := range served {
		matches = append(matches, m.match)
	}
	for _, group := range byPackages(matches) {
		rounds, err := lockstep(ctx, group, fullLength)
		if err != nil {
			return err
		}
		for _, m := range group {
			m.takePending(rounds[m])
		}
	}
	return nil
}

func (m *Match) takePending(round gotest.Round) {
	if round.Samples == nil || round.Pairing != m.way.pairing {
		round.Spoiled = &gotest.Limit{Why: "it did not run well in step with its rival", Isolates: true}
	}
	for i, b := range m.Members {
		if round.Spoiled != nil {
			b.pending = &gotest.Result{Err: m.restartAfter(*round.Spoiled, m.way.pairing)}
		} else {
			b.pending = &gotest.Result{Sample: round.Samples[i]}
		}
	}
}

func benchmarksOf(members []*Member) (benchmarks []*gotest.Benchmark) {
	for _, m := range members {
		benchmarks = append(benchmarks, m.Benchmark)
	}
	return benchmarks
}
