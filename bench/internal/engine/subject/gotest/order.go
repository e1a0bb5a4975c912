package gotest

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// inOrder returns the flags of the run that go test would make, as far as the last wanted benchmark
// and without some others. It also returns the benchmarks that are then to give a result.
func (p *Package) inOrder(wanted []*Benchmark, without map[*Benchmark]bool) (args []string, running []*Benchmark) {
	// Package testing compiles each pattern again for every benchmark. What is not skipped only costs time.
	const mostSkipped = 200
	last := slices.MaxFunc(wanted, func(a, b *Benchmark) int { return a.Place - b.Place })
	// needed has the names of what runs, and of its parents.
	needed := map[string]bool{}
	for _, b := range p.Benchmarks[:last.Place+1] {
		if !b.Runs() || b.IsSpared || without[b] {
			continue
		}
		for name := b.name; name != ""; name = parentOf(name) {
			needed[name] = true
		}
	}
	var skipped []string
	for _, b := range p.Benchmarks {
		// One that skips itself costs nothing, and an earlier one that fails may still leave its state.
		isWasted := b.Runs() || b.Failed() && b.Place > last.Place
		switch name := outermost(b.name, needed); {
		case name != "" && slices.Contains(skipped, name):
		case name != "" && (b.stopsBinary || isWasted && len(skipped) < mostSkipped):
			skipped = append(skipped, name)
		case b.Runs():
			running = append(running, b)
		}
	}
	return p.choosing(skipped), running
}

// outermost returns the shortest start of a name that is not needed, or "" if it all is.
func outermost(name string, needed map[string]bool) (start string) {
	for ; name != "" && !needed[name]; name = parentOf(name) {
		start = name
	}
	return start
}

// choosing returns the flags that run the user's choice of benchmarks, less those named.
func (p *Package) choosing(without []string) []string {
	var patterns []string
	for _, name := range without {
		patterns = append(patterns, Exactly(name))
	}
	if p.Omitted != "" {
		patterns = append(patterns, p.Omitted)
	}
	return []string{"-test.bench=" + cmp.Or(p.Tree.Flags.Bench, "."), p.skipping(patterns...)}
}

// skipping adds patterns to the user's -skip.
func (p *Package) skipping(patterns ...string) string {
	if own := p.Tree.Flags.Skip; own != "" {
		patterns = append(patterns, own)
	}
	return "-test.skip=" + strings.Join(patterns, "|")
}

// Exactly returns the pattern that matches a benchmark's name, and its sub-benchmarks.
func Exactly(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}
