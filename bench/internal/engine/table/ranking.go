package table

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
)

// Ranking is a table of one file, whose columns are competing implementations: the contenders.
// Its rows are the inputs that they share: the cases. A [Scheme] reads both from the names.
type Ranking struct {
	Table
	File     *records.File
	Scheme   Scheme
	Problems []*Problem
	Controls []Control
}

// Problem is the rows of one benchmark function in one package.
type Problem struct {
	Package, Name string
	Cases         []*Row
	Contenders    []string
	Winner        *Winner // nil if no two contenders share a case, or if TooFew is set
	// TooFew is true if the best two have too few samples to be told apart.
	TooFew bool
	Growth []Growth
	// Headline is the cases that decide the winner.
	Headline []*Row
}

// Control is a benchmark compared with itself.
type Control struct {
	Benchmark string
	stats.Comparison
}

// Rank ranks the benchmarks of a file. It fails only if the scheme cannot be parsed.
func Rank(file *records.File, scheme Scheme) (*Ranking, error) {
	if slices.Contains(file.Varying, scheme.Col) {
		scheme.Contender = scheme.Col
	}
	r := &Ranking{File: file, Scheme: scheme}
	index, err := newIndex(r)
	if err != nil {
		return nil, err
	}
	for _, b := range file.Benchmarks {
		if len(b.Samples[records.UnitTime].Values) > 0 {
			index.add(b)
		}
	}
	for _, outcome := range file.Run.Outcomes {
		cell := index.cellOf(outcome)
		if cell.Outcome = &outcome; outcome.Status == records.Wrong {
			cell.Measures = nil
		}
	}
	for _, c := range file.Run.Controls {
		if c != nil && len(c.First) > 0 && len(c.Second) > 0 {
			r.Controls = append(r.Controls, Control{c.Benchmark, stats.Compare(c.First, c.Second, true)})
		}
	}
	r.distinguishNames()
	for _, row := range r.Rows {
		r.rank(row)
	}
	for _, problem := range r.Problems {
		if problem.Headline = problem.Cases; r.knows(problem) {
			problem.Headline = headline(problem.Cases, scheme.UsualSize)
		}
		r.findWinner(problem)
		if !problem.TooFew {
			problem.fitGrowth()
		}
	}
	stats.Decide(r.family)
	for _, problem := range r.Problems {
		problem.findTiesAndLosses()
	}
	return r, nil
}

// distinguishNames adds the package to a name that another package has too.
func (r *Ranking) distinguishNames() {
	uses := map[string]int{}
	for _, problem := range r.Problems {
		uses[problem.Name]++
	}
	for _, problem := range r.Problems {
		if uses[problem.Name] > 1 {
			problem.Name += " (" + problem.Package + ")"
		}
	}
}

// Idea returns that of a problem's contender in a line, or "" if it is not known.
func (r *Ranking) Idea(problem *Problem, contender string) string {
	if !r.knows(problem) {
		return r.File.Run.Ideas[contender]
	}
	return cmp.Or(r.File.Run.Ideas[contender], r.Scheme.Ideas[contender])
}

func (r *Ranking) knows(problem *Problem) bool {
	return slices.Contains(r.Scheme.Packages, problem.Package)
}

// Item returns what a problem's times are also spread over, as byte is in ns/byte.
func (r *Ranking) Item(problem *Problem) string {
	for _, item := range r.Scheme.Items {
		if slices.ContainsFunc(problem.Cases, func(c *Row) bool { return c.Base != nil && c.Base.In("sec/"+item) != nil }) {
			return item
		}
	}
	return "item"
}

// maxAllPairs keeps the work linear for a file with thousands of contenders.
const maxAllPairs = 32

// rank compares each cell with the fastest. The fastest was picked by these same
// samples, so every pair counts among the comparisons that are corrected for.
func (r *Ranking) rank(row *Row) {
	cells := row.Timed()
	if len(cells) == 0 {
		return
	}
	slices.SortStableFunc(cells, func(a, b *Cell) int { return cmp.Compare(a.Time().Center, b.Time().Center) })
	// Paired ratios can disagree with the medians in a close race, and know better.
	for i := 1; i < min(len(cells), maxAllPairs); i++ {
		if cells[i].Time().Against(cells[0].Time()).Ratio < 1 {
			cells[0], cells[i] = cells[i], cells[0]
		}
	}
	row.Base = cells[0]
	for i, faster := range cells {
		if i > 0 && len(cells) > maxAllPairs {
			break
		}
		for _, slower := range cells[i+1:] {
			if change := r.count(slower.Time().Against(faster.Time())); i == 0 {
				slower.Time().Base, slower.Time().Change = faster.Time(), change
			}
		}
	}
}

// OtherUnits returns the units of the file that the ranking leaves out.
func (r *Ranking) OtherUnits() []string {
	other := map[string]bool{}
	for _, b := range r.File.Benchmarks {
		for _, unit := range b.Units {
			other[unit] = true
		}
	}
	for _, unit := range []string{records.UnitTime, records.UnitRate, records.UnitBytes, records.UnitAllocs, records.UnitPeak} {
		delete(other, unit)
	}
	for _, item := range r.Scheme.Items {
		delete(other, "sec/"+item)
	}
	return slices.Sorted(maps.Keys(other))
}

// NoiseFloor returns how far from 1 the controls' intervals reach, as a fraction.
// It is +Inf with too few samples, and NaN without a control.
func (r *Ranking) NoiseFloor() float64 {
	floor := math.NaN()
	for i, c := range r.Controls {
		if reach := max(c.High, 1/c.Low) - 1; i == 0 || reach > floor {
			floor = reach
		}
	}
	return floor
}
