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

// notInStep stands for the parts of a pass whose runs are plain.
const notInStep = 0

// passes divides a round. A process has one benchtime, and a benchmark that shares the machine in so
// many parts needs that many times its own. So rows are in one pass only if they need the same.
func (b *Benchmarks) passes(r round[*gotest.Benchmark], open []*BenchmarkRow) (passes []*pass) {
	isolations := isolationsOf(open)
	byParts := func(rows []*BenchmarkRow) map[int][]*BenchmarkRow {
		groups := map[int][]*BenchmarkRow{}
		for _, row := range rows {
			parts := len(row.live())
			switch pairing := b.Method.limit(row).Or(isolations[row]).Pairing; {
			// A plain round has the contenders in one process, as go test does.
			case pairing == subject.Alone, b.AreContenders && r.isPlain:
				parts = notInStep
			case pairing == subject.Turns:
				parts = 1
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
		b.addRuns(p, parts)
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
func (b *Benchmarks) addRuns(p *pass, parts int) {
	inStep := parts != notInStep
	cells := map[side][]*BenchmarkCell{}
	for _, row := range p.rows {
		for c, s := range sides(row) {
			p.rowOf[c.Subject] = row
			if !inStep {
				s.lane = 0
			}
			// A control needs a process of its own.
			if inStep || c.repeats == nil {
				cells[s] = append(cells[s], c)
			}
		}
	}
	for s, own := range cells {
		plan := gotest.Plan{Length: b.Length, Parts: parts, InStep: inStep}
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

// isolationsOf returns, for each row, what keeps it from running in step: its own benchmarks, or any before them.
func isolationsOf(rows []*BenchmarkRow) map[*BenchmarkRow]gotest.Limit {
	limits, firsts := map[*BenchmarkRow]gotest.Limit{}, map[*gotest.Package]*gotest.Benchmark{}
	for _, row := range rows {
		limits[row] = gotest.NoLimit
		for _, c := range row.live() {
			first, isKnown := firsts[c.Subject.Package]
			if !isKnown {
				first = c.Subject.Package.FirstIsolated()
				firsts[c.Subject.Package] = first
			}
			if first != nil && first.Place <= c.Subject.Place {
				limits[row] = first.Limit
			}
		}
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
