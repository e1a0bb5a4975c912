package project

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/bisect"
	"example.com/gridlab/bench/internal/engine/build"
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
	// benchmarks has one for each version, or none if the function is not run.
	benchmarks []*gotest.Benchmark
	sampled    *schedule.BenchmarkRow
}

// sample finds the benchmarks of the versions that were built, and takes their rounds.
func (in *inquiry) sample(ctx context.Context) error {
	packages, _ := in.running()
	var trees []*build.Tree
	for _, c := range in.copies {
		tree := *c.Tree
		tree.Packages = slices.DeleteFunc(slices.Clone(packages), func(p *build.Package) bool { return p.Tree != c.Tree })
		trees = append(trees, &tree)
	}
	columns, err := in.project.discover(ctx, trees...)
	if err != nil {
		return err
	}
	found := map[*build.Package][]*gotest.Benchmark{}
	for _, c := range columns {
		for _, b := range c.all {
			found[b.Package.Package] = append(found[b.Package.Package], b)
		}
		in.Units = append(in.Units, slices.Collect(maps.Values(c.units))...)
	}
	var rows []*versionRow
	for _, f := range in.functions {
		for _, name := range in.namesOf(f, found) {
			rows = append(rows, in.rowOf(f, name, found))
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

// namesOf returns the benchmarks of a function that are asked for. If none is named, those are all that its last version has.
func (in *inquiry) namesOf(f *function, found map[*build.Package][]*gotest.Benchmark) (names []records.Name) {
	for _, name := range in.Benchmarks {
		if name.Package == f.pkg && functionOf(name.Benchmark) == f.name {
			names = append(names, name)
		}
	}
	if len(in.Benchmarks) == 0 && in.runs(f) {
		for _, b := range found[f.versions[len(f.versions)-1].Package] {
			if b.Function() == f.name || b.IsWholePackage() {
				names = append(names, b.Row)
			}
		}
	}
	return names
}

func (in *inquiry) rowOf(f *function, name records.Name, found map[*build.Package][]*gotest.Benchmark) *versionRow {
	r := &versionRow{Row: bisect.Row{Name: name}}
	for _, v := range f.versions {
		if in.runs(f) {
			b, err := benchmarkNamed(name, found[v.Package])
			if err != nil {
				in.skip(v.commits, name, err.Error())
				continue
			}
			r.benchmarks = append(r.benchmarks, b)
		}
		r.Versions = append(r.Versions, bisect.Version{Commits: v.commits, Tests: testsOf(v.Package)})
	}
	return r
}

func benchmarkNamed(name records.Name, all []*gotest.Benchmark) (*gotest.Benchmark, error) {
	for _, b := range all {
		if b.Row == name && b.Runs() {
			return b, nil
		} else if b.Row == name || b.TroubleIncludes(records.WithoutProcs(name.Benchmark)) {
			return nil, b.Trouble()
		}
	}
	return nil, errors.New("it is not there")
}

func testsOf(p *build.Package) bisect.Tests {
	switch {
	case p.TookTests:
		return bisect.Borrowed
	case p.TestsDiffer:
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
		for _, b := range r.benchmarks {
			cells = append(cells, &schedule.BenchmarkCell{Subject: b})
		}
		r.sampled = run.AddRow(cells...)
	}
	if err := run.Run(ctx, in.project.meter); err != nil {
		return err
	}
	for _, r := range rows {
		for i, b := range r.benchmarks {
			if !b.Runs() {
				in.skip(r.Versions[i].Commits, r.Name, b.Trouble().Error())
			}
		}
		r.Row = r.soFar()
	}
	return nil
}

// soFar returns the row with its values, and without the versions that have failed.
func (r *versionRow) soFar() bisect.Row {
	row := bisect.Row{Name: r.Name, Method: &r.sampled.Cells[0].Method}
	for i, v := range r.Versions {
		if b := r.benchmarks[i]; b.Runs() {
			v.Values = valuesOf(r.sampled.Cells[i].Samples)
			row.Versions, row.IsInOrder = append(row.Versions, v), row.IsInOrder || !b.IsFirst()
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
