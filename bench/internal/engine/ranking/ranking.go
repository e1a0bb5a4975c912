// Package ranking sets competing implementations against each other.
//
// The benchmarks of one function form a problem. Its contenders are the
// implementations, and its cases are the inputs that they share. A [Scheme] says how to
// read those from a benchmark's name. The result is what every form of report shows:
// medians, ratios with verdicts, winners, growth and the noise floor.
package ranking

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"golang.org/x/perf/benchmath"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/stats"
)

// Report is the ranking of one file.
type Report struct {
	File     *results.File
	Scheme   Scheme
	Problems []*Problem
	Controls []Control
	family   []*stats.Comparison
}

// Problem is the benchmarks of one function in one package.
type Problem struct {
	Package, Name string
	Cases         []*Case
	Contenders    []string
	Winner        *Winner // nil if no two contenders share a case, or if TooFew is set
	// TooFew is true if the best two have too few samples to be told apart.
	TooFew bool
	Growth []Growth
	// Headline is the cases that decide the winner.
	Headline []*Case
}

// Case is the contenders on one input.
type Case struct {
	Name      string
	N         int    // 0 if the name has no size
	SizeLabel string // what the name calls its size
	Threads   int
	Rows      []*Row
	Fastest   *Row // nil if nothing was timed
}

// Row is one contender on one case.
type Row struct {
	Contender string
	Times     []float64 // in seconds; empty if it was not timed
	Time      benchmath.Summary
	// Ratio compares it with the case's fastest, and is nil for that one.
	Ratio *stats.Comparison
	// These are medians, or NaN where the file has none.
	PerItem, Bytes, Allocs, Peak float64
	Item                         string
	Outcome                      *results.Outcome
}

// Control is a benchmark compared with itself.
type Control struct {
	Benchmark string
	stats.Comparison
}

// New ranks the benchmarks of a file. It fails only if the scheme cannot be parsed.
func New(file *results.File, scheme Scheme) (*Report, error) {
	if slices.Contains(file.Varying, scheme.Col) {
		scheme.Contender = scheme.Col
	}
	r := &Report{File: file, Scheme: scheme}
	index, err := newIndex(r)
	if err != nil {
		return nil, err
	}
	for _, b := range file.Benchmarks {
		if len(b.Samples[results.UnitTime]) > 0 {
			index.row(b).fill(b, scheme.Items)
		}
	}
	for _, outcome := range file.Run.Outcomes {
		row := index.rowOfOutcome(outcome)
		row.Outcome = &outcome
		if outcome.Status == results.Wrong {
			row.Times = nil
		}
	}
	for _, c := range file.Run.Controls {
		if c != nil && len(c.First) > 0 && len(c.Second) > 0 {
			r.Controls = append(r.Controls, Control{c.Benchmark, stats.Compare(c.First, c.Second, true)})
		}
	}
	r.distinguishNames()
	for _, problem := range r.Problems {
		for _, c := range problem.Cases {
			r.rank(c)
		}
		problem.Headline = headline(problem.Cases, scheme.UsualSize)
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
func (r *Report) distinguishNames() {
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

// Idea returns a contender's idea in a line, or "" if that is not known.
func (r *Report) Idea(contender string) string {
	return cmp.Or(r.File.Run.Ideas[contender], r.Scheme.Ideas[contender])
}

func (row *Row) fill(b *results.Benchmark, items []string) {
	median := func(unit string) float64 {
		if len(b.Samples[unit]) == 0 {
			return math.NaN()
		}
		return stats.Summarise(b.Samples[unit]).Center
	}
	row.Times = b.Samples[results.UnitTime]
	row.Time = stats.Summarise(row.Times)
	row.Bytes, row.Allocs, row.Peak, row.PerItem = median(results.UnitBytes), median(results.UnitAllocs), median(results.UnitPeak), math.NaN()
	for _, item := range items {
		if perItem := median("sec/" + item); !math.IsNaN(perItem) {
			row.PerItem, row.Item = perItem, item
		}
	}
}

// Timed returns the rows that have a time.
func (c *Case) Timed() []*Row {
	return slices.DeleteFunc(slices.Clone(c.Rows), func(row *Row) bool { return len(row.Times) == 0 })
}

// Row returns a contender's row if it has a time, and otherwise nil.
func (c *Case) Row(contender string) *Row {
	for _, row := range c.Rows {
		if row.Contender == contender && len(row.Times) > 0 {
			return row
		}
	}
	return nil
}

// maxAllPairs keeps the work linear for a file with thousands of contenders.
const maxAllPairs = 32

// rank compares each row with the fastest. The fastest was picked by these same
// samples, so every pair counts among the comparisons that are corrected for.
func (r *Report) rank(c *Case) {
	rows := c.Timed()
	if len(rows) == 0 {
		return
	}
	slices.SortStableFunc(rows, func(a, b *Row) int { return cmp.Compare(a.Time.Center, b.Time.Center) })
	// Paired ratios can disagree with the medians in a close race, and know better.
	for i := 1; i < min(len(rows), maxAllPairs); i++ {
		if stats.Compare(rows[0].Times, rows[i].Times, r.File.Paired()).Ratio < 1 {
			rows[0], rows[i] = rows[i], rows[0]
		}
	}
	c.Fastest = rows[0]
	for i, faster := range rows {
		if i > 0 && len(rows) > maxAllPairs {
			break
		}
		for _, slower := range rows[i+1:] {
			if comparison := r.compare(faster.Times, slower.Times); i == 0 {
				slower.Ratio = comparison
			}
		}
	}
}

func (r *Report) compare(first, second []float64) *stats.Comparison {
	comparison := stats.Compare(first, second, r.File.Paired())
	r.family = append(r.family, &comparison)
	return &comparison
}

// OtherUnits returns the units of the file that the ranking leaves out.
func (r *Report) OtherUnits() []string {
	other := map[string]bool{}
	for _, b := range r.File.Benchmarks {
		for _, unit := range b.Units {
			other[unit] = true
		}
	}
	for _, unit := range []string{results.UnitTime, results.UnitBytes, results.UnitAllocs, results.UnitPeak} {
		delete(other, unit)
	}
	for _, item := range r.Scheme.Items {
		delete(other, "sec/"+item)
	}
	return slices.Sorted(maps.Keys(other))
}

// NoiseFloor returns how far from 1 the controls' intervals reach, as a fraction.
// It is +Inf with too few samples, and NaN without a control.
func (r *Report) NoiseFloor() float64 {
	floor := math.NaN()
	for i, c := range r.Controls {
		if reach := max(c.High, 1/c.Low) - 1; i == 0 || reach > floor {
			floor = reach
		}
	}
	return floor
}
