package shortcut

import (
	"context"
	"errors"
	"maps"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule/agreement"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// fullLength stands for as long as go test would run a benchmark.
var fullLength subject.Benchtime

// witnessInOrder takes a round of each match, with the benchmarks before it. It is paired
// where that is safe, since a plain round is several times as noisy.
func (s *Suite) witnessInOrder(ctx context.Context, matches []*Match, length subject.Benchtime) (map[*Match]gotest.Round, error) {
	return s.witness(ctx, matches, length, func(group []*Match, witnesses map[*Match]gotest.Round) ([]*Match, error) {
		if !canLockstep(group) {
			return group, nil
		}
		paired, err := lockstep(ctx, group, length)
		maps.Copy(witnesses, paired)
		// What failed or skipped beside the other side is tried again alone.
		return slices.DeleteFunc(group, func(m *Match) bool { return paired[m].Samples != nil }), err
	})
}

// witnessInTurns takes a round of each match as its samples were taken, but without pairing.
func (s *Suite) witnessInTurns(ctx context.Context, matches []*Match) (map[*Match]gotest.Round, error) {
	return s.witness(ctx, matches, fullLength, func(group []*Match, witnesses map[*Match]gotest.Round) (inOrder []*Match, _ error) {
		for _, m := range group {
			if m.way.inOrder {
				inOrder = append(inOrder, m)
			} else if w, err := m.witnessByItself(ctx, subject.Turns); err == nil {
				witnesses[m] = w
			} else if !errors.Is(err, subject.ErrRestart) {
				return nil, err
			}
		}
		return inOrder, nil
	})
}

// attempt takes the rounds that it can of a group's matches, and returns the others.
type attempt func(group []*Match, witnesses map[*Match]gotest.Round) (left []*Match, err error)

// witness lets try take the rounds of each package's matches, and takes those that it leaves
// the plain way. A round has no samples if a benchmark failed. If it is stopped, it returns the rounds so far.
func (s *Suite) witness(ctx context.Context, matches []*Match, length subject.Benchtime, try attempt) (map[*Match]gotest.Round, error) {
	witnesses := map[*Match]gotest.Round{}
	return witnesses, s.counting(matches, func() error {
		for _, group := range byPackages(matches) {
			left, err := try(group, witnesses)
			if err == nil {
				err = witnessPlainly(ctx, left, length, witnesses)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// witnessPlainly runs each binary once, one after the other.
func witnessPlainly(ctx context.Context, group []*Match, length subject.Benchtime, witnesses map[*Match]gotest.Round) (err error) {
	wanted, found := map[*gotest.Package][]*gotest.Benchmark{}, map[*gotest.Benchmark]gotest.Result{}
	for _, m := range group {
		for _, b := range m.Members {
			wanted[b.Package] = append(wanted[b.Package], b.Benchmark)
		}
	}
	// The order of a map is random, so neither side always goes first.
	for p, benchmarks := range wanted {
		var results map[*gotest.Benchmark]gotest.Result
		results, err = runAlone(ctx, p, benchmarks, length)
		if maps.Copy(found, results); err != nil {
			break
		}
	}
	for _, m := range group {
		var w gotest.Round
		for _, b := range m.Members {
			w.Samples = append(w.Samples, found[b.Benchmark].Sample)
		}
		if slices.ContainsFunc(w.Samples, func(s records.Sample) bool { return s.Iterations == 0 }) {
			w.Samples = nil
		}
		witnesses[m] = w
	}
	return err
}

// runAlone lets a failure count only at full length.
func runAlone(ctx context.Context, p *gotest.Package, wanted []*gotest.Benchmark, length subject.Benchtime) (map[*gotest.Benchmark]gotest.Result, error) {
	if length == fullLength {
		return p.RunPlain(ctx, wanted)
	}
	return p.RunInOrder(ctx, wanted, length)
}

// witnessByItself takes a round at full length, without the benchmarks before it.
func (m *Match) witnessByItself(ctx context.Context, pairing subject.Pairing) (gotest.Round, error) {
	samples, err := m.roundByItself(ctx, pairing, fullLength)
	return gotest.Round{Samples: samples, Pairing: pairing}, m.restartAfter(err, pairing)
}

func lockstep(ctx context.Context, group []*Match, length subject.Benchtime) (map[*Match]gotest.Round, error) {
	var rows []gotest.Rivals
	for _, m := range group {
		pairing := m.limit.Pairing
		if length != fullLength {
			pairing = m.way.pairing
		}
		rows = append(rows, gotest.Rivals{Benchmarks: benchmarksOf(m.Members), Pairing: pairing})
	}
	taken, err := gotest.Lockstep(ctx, rows, length)
	rounds := map[*Match]gotest.Round{}
	for i, round := range taken {
		rounds[group[i]] = round
	}
	return rounds, err
}

// byPackages groups the matches whose benchmarks come from the same binaries.
func byPackages(matches []*Match) (groups [][]*Match) {
	for _, m := range matches {
		i := slices.IndexFunc(groups, func(group []*Match) bool { return slices.Equal(group[0].packages(), m.packages()) })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], m)
	}
	return groups
}

// packages lists those of the match's benchmarks. Neighbours that share one have it once.
func (m *Match) packages() (packages []*gotest.Package) {
	for _, b := range m.Members {
		packages = append(packages, b.Package)
	}
	return slices.Compact(packages)
}

// canLockstep reports whether each side is a binary of its own that may run beside the
// others, and whether enough can be paired to make that worth while.
func canLockstep(group []*Match) bool {
	pairable, wanted := 0, map[*gotest.Package][]*gotest.Benchmark{}
	for _, m := range group {
		if len(m.Members) < 2 || len(m.packages()) < len(m.Members) {
			return false
		}
		if m.limit.Pairing != subject.Turns {
			pairable++
		}
		for _, b := range m.Members {
			wanted[b.Package] = append(wanted[b.Package], b.Benchmark)
		}
	}
	members := group[0].suite.members
	for p, benchmarks := range wanted {
		isolates := func(b *gotest.Benchmark) bool { return members[b] != nil && members[b].match.limit.Isolates }
		// With a list of CPUs, package testing does not say when a benchmark starts again.
		if p.Tree.Flags.HasCPUList() || slices.ContainsFunc(p.Through(benchmarks), isolates) {
			return false
		}
	}
	return 2*pairable >= len(group)
}

func evidenceOf(w gotest.Round) agreement.Witness {
	return agreement.Witness{Samples: w.Samples, Paired: w.Pairing != subject.Turns && w.Spoiled == nil, CPUTime: w.Pairing == subject.SharedCPU}
}

// meanOf joins rounds that were paired alike.
func meanOf(rounds []gotest.Round) gotest.Round {
	mean := gotest.Round{Pairing: rounds[0].Pairing}
	for i := range rounds[0].Samples {
		var samples []records.Sample
		for _, w := range rounds {
			samples = append(samples, w.Samples[i])
		}
		mean.Samples = append(mean.Samples, records.Mean(samples))
	}
	return mean
}
