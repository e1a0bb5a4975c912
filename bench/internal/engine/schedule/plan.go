package schedule

import (
	"slices"

	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// A side is one process of a round. Contenders share a binary, so each has a lane of its own.
type side struct {
	pkg  *gotest.Package
	lane int
}

// sides returns that of each live cell of a row.
func sides(row *BenchmarkRow) map[*BenchmarkCell]side {
	all, lanes := map[*BenchmarkCell]side{}, map[*gotest.Package]int{}
	for _, c := range row.live() {
		all[c] = side{c.Subject.Package, lanes[c.Subject.Package]}
		lanes[c.Subject.Package]++
	}
	return all
}

// plan gives each cell of a round its run. The runs of one package are alike: in step or not, and of one length.
func (b *Benchmarks) plan(r round[*gotest.Benchmark]) *runs {
	all := &runs{
		method: b.Method, of: map[*BenchmarkCell]*gotest.Run{}, rowOf: map[*gotest.Benchmark]*BenchmarkRow{},
		isolations: b.isolations(r.rows), pairings: map[*BenchmarkRow]subject.Pairing{}, spoiled: map[*BenchmarkRow]bool{},
	}
	plans, parts := map[side]*gotest.Plan{}, map[string]int{}
	sideOf := map[*BenchmarkCell]side{}
	for _, row := range r.rows {
		for c, s := range sides(row) {
			// A plain round has the contenders in one process, as go test does.
			inStep := all.isolations[s.pkg.Row].Pairing != subject.Alone && !(b.AreContenders && r.isPlain)
			if !inStep {
				s.lane = 0
			}
			if !inStep && c.repeats != nil {
				continue
			}
			if plans[s] == nil {
				plans[s] = &gotest.Plan{Length: b.Length, InStep: inStep}
			}
			if inStep && b.Method.limit(row).Pairing >= subject.Slices {
				parts[s.pkg.Row] = max(parts[s.pkg.Row], len(row.live()))
			}
			plans[s].Wanted = append(plans[s].Wanted, c.Subject)
			sideOf[c], all.rowOf[c.Subject] = s, row
		}
	}
	bySide := map[side]*gotest.Run{}
	for s, plan := range plans {
		if plan.Parts = parts[s.pkg.Row]; plan.InStep && b.AreContenders {
			plan.Without = b.rivalsOf(s)
		}
		bySide[s] = gotest.NewRun(*plan)
	}
	for c, s := range sideOf {
		all.of[c] = bySide[s]
	}
	return all
}

// isolations returns, by import path, what keeps the sides of each package from running in step, if anything does.
func (b *Benchmarks) isolations(rows []*BenchmarkRow) map[string]gotest.Limit {
	limits, wanted := map[string]gotest.Limit{}, map[*gotest.Package][]*gotest.Benchmark{}
	for _, row := range rows {
		for _, c := range row.live() {
			limits[c.Subject.Package.Row] = gotest.NoLimit
			wanted[c.Subject.Package] = append(wanted[c.Subject.Package], c.Subject)
		}
	}
	for _, row := range rows {
		if limit, pkg := b.Method.limit(row), row.Cells[0].Subject.Package.Row; limit.Pairing == subject.Alone {
			limits[pkg] = limits[pkg].Or(limit)
		}
	}
	for p := range wanted {
		limits[p.Row] = limits[p.Row].Or(gotest.Isolation(wanted[p]))
	}
	return limits
}

// rivalsOf returns the contenders that belong to the other lanes of a side's binary.
func (b *Benchmarks) rivalsOf(own side) (rivals []*gotest.Benchmark) {
	for _, row := range b.rows {
		var others []*gotest.Benchmark
		var mine *gotest.Benchmark
		for c, s := range sides(row) {
			if s == own {
				mine = c.Subject
			} else if s.pkg == own.pkg && len(row.Cells) > 1 {
				others = append(others, c.Subject)
			}
		}
		// A control has the same benchmark as another lane.
		rivals = append(rivals, slices.DeleteFunc(others, func(other *gotest.Benchmark) bool { return other == mine })...)
	}
	return rivals
}
