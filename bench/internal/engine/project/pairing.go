package project

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/checkout"
)

// The sides of a comparison, as indexes.
const (
	oldSide = iota
	newSide
)

// pairing is the benchmarks of two sides, matched by name.
type pairing struct {
	labels [2]string
	pairs  [][2]*gotest.Benchmark
	// idle is each side's benchmarks that failed or skipped when they were discovered.
	idle [2][]*gotest.Benchmark
	// unmatched is those that the other side does not have.
	unmatched [2][]results.Name
	notes     []string
}

// pair builds both revisions, and matches their benchmarks.
func (p *Project) pair(ctx context.Context, revisions [2]string) (*pairing, error) {
	repository, err := checkout.Find(ctx, p.Dir)
	if err != nil {
		return nil, err
	}
	before, errBefore := resolve(ctx, repository, revisions[oldSide])
	after, errAfter := resolve(ctx, repository, revisions[newSide])
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return nil, err
	}
	news, err := p.findIn(ctx, after, "new")
	if err == nil {
		err = p.expectSome(news)
	}
	if err != nil {
		return nil, err
	}
	olds, err := p.findIn(ctx, before, "old")
	if err != nil {
		return nil, err
	}
	m := &pairing{labels: [2]string{before.label, after.label}}
	mixed := sync.OnceValues(func() (side, error) { return p.copyAs(ctx, before, "mix") })
	for _, f := range news {
		old := &found{}
		if i := slices.IndexFunc(olds, func(o *found) bool { return o.pkg.ImportPath == f.pkg.ImportPath }); i >= 0 {
			old = olds[i]
			olds = slices.Delete(olds, i, i+1)
		}
		fresh := m.match(old, f)
		if len(fresh) > 0 && old.pkg != nil {
			fresh, err = p.matchGrafted(ctx, m, mixed, old, f, fresh)
			if err != nil {
				return nil, err
			}
		}
		m.leave(newSide, fresh)
	}
	m.leave(oldSide, benchmarksOf(olds))
	return m, nil
}

func (p *Project) findIn(ctx context.Context, s side, folder string) ([]*found, error) {
	s, err := p.copyAs(ctx, s, folder)
	if err != nil {
		return nil, err
	}
	packages, err := p.packagesOf(ctx, s, folder == "old")
	if err != nil {
		return nil, err
	}
	return p.find(ctx, " in "+s.label, packages)
}

// side returns one side of the pairs.
func (m *pairing) side(side int) (benchmarks []*gotest.Benchmark) {
	for _, pair := range m.pairs {
		benchmarks = append(benchmarks, pair[side])
	}
	return benchmarks
}

func (m *pairing) leave(side int, benchmarks []*gotest.Benchmark) {
	for _, b := range benchmarks {
		m.unmatched[side] = append(m.unmatched[side], nameOf(b))
	}
}

// running indexes the benchmarks that ran well by their names.
func running(benchmarks []*gotest.Benchmark) map[results.Name]*gotest.Benchmark {
	index := map[results.Name]*gotest.Benchmark{}
	for _, b := range benchmarks {
		if b.Runs() {
			index[nameOf(b)] = b
		}
	}
	return index
}

// lacking returns the benchmarks that ran, and of which the other side says nothing.
func lacking(benchmarks, others []*gotest.Benchmark) []*gotest.Benchmark {
	index, troubled := running(others), idle(others)
	return slices.DeleteFunc(slices.Clone(benchmarks), func(b *gotest.Benchmark) bool {
		return !b.Runs() || index[nameOf(b)] != nil || slices.ContainsFunc(troubled, func(other *gotest.Benchmark) bool { return other.Covers(b) })
	})
}

// match pairs the benchmarks of one package, and returns those that only the new side has.
func (m *pairing) match(before, after *found) (fresh []*gotest.Benchmark) {
	for side, f := range []*found{before, after} {
		m.idle[side] = append(m.idle[side], idle(f.benchmarks)...)
	}
	olds := running(before.benchmarks)
	var functions []string
	for _, b := range after.benchmarks {
		if old := olds[nameOf(b)]; old != nil && b.Runs() {
			m.pairs, functions = append(m.pairs, [2]*gotest.Benchmark{old, b}), append(functions, b.Function())
		}
	}
	changed := slices.DeleteFunc(slices.Compact(slices.Clone(functions)), func(function string) bool { return after.source.Same(before.source, function) })
	if len(changed) > 0 {
		m.notes = append(m.notes, fmt.Sprintf("the source of %s in %s changed, so the two sides may not do the same work", listed(changed), after.pkg.ImportPath))
	}
	if len(functions) > 0 && before.pkg.DataDigest() != after.pkg.DataDigest() {
		m.notes = append(m.notes, fmt.Sprintf("the testdata of %s changed, and each side read its own", after.pkg.ImportPath))
	}
	m.leave(oldSide, lacking(before.benchmarks, after.benchmarks))
	return lacking(after.benchmarks, before.benchmarks)
}

// matchGrafted pairs fresh benchmarks with themselves on the old code, and returns the rest.
func (p *Project) matchGrafted(ctx context.Context, m *pairing, mixed func() (side, error), before, after *found, fresh []*gotest.Benchmark) (rest []*gotest.Benchmark, err error) {
	spare, err := mixed()
	if err != nil {
		return nil, err
	}
	grafted, err := p.graft(ctx, spare, before, after, fresh)
	if grafted == nil {
		m.notes = append(m.notes, fmt.Sprintf("the new benchmarks of %s do not compile against the old code", after.pkg.ImportPath))
		return fresh, err
	}
	olds := running(grafted.benchmarks)
	var names []string
	for _, b := range fresh {
		if old := olds[nameOf(b)]; old != nil {
			m.pairs, names = append(m.pairs, [2]*gotest.Benchmark{old, b}), append(names, nameOf(b).Benchmark)
		} else {
			rest = append(rest, b)
		}
		if i := slices.IndexFunc(grafted.benchmarks, func(old *gotest.Benchmark) bool { return old.Covers(b) }); i >= 0 {
			m.notes = append(m.notes, fmt.Sprintf("%s is new, and does not run against the old code: %s", nameOf(b).Benchmark, grafted.benchmarks[i].Trouble()))
		}
	}
	if len(names) > 0 {
		m.notes = append(m.notes, fmt.Sprintf("the old side of %s lacks %s, so the new test files were run against the old code", after.pkg.ImportPath, listed(names)))
	}
	return rest, nil
}

// listed names the first few.
func listed(names []string) string {
	const shown = 5
	if len(names) > shown+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
