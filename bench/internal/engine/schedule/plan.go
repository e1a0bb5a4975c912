package schedule

import (
	"maps"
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

// passes divides a round. A process has one benchtime, and a benchmark that shares the machine with
// others needs that many times its own. So rows are in one pass only if they need the same.
func (b *Benchmarks) passes(r round[*gotest.Benchmark], open []*BenchmarkRow) (passes []*pass) {
	isolations := b.isolations(withEarlier(r.rows, open))
	// A plain round has the contenders in one process, as go test does.
	isInStep := func(c *BenchmarkCell) bool {
		return isolations[c.Subject.Package.Row].Pairing != subject.Alone && (!b.AreContenders || !r.isPlain)
	}
	byParts := func(rows []*BenchmarkRow) map[int][]*BenchmarkRow {
		groups := map[int][]*BenchmarkRow{}
		for _, row := range rows {
			cells, parts := row.live(), 1
			if b.Method.limit(row).Pairing >= subject.Slices && !slices.ContainsFunc(cells, func(c *BenchmarkCell) bool { return !isInStep(c) }) {
				parts = len(cells)
			}
			groups[parts] = append(groups[parts], row)
		}
		return groups
	}
	due, all := byParts(r.rows), byParts(open)
	for _, parts := range slices.Sorted(maps.Keys(due)) {
		p := newPass(due[parts], b.Method, isolations)
		if b.Rounds == 0 {
			p.rows = withEarlier(p.rows, all[parts])
		}
		b.addRuns(p, parts, isInStep)
		passes = append(passes, p)
	}
	return passes
}

// withEarlier adds to some rows those that run before them anyway, whose samples cost nothing more.
func withEarlier(due, all []*BenchmarkRow) []*BenchmarkRow {
	last := map[*gotest.Package]int{}
	for _, row := range due {
		for _, c := range row.live() {
			last[c.Subject.Package] = max(last[c.Subject.Package], c.Subject.Place)
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(row *BenchmarkRow) bool {
		return slices.ContainsFunc(row.live(), func(c *BenchmarkCell) bool {
			place, runs := last[c.Subject.Package]
			return !runs || c.Subject.Place > place
		})
	})
}

// addRuns gives each side of a pass its run.
func (b *Benchmarks) addRuns(p *pass, parts int, isInStep func(*BenchmarkCell) bool) {
	cells := map[side][]*BenchmarkCell{}
	for _, row := range p.rows {
		for c, s := range sides(row) {
			p.rowOf[c.Subject] = row
			if !isInStep(c) {
				s.lane = 0
			}
			// A control needs a process of its own.
			if isInStep(c) || c.repeats == nil {
				cells[s] = append(cells[s], c)
			}
		}
	}
	for s, own := range cells {
		plan := gotest.Plan{Length: b.Length, Parts: parts, InStep: isInStep(own[0])}
		for _, c := range own {
			plan.Wanted = append(plan.Wanted, c.Subject)
		}
		if plan.InStep && b.AreContenders {
			plan.Without = b.rivalsOf(s)
		}
		run := gotest.NewRun(plan)
		for _, c := range own {
			p.runs[c] = run
		}
	}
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
func (b *Benchmarks) rivalsOf(own side) map[*gotest.Benchmark]bool {
	rivals := map[*gotest.Benchmark]bool{}
	for _, row := range b.rows {
		var mine *gotest.Benchmark
		for c, s := range sides(row) {
			rivals[c.Subject] = len(row.Cells) > 1
			if s == own {
				mine = c.Subject
			}
		}
		// A control has the same benchmark as another lane.
		delete(rivals, mine)
	}
	return rivals
}
