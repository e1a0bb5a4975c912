package gotest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/agreement"
	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
)

// witness is one round of a match at full length.
type witness struct {
	// samples is nil if a benchmark failed as it would under go test.
	samples []results.Sample
	pairing subject.Pairing
	// spoiled is set if a benchmark did what the pairing is wrong for.
	spoiled *limit
}

func (w witness) evidence() agreement.Witness {
	return agreement.Witness{Samples: w.samples, Paired: w.pairing != subject.Turns && w.spoiled == nil, CPUTime: w.pairing == subject.SharedCPU}
}

// meanOf joins rounds that were paired alike.
func meanOf(rounds []witness) witness {
	mean := witness{pairing: rounds[0].pairing}
	for i := range rounds[0].samples {
		var samples []results.Sample
		for _, w := range rounds {
			samples = append(samples, w.samples[i])
		}
		mean.samples = append(mean.samples, results.Mean(samples))
	}
	return mean
}

// Announce shows what is going on for as long as work takes.
type Announce func(doing string, work func() error) error

// witnessInOrder takes a round of each match, with the benchmarks before it. It is paired
// where that is safe, since a plain round is several times as noisy.
func witnessInOrder(ctx context.Context, matches []*Match, announce Announce) (map[*Match]witness, error) {
	witnesses := map[*Match]witness{}
	for _, group := range byPackages(matches) {
		err := announce(checking(group), func() error {
			if canLockstep(group) {
				paired, err := lockstep(ctx, group)
				if err != nil {
					return err
				}
				maps.Copy(witnesses, paired)
				// What failed or skipped beside the other side is tried again alone.
				group = slices.DeleteFunc(group, func(m *Match) bool { return paired[m].samples != nil })
			}
			return witnessPlainly(ctx, group, witnesses)
		})
		if err != nil {
			return nil, err
		}
	}
	return witnesses, nil
}

// witnessInTurns takes a round of each match as its samples were taken, but without pairing.
func witnessInTurns(ctx context.Context, matches []*Match, announce Announce) (map[*Match]witness, error) {
	witnesses := map[*Match]witness{}
	for _, group := range byPackages(matches) {
		if err := announce(checking(group), func() error {
			var inOrder []*Match
			for _, m := range group {
				if m.way.inOrder {
					inOrder = append(inOrder, m)
				} else if w, err := m.witnessByItself(ctx, subject.Turns); err == nil {
					witnesses[m] = w
				} else if !errors.Is(err, subject.ErrRestart) {
					return err
				}
			}
			return witnessPlainly(ctx, inOrder, witnesses)
		}); err != nil {
			return nil, err
		}
	}
	return witnesses, nil
}

func checking(group []*Match) string {
	return "checking " + group[0].Benchmarks[0].Package.ImportPath + " against go test"
}

// byPackages groups the matches whose benchmarks come from the same binaries.
func byPackages(matches []*Match) (groups [][]*Match) {
	places := map[string]int{}
	for _, m := range matches {
		key := fmt.Sprint(m.binaries())
		if _, seen := places[key]; !seen {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], m)
	}
	return groups
}

// binaries lists those of the match's benchmarks. Neighbours that share one have it once.
func (m *Match) binaries() (binaries []string) {
	for _, b := range m.Benchmarks {
		binaries = append(binaries, b.Package.binary)
	}
	return slices.Compact(binaries)
}

// canLockstep reports whether each side is a binary of its own that may run beside the
// others, and whether enough can be paired to make that worth while.
func canLockstep(group []*Match) bool {
	pairable := 0
	for _, m := range group {
		// With a list of CPUs, package testing does not say when a benchmark starts again.
		if len(m.Benchmarks) < 2 || len(m.binaries()) < len(m.Benchmarks) || strings.Contains(m.Benchmarks[0].Package.tree.Flags.cpus, ",") {
			return false
		}
		if m.limit.pairing != subject.Turns {
			pairable++
		}
	}
	for i, side := range group[0].Benchmarks {
		running, _ := side.Package.inOrder(sideOf(group, i), 0)
		if slices.ContainsFunc(running, func(b *Benchmark) bool { return b.match != nil && b.match.limit.isolates }) {
			return false
		}
	}
	return 2*pairable >= len(group)
}

func sideOf(matches []*Match, side int) (benchmarks []*Benchmark) {
	for _, m := range matches {
		benchmarks = append(benchmarks, m.Benchmarks[side])
	}
	return benchmarks
}

// witnessPlainly runs each binary once, one after the other.
func witnessPlainly(ctx context.Context, group []*Match, witnesses map[*Match]witness) error {
	wanted, found := map[*Package][]*Benchmark{}, map[*Package]map[*Benchmark]result{}
	for _, m := range group {
		for _, b := range m.Benchmarks {
			wanted[b.Package] = append(wanted[b.Package], b)
		}
	}
	// The order of a map is random, so neither side always goes first.
	for p, benchmarks := range wanted {
		var err error
		if found[p], err = p.runPlain(ctx, benchmarks); err != nil {
			return err
		}
	}
	for _, m := range group {
		var w witness
		for _, b := range m.Benchmarks {
			w.samples = append(w.samples, found[b.Package][b].Sample)
		}
		if m.anyDropped() {
			w.samples = nil
		}
		witnesses[m] = w
	}
	return nil
}

func (m *Match) anyDropped() bool {
	return slices.ContainsFunc(m.Benchmarks, func(b *Benchmark) bool { return !b.Runs() })
}

// witnessByItself takes a round at full length, without the benchmarks before it.
func (m *Match) witnessByItself(ctx context.Context, pairing subject.Pairing) (witness, error) {
	samples, err := m.roundByItself(ctx, pairing, m.fullLength().length)
	return witness{samples: samples, pairing: pairing}, m.restartAfter(err, pairing)
}

// relink gives the match's packages a new layout.
func (m *Match) relink(ctx context.Context) error {
	layout := 1 + rand.IntN(1<<30)
	for _, b := range m.Benchmarks {
		if err := b.Package.Link(ctx, layout); err != nil {
			return err
		}
	}
	return nil
}
