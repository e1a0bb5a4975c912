package report

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/sys/human"
)

// Attempts are the comparisons that a user has made with one revision.
type Attempts struct {
	// Base is that revision, as it was typed.
	Base string
	all  []attempt
}

type attempt struct {
	number int
	dir    string
	// logs has the logarithm of each benchmark's ratio to the base, in the unit that it leads with.
	logs map[records.Name]float64
	// flaw says why its figures do not count, or is "".
	flaw string
}

// Add takes a comparison whose one new side is the attempt.
func (a *Attempts) Add(number int, dir string, d Diff) {
	one, own := attempt{number: number, dir: dir, logs: map[records.Name]float64{}}, d.Columns[1]
	for _, e := range d.entries() {
		for _, c := range e.changes {
			if !c.OnlyTests && e.unit != records.UnitInit && c.Change.Ratio > 0 && !math.IsInf(c.Change.Ratio, 0) {
				one.logs[e.Base.Name] = math.Log(c.Change.Ratio)
			}
		}
	}
	switch {
	case len(own.Run.Failures()) > 0:
		one.flaw = "a benchmark failed"
	case slices.ContainsFunc(own.Run.Warnings, func(w records.Warning) bool { return w.Kind == records.WorkSkipped }):
		one.flaw = "it skips work"
	case !own.Run.Complete || len(d.Uncompared) > 0:
		one.flaw = "not all was compared"
	}
	a.all = append(a.all, one)
}

// Lines set the latest attempt against the one before it, if there is one, and list the last few with the best.
func (a *Attempts) Lines(sincePrevious *Diff) (lines []string) {
	const shown = 8
	if sincePrevious != nil {
		table, headline := sincePrevious.Interim()
		title := fmt.Sprintf("attempt %d against attempt %d", a.all[len(a.all)-1].number, a.all[len(a.all)-2].number)
		lines = slices.Concat([]string{"", title}, table, []string{headline})
	}
	means, best := a.means(), -1
	for i, one := range a.all {
		if one.flaw == "" && (best < 0 || means[i] < means[best]) {
			best = i
		}
	}
	cells := [][]string{{"attempt", "against " + a.Base, "", "folder"}}
	for i, one := range a.all {
		mark := one.flaw
		if i == best {
			mark = "◀ best"
		}
		if i == best || i >= len(a.all)-shown {
			cells = append(cells, []string{fmt.Sprint(one.number), human.Change(means[i]), mark, one.dir})
		}
	}
	return slices.Concat(lines, []string{""}, linesOfGrid(grid{cells, "rrll"}))
}

// means returns the geometric mean of each, over all the benchmarks that any has. One that it lacks did not change.
func (a *Attempts) means() (means []float64) {
	benchmarks := map[records.Name]float64{}
	for _, one := range a.all {
		maps.Copy(benchmarks, one.logs)
	}
	for _, one := range a.all {
		sum := 0.0
		for _, log := range one.logs {
			sum += log
		}
		means = append(means, math.Exp(sum/float64(max(len(benchmarks), 1))))
	}
	return means
}
