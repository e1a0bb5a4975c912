package project

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/bisect"
	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/count"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/engine/table"
)

const (
	// confirmingTime is the most for the rounds of a step, unless --for is given. One that is clear takes far less.
	confirmingTime = time.Minute
	// steeringLength is that of the samples which only steer a search. A link takes longer.
	steeringLength = 100 * time.Millisecond
)

// versionRow is a benchmark in those versions that run it.
type versionRow struct {
	bisect.Row
	// benchmarks has those of each version, beside the one before it. It is empty if the function is not run.
	benchmarks []versions
	cells      map[*gotest.Benchmark]*schedule.BenchmarkCell
}

// sample finds the benchmarks of the versions that were built, and takes their rounds.
func (in *inquiry) sample(ctx context.Context) error {
	var rows []*versionRow
	for _, f := range in.functions {
		names, err := in.namesOf(ctx, f)
		if err != nil {
			return err
		}
		for _, name := range names {
			r, err := in.rowOf(ctx, f, name)
			if err != nil {
				return err
			}
			rows = append(rows, r)
		}
	}
	if err := in.takeRounds(ctx, rows); err != nil {
		return err
	}
	for _, r := range rows {
		in.Rows = append(in.Rows, r.Row)
	}
	return nil
}

// discover returns the benchmarks of a package, which may be nil. It builds and runs that only once.
func (in *inquiry) discover(ctx context.Context, p *build.Package) ([]*gotest.Benchmark, error) {
	if benchmarks, isKnown := in.found[p]; isKnown || p == nil {
		return benchmarks, nil
	}
	p.Keep(in.needed[p.Row])
	if err := in.project.workshop.Link(ctx, []*build.Package{p}); err != nil {
		return nil, err
	}
	in.found[p] = nil
	if len(p.Functions()) == 0 {
		return nil, nil
	}
	err := in.project.meter.During("finding the benchmarks in "+p.Tree.String(), func() error {
		found, err := gotest.Discover(ctx, p, func(string) {})
		in.found[p], in.Units = found.Benchmarks, append(in.Units, slices.Collect(maps.Values(found.Units))...)
		return err
	})
	return in.found[p], err
}

// namesOf returns the benchmarks of a function that are asked for. If none is named, those are all that its last version has.
func (in *inquiry) namesOf(ctx context.Context, f *lineage) (names []records.Name, _ error) {
	for _, name := range in.Benchmarks {
		if name.Package == f.pkg && functionOf(name.Benchmark) == f.name {
			names = append(names, name)
		}
	}
	if len(in.Benchmarks) > 0 || !in.runs(f) {
		return names, nil
	}
	benchmarks, err := in.discover(ctx, f.versions[len(f.versions)-1].packages[0])
	for _, b := range benchmarks {
		if b.Function() == f.name || b.IsWholePackage() {
			names = append(names, b.Row)
		}
	}
	return names, err
}

func (in *inquiry) rowOf(ctx context.Context, f *lineage, name records.Name) (*versionRow, error) {
	r := &versionRow{Row: bisect.Row{Name: name}, cells: map[*gotest.Benchmark]*schedule.BenchmarkCell{}}
	var before version
	var all versions
	for _, v := range f.versions {
		if !in.runs(f) {
			r.Versions = append(r.Versions, bisect.Version{Commits: v.commits})
			continue
		}
		b, trouble, err := in.find(ctx, name, v.packages...)
		if err != nil {
			return nil, err
		} else if b == nil {
			in.skip(v.commits, name, trouble)
			continue
		}
		all = versions{Old: all.New, New: b}
		stored := bisect.Version{Commits: v.commits, Tests: in.whoseTests(f, b.Package.Package)}
		if in.isCrossed(f, all) {
			stored.Crossed = &bisect.Crossed{From: before.commits[len(before.commits)-1]}
			if all.OldCode, err = in.borrow(ctx, name, before, all.New); err != nil {
				return nil, err
			}
			if all.OldTests, err = in.borrow(ctx, name, v, all.Old); err != nil {
				return nil, err
			}
		}
		r.Versions, r.benchmarks, before = append(r.Versions, stored), append(r.benchmarks, all), v
	}
	return r, nil
}

// find returns a benchmark from the first of some packages that runs it, or else why none does.
func (in *inquiry) find(ctx context.Context, name records.Name, packages ...*build.Package) (_ *gotest.Benchmark, trouble string, _ error) {
	for _, p := range packages {
		benchmarks, err := in.discover(ctx, p)
		if err != nil {
			return nil, "", err
		}
		for _, b := range benchmarks {
			if b.Row == name && b.Runs() {
				return b, "", nil
			} else if b.Covers(name) {
				trouble = cmp.Or(trouble, b.Trouble().Error())
				break
			}
		}
	}
	return nil, cmp.Or(trouble, "it is not there"), nil
}

// isCrossed reports whether two neighbours must also run each other's tests.
func (in *inquiry) isCrossed(f *lineage, v versions) bool {
	if v.Old == nil || f.wantsNewest || in.tests != table.AllTests {
		return false
	}
	old, other := v.Old.Package.Lender, v.New.Package.Lender
	return in.differs(old, other, f.name) || in.differs(other, old, f.name)
}

// borrow returns a benchmark as a version's code runs it under the tests of another, or nil if it does not.
func (in *inquiry) borrow(ctx context.Context, name records.Name, code version, tests *gotest.Benchmark) (*gotest.Benchmark, error) {
	p, err := in.project.workshop.Borrow(ctx, code.Tree, tests.Package.Lender)
	if err != nil {
		return nil, err
	}
	b, _, err := in.find(ctx, name, p)
	return b, err
}

func (in *inquiry) whoseTests(f *lineage, p *build.Package) bisect.Tests {
	switch {
	case p.Lender != p:
		return bisect.Borrowed
	case f.wantsNewest && in.differs(in.Lead.Package(f.pkg), p, f.name):
		return bisect.Own
	}
	return ""
}

func (in *inquiry) takeRounds(ctx context.Context, rows []*versionRow) error {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r *versionRow) bool { return len(r.benchmarks) < 2 })
	run := schedule.Benchmarks{Effort: in.project.Effort, Method: in.project.Method, Goal: answering{in.Question, rows}}
	if in.Purpose == bisect.Confirm {
		run.For = cmp.Or(run.For, confirmingTime)
	}
	if in.Purpose == bisect.Split && in.Lead.Flags.FullLength().Duration > steeringLength {
		run.Length = subject.Benchtime{Duration: steeringLength}
	}
	for _, r := range rows {
		// The journal keeps the samples, so the cells need no folder.
		var cells []*schedule.BenchmarkCell
		add := func(b *gotest.Benchmark, crossing records.Crossing) {
			if b != nil && r.cells[b] == nil {
				r.cells[b] = &schedule.BenchmarkCell{Subject: b, Crossing: crossing}
				cells = append(cells, r.cells[b])
			}
		}
		for _, v := range r.benchmarks {
			add(v.New, "")
			add(v.OldCode, records.OldCode)
			add(v.OldTests, records.OldTests)
		}
		run.AddRow(cells...)
	}
	if in.project.OnlyCounts {
		run.Counter = count.NewCounter(count.Alone)
		if err := in.confirmCounts(ctx, run.Counter, rows); err != nil {
			return err
		}
	}
	if err := run.Run(ctx, in.project.meter); err != nil {
		return err
	}
	for _, r := range rows {
		for i, v := range r.benchmarks {
			if trouble := r.cells[v.New].Dropped; trouble != nil {
				in.skip(r.Versions[i].Commits, r.Name, trouble.Error())
			}
		}
		r.Row = r.soFar()
	}
	return nil
}

// soFar returns the row with its values, and without the versions that have failed.
func (r *versionRow) soFar() bisect.Row {
	values := func(b *gotest.Benchmark) map[string][]float64 {
		if b == nil || r.cells[b].Dropped != nil {
			return nil
		}
		return valuesOf(r.cells[b].Samples)
	}
	row := bisect.Row{Name: r.Name, Method: &r.cells[r.benchmarks[0].New].Method}
	for i, v := range r.Versions {
		all := r.benchmarks[i]
		if v.Crossed != nil {
			v.Crossed = &bisect.Crossed{From: v.Crossed.From, OldCode: values(all.OldCode), OldTests: values(all.OldTests)}
		}
		if v.Values = values(all.New); v.Values != nil {
			row.Versions, row.IsInOrder = append(row.Versions, v), row.IsInOrder || !all.New.IsFirst()
		}
	}
	return row
}

// answering is the goal of taking rounds until a question has enough.
type answering struct {
	question bisect.Question
	rows     []*versionRow
}

func (a answering) Judge() (schedule.Standing, error) {
	doubts := map[records.Name]table.Doubt{}
	for _, r := range a.rows {
		if !a.question.Enough(r.soFar()) {
			doubts[r.Name] = table.Open
		}
	}
	return schedule.Standing{Review: table.Review{Doubts: doubts}}, nil
}

// valuesOf gives them in the units of a table.
func valuesOf(samples []records.Sample) map[string][]float64 {
	values := map[string][]float64{}
	for i := 0; len(samples) > 0 && i < len(samples[0].Values); i++ {
		reported := samples[0].Values[i].Unit
		for _, value := range records.Values(samples, reported) {
			tidied, unit := benchunit.Tidy(value, reported)
			values[unit] = append(values[unit], tidied)
		}
	}
	return values
}
