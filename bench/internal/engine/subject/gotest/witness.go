package gotest

import (
	"context"
	"fmt"
	"slices"
	"strings"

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
				for m, w := range paired {
					witnesses[m] = w
				}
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
	for _, side := range group[0].Benchmarks {
		if slices.ContainsFunc(side.Package.benchmarks, func(b *Benchmark) bool { return b.match != nil && b.match.limit.isolates }) {
			return false
		}
	}
	return 2*pairable >= len(group)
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
