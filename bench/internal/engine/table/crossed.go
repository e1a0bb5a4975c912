package table

import (
	"cmp"
	"errors"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
)

// Tests says which version of a benchmark the two sides run. It is also a flag's value.
type Tests string

// The choices. The last three each give a ratio, and AllTests takes the middle one.
const (
	AllTests Tests = "both"
	NewTests Tests = "new"
	OldTests Tests = "old"
	OwnTests Tests = "each"
)

// Set parses a flag's value.
func (t *Tests) Set(text string) error {
	if !slices.Contains([]Tests{AllTests, NewTests, OwnTests}, Tests(text)) {
		return errors.New("want both, new or each")
	}
	*t = Tests(text)
	return nil
}

func (t Tests) String() string { return string(t) }

// Type names the value in a flag's usage.
func (Tests) Type() string { return "both|new|each" }

// Words says which tests a ratio comes from.
func (t Tests) Words() string {
	return map[Tests]string{NewTests: "with the new tests", OldTests: "with the old tests", OwnTests: "with each side's own tests"}[t]
}

// Versions has something of both versions of a benchmark, on both versions of the code. Old and New
// have their own tests, and the others are as for a [records.Crossing]. Any may be nil.
type Versions[T any] struct{ Old, New, OldCode, OldTests *T }

// A Way is two versions, whose ratio sets the new code against the old.
type Way[T any] struct {
	Tests    Tests
	Old, New *T
}

// Ways returns those that have both their sides, the most telling first.
func (v Versions[T]) Ways() []Way[T] {
	ways := []Way[T]{{NewTests, v.OldCode, v.New}, {OldTests, v.Old, v.OldTests}, {OwnTests, v.Old, v.New}}
	return slices.DeleteFunc(ways, func(w Way[T]) bool { return w.Old == nil || w.New == nil })
}

// Way returns that with some tests, or the most telling one for [AllTests]. It is false if there is none.
func (v Versions[T]) Way(tests Tests) (Way[T], bool) {
	for _, way := range v.Ways() {
		if tests == AllTests || way.Tests == tests {
			return way, true
		}
	}
	return Way[T]{}, false
}

// middle returns the one to judge by, of a measure for each way. Any one ratio may mislead, as when
// the old code does not understand the new input. With fewer than three there is no middle, and it is the first.
func middle(ways []*Measure) *Measure {
	byRatio := func(a, b *Measure) int { return cmp.Compare(a.Change.Ratio, b.Change.Ratio) }
	if len(ways) < 3 {
		return ways[0]
	}
	median := slices.SortedFunc(slices.Values(ways), byRatio)[1]
	return ways[slices.IndexFunc(ways, func(m *Measure) bool { return byRatio(m, median) == 0 })]
}

// isDisputed reports whether the measure has just two ratios, which lie on either side of a threshold
// and differ by more than their noise.
func (m *Measure) isDisputed(threshold float64) bool {
	if len(m.Ways) != 2 {
		return false
	}
	a, b := m.Ways[0], m.Ways[1]
	// A count that rises from 0 has no interval.
	isUnbounded := !a.Change.HasInterval() || !b.Change.HasInterval()
	isApart := a.leastLoss() > b.WorstLoss() || b.leastLoss() > a.WorstLoss() || !followsClock(m.Unit) && isUnbounded
	return isApart && a.LooksWorse(threshold) != b.LooksWorse(threshold)
}

// crossings has the crossed samples of a column, by their benchmarks' names.
type crossings map[records.Name]map[records.Crossing]*records.Benchmark

func crossingsOf(file *records.File) crossings {
	all := crossings{}
	for _, b := range file.Crossed {
		if all[nameOf(b)] == nil {
			all[nameOf(b)] = map[records.Crossing]*records.Benchmark{}
		}
		all[nameOf(b)][b.Crossing] = b
	}
	return all
}

func nameOf(b *records.Benchmark) records.Name {
	return records.Name{Package: b.Package, Benchmark: b.Name}
}

// versions takes a benchmark's partners, either of which may only stand in.
func (c crossings) versions(old, partner *records.Benchmark) Versions[records.Benchmark] {
	own := func(b *records.Benchmark) *records.Benchmark {
		if b == nil || b.Crossing != "" {
			return nil
		}
		return b
	}
	return Versions[records.Benchmark]{own(old), own(partner), c[nameOf(old)][records.OldCode], c[nameOf(old)][records.OldTests]}
}

// withStandIns gives each side the benchmarks that its code has run only under the other's tests.
func withStandIns(files []*records.File) (completed []*records.File) {
	for _, file := range files {
		own := *file
		own.Benchmarks = slices.Clone(file.Benchmarks)
		// Crossed samples are of use only beside the old side of their own run.
		if old := files[0]; !file.SharesRuns(old) || old.Run.Variant != "" || len(old.Run.Changed) > 0 {
			own.Crossed, own.Run.Changed = nil, nil
		}
		completed = append(completed, &own)
	}
	for _, file := range completed[1:] {
		for _, b := range file.Crossed {
			side := file
			if b.Crossing == records.OldCode {
				side = completed[0]
			}
			if !slices.ContainsFunc(side.Benchmarks, func(own *records.Benchmark) bool { return nameOf(own) == nameOf(b) }) {
				side.Benchmarks = append(side.Benchmarks, b)
			}
		}
	}
	return completed
}
