package project

import (
	"cmp"
	"context"
	"slices"

	"example.com/gridlab/bench/internal/engine/compiler"
	"example.com/gridlab/bench/internal/engine/count"
	"example.com/gridlab/bench/internal/engine/reach"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/engine/table"
)

// An observation finds what the rows of one package need on a new side, by the code that they are seen to run.
type observation struct {
	*count.Observer
	choice *reach.Choice
	// all has the package's benchmarks in order. wanted has those that are in a row, and olds their partners.
	all, wanted      []*gotest.Benchmark
	olds             map[*gotest.Benchmark]*gotest.Benchmark
	inlinesOtherwise bool
}

// packagesOf returns those of some benchmarks, each once.
func packagesOf(benchmarks []*gotest.Benchmark) (packages []*gotest.Package) {
	for _, b := range benchmarks {
		if !slices.Contains(packages, b.Package) {
			packages = append(packages, b.Package)
		}
	}
	return packages
}

// inOrder returns the benchmarks of a package's functions, and the function of each.
func inOrder(p *gotest.Package) (benchmarks []*gotest.Benchmark, functions []string) {
	for _, b := range p.Benchmarks {
		if p.Has(b.Function()) {
			benchmarks, functions = append(benchmarks, b), append(functions, b.Function())
		}
	}
	return benchmarks, functions
}

// observe returns what each row needs on any new side. That is what its function does, unless a run shows more.
func (c *Comparison) observe(ctx context.Context) (map[records.Name]reach.Need, error) {
	needs := map[records.Name]reach.Need{}
	for side, column := range c.columns[1:] {
		seen := map[*gotest.Benchmark]reach.Need{}
		for _, p := range packagesOf(column.running) {
			err := c.project.meter.During("observing what the benchmarks of "+p.ImportPath+" run", func() error { return c.observePackage(ctx, side, p, seen) })
			if err != nil {
				return nil, err
			}
		}
		for _, r := range c.rows {
			need, isSeen := seen[r.versions[side].New]
			if !isSeen || r.isEdited || c.takesAll {
				need = r.need
			}
			needs[r.name] = needs[r.name].Or(need)
		}
	}
	return needs, nil
}

func (c *Comparison) observePackage(ctx context.Context, side int, p *gotest.Package, seen map[*gotest.Benchmark]reach.Need) error {
	o := observation{Observer: count.NewObserver(p), choice: c.choices[p.Row], olds: map[*gotest.Benchmark]*gotest.Benchmark{}}
	o.all, _ = inOrder(p)
	for _, r := range c.rows {
		if v := r.versions[side]; v.New != nil && v.New.Package == p {
			o.wanted, o.olds[v.New] = append(o.wanted, v.New), v.Old
		}
	}
	p.Observed = o.choice.Observed()
	if c.project.NoCounts || len(p.Observed) == 0 || len(o.wanted) == 0 || p.Lender != p.Package || c.takesAll {
		return nil
	}
	if isSeen, err := o.Run(ctx, o.wanted, func(*gotest.Benchmark) bool { return true }); !isSeen {
		return err
	}
	needs := o.needs()
	if i := slices.IndexFunc(o.wanted, func(b *gotest.Benchmark) bool { return needs[b].Reason == "" && o.olds[b] != nil }); i >= 0 {
		before, errBefore := o.olds[o.wanted[i]].Package.Decisions(ctx)
		after, errAfter := p.Decisions(ctx)
		o.inlinesOtherwise = errBefore != nil || errAfter != nil || compiler.InlinesOtherwise(before, after)
		needs = o.needs()
	}
	// Code may run only after many iterations, so a benchmark is observed at full length before it is spared.
	isBrief := func(b *gotest.Benchmark) bool { return needs[b].Reason != "" }
	if unsure := slices.DeleteFunc(slices.Clone(o.wanted), isBrief); len(unsure) > 0 {
		if isSeen, err := o.Run(ctx, unsure, isBrief); !isSeen {
			return err
		}
	}
	for b, need := range o.needs() {
		seen[b] = need
	}
	return nil
}

func (o observation) needs() map[*gotest.Benchmark]reach.Need {
	var sightings []reach.Sighting
	for _, b := range o.all {
		s := reach.Sighting{Function: b.Function(), Ran: func(function string) bool { return o.Ran(b, function) }}
		if old := o.olds[b]; old != nil {
			s.IsCompiledOtherwise = o.inlinesOtherwise || table.AllocateOtherwise(old.Discovered().Sample, b.Discovered().Sample)
		}
		sightings = append(sightings, s)
	}
	needs := map[*gotest.Benchmark]reach.Need{}
	for i, need := range o.choice.Narrow(o.RanAtStart, sightings) {
		needs[o.all[i]] = need
	}
	return needs
}

// narrowRows takes out the rows that need no round, and lists those that get only a look.
func (c *Comparison) narrowRows(ctx context.Context) error {
	needs, err := c.observe(ctx)
	if err != nil {
		return err
	}
	rowsOf := map[records.Name][]records.Name{}
	for _, r := range c.rows {
		rowsOf[r.function.name] = append(rowsOf[r.function.name], r.name)
	}
	for i := range c.Chosen {
		f := &c.Chosen[i]
		c.sortRows(f, rowsOf[records.Name{Package: f.Package, Benchmark: f.Name}], needs)
	}
	c.rows = slices.DeleteFunc(c.rows, func(r row) bool { return needs[r.name].Reason == "" })
	if len(c.Spared) > 0 {
		c.spare()
	}
	return nil
}

// sortRows records what the rows of a function need.
func (c *Comparison) sortRows(f *records.Function, rows []records.Name, needs map[records.Name]reach.Need) {
	var most reach.Need
	for _, name := range rows {
		need := needs[name]
		most = most.Or(need)
		switch {
		case need.Reason == "":
			c.Spared = append(c.Spared, name)
		case need.IsLook:
			c.Looks = append(c.Looks, records.Look{Name: name, Reason: c.project.workshop.PlainText(need.Reason)})
		default:
			f.Sampled = append(f.Sampled, name.Benchmark)
		}
	}
	if len(f.Sampled) == len(rows) {
		f.Sampled = nil
	} else {
		f.Units = c.choices[f.Package].Units()
	}
	if len(rows) > 0 && (f.IsLook || most.IsLook || most.Reason == "") {
		f.IsLook, f.Reason = most.IsLook || most.Reason == "", cmp.Or(c.project.workshop.PlainText(most.Reason), f.Reason)
	}
}

// spare keeps the benchmarks that are in no row from running, unless a later one may feel them.
func (c *Comparison) spare() {
	isInRow := map[*gotest.Benchmark]bool{}
	var all []*gotest.Benchmark
	for _, r := range c.rows {
		for _, b := range r.benchmarks() {
			isInRow[b], all = true, append(all, b)
		}
	}
	for _, p := range packagesOf(all) {
		benchmarks, functions := inOrder(p)
		for i, mustRun := range c.choices[p.Row].MustRun(functions, func(i int) bool { return isInRow[benchmarks[i]] }) {
			benchmarks[i].IsSpared = !mustRun
		}
	}
}

// Preview completes the choice for a dry run. Sub-benchmarks have no names until they run, so if any may be
// told apart by their code, it builds and observes as a real run would.
func (c *Comparison) Preview(ctx context.Context) error {
	mayNarrow := func(f records.Function) bool {
		choice := c.choices[f.Package]
		return choice.HasSubBenchmarks(f.Name) && len(choice.Observed()) > 0
	}
	if c.takesAll || c.project.NoCounts || !slices.ContainsFunc(c.Chosen, mayNarrow) {
		return nil
	}
	if err := c.lineUp(ctx); err != nil {
		return c.project.workshop.Plain(err)
	}
	return c.project.workshop.Plain(c.narrowRows(ctx))
}
