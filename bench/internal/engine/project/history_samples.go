package project

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"time"

	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/bisect"
	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/schedule/shortcut"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// confirmingTime is the most for the short samples of a step, unless --for is given. One that is clear takes far less.
const confirmingTime = 30 * time.Second

// versionRow is a benchmark in those versions that run it.
type versionRow struct {
	bisect.Row
	// benchmarks has one for each version, or none if the function is not run.
	benchmarks []*gotest.Benchmark
	match      *shortcut.Match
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
	if err := in.takeRounds(ctx, columns, rows); err != nil {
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
		} else if b.Row == name || b.Spoils(records.WithoutProcs(name.Benchmark)) {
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

func (in *inquiry) takeRounds(ctx context.Context, columns []*column, rows []*versionRow) error {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r *versionRow) bool { return len(r.benchmarks) < 2 })
	if len(rows) == 0 {
		return nil
	}
	// The journal keeps the samples, so these folders only serve the schedule.
	dir, err := build.NewFolder(in.Lead.Scratch)
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	folders, err := records.CreateColumns(dir, slices.Repeat([]records.Run{in.Run}, len(columns)))
	if err != nil {
		return err
	}
	plan := in.newPlan(len(rows))
	plan.Folders = folders
	// Unless a row has a witness or runs in order, the benchmarks before it need no pilot.
	runsAlone := true
	for _, r := range rows {
		var cells []schedule.Cell
		for i, b := range r.benchmarks {
			cells = append(cells, schedule.Cell{Benchmark: b, Folder: folders[i]})
		}
		if r.match = plan.AddRow(cells); in.checked[r.Name] != nil {
			r.match.Inherit(in.checked[r.Name], in.Purpose == bisect.Split)
		}
		runsAlone = runsAlone && r.match.IsChecked() && !r.match.IsInOrder()
	}
	for i := 0; i < len(columns) && !runsAlone; i++ {
		plan.AddBystanders(columns[i].all)
	}
	if err := plan.Run(ctx, in.project.meter); err != nil {
		return err
	}
	for _, r := range rows {
		in.takeSamples(r, plan.Samples(r.match))
	}
	return nil
}

func (in *inquiry) newPlan(rows int) *schedule.Benchmarks {
	effort := in.project.Effort
	// No time is kept for checks, since a search that is stopped goes on from its last answer.
	if effort.Budget = (schedule.Budget{}); in.Purpose == bisect.Confirm {
		effort.For = cmp.Or(effort.For, confirmingTime)
	}
	return schedule.NewBenchmarks(effort, schedule.Goal{Enough: func(variants [][]records.Sample) bool {
		var row bisect.Row
		for _, samples := range variants {
			if len(samples) > 0 {
				row.Name = records.Name{Package: samples[0].Package, Benchmark: samples[0].Name}
			}
			row.Versions = append(row.Versions, bisect.Version{Values: valuesOf(samples)})
		}
		return in.Enough(row)
	}}, 2*rows, in.project.meter)
}

// takeSamples gives a row's versions their values, and leaves out those that failed meanwhile.
func (in *inquiry) takeSamples(r *versionRow, samples [][]records.Sample) {
	var versions []bisect.Version
	for i, v := range r.Versions {
		if v.Values = valuesOf(samples[i]); r.benchmarks[i].Runs() {
			versions = append(versions, v)
		} else {
			in.skip(v.Commits, r.Name, r.benchmarks[i].Trouble().Error())
		}
	}
	if len(versions) == len(r.Versions) && in.Purpose != bisect.Split {
		in.checked[r.Name] = r.match
	}
	r.Versions, r.Method, r.IsInOrder = versions, &r.match.Members[0].Method, r.match.IsInOrder()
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
