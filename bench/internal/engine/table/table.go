// Package table turns records into summaries, ratios and verdicts.
//
// A run is a table. A row is a benchmark, and a column is a variant of it: a revision, some
// settings, or a competing implementation. In each row one cell is the base, and the others
// are set against it. All the verdicts of a table are corrected for their number together.
//
// There are two ways to lay records out. [Compare] gives each file a column, and takes the
// first for the base; [Diff.Decide] is the gate on that. [Rank] reads the columns from the
// names in one file, and takes the fastest for the base.
package table

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/perf/benchmath"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
)

// Table is rows whose verdicts belong together.
type Table struct {
	Rows   []*Row
	family []*stats.Comparison
}

// Row is the variants of one benchmark.
type Row struct {
	Package, Name string
	// Config tells it from other rows of its name, if there are any.
	Config string
	// N is the input's size and SizeLabel what the name calls that. These and Threads are
	// set only where they were taken out of the name.
	N         int
	SizeLabel string
	Threads   int
	Cells     []*Cell
	// Base is nil if nothing was measured.
	Base *Cell
	// Confirmed is as for a [records.Benchmark]. Such rows are corrected among themselves.
	Confirmed bool
}

// Cell is one variant of one benchmark.
type Cell struct {
	Column string
	// Name is that of its benchmark, if it has samples.
	Name     records.Name
	Measures []*Measure
	// Outcome is set if it was not measured to the end.
	Outcome *records.Outcome
	// ways are set if the benchmark changed, and not only in its tests.
	ways []Way[records.Benchmark]
}

// Measure is one unit of a cell.
type Measure struct {
	Row          *Row
	Column, Unit string
	records.Series
	benchmath.Summary
	// Change sets it against Base. Both are nil in the row's base, and if that lacks the unit.
	Base   *Measure
	Change *stats.Comparison
	// Ways has the measure in each way that gave a ratio, if its benchmark changed. Tests says which way this one is.
	Ways  []*Measure
	Tests Tests
	// OnlyTests is as for a [records.Changed]. No gate holds such a measure.
	OnlyTests bool
	// better is 1 if more is better, -1 if less is, and 0 if that is unknown.
	better int
	// blurred is true if its values are too coarse to show the change, and isUnproven if they are still too few.
	blurred, isUnproven bool
}

// Title returns the name with all that tells the row from others.
func (r *Row) Title() string {
	title := r.Name
	if r.Config != "" {
		title += " [" + r.Config + "]"
	}
	if r.N > 0 {
		title += fmt.Sprintf(" %s=%d", r.SizeLabel, r.N)
	}
	switch {
	case r.Threads > 1 && title == "":
		return fmt.Sprintf("%d threads", r.Threads)
	case r.Threads > 1:
		title += fmt.Sprintf(" (%d threads)", r.Threads)
	}
	return strings.TrimSpace(title)
}

// add gives the row a cell with a benchmark's samples, or with none if that is nil.
func (r *Row) add(column string, b *records.Benchmark) *Cell {
	c := r.cellOf(column, b)
	r.Cells = append(r.Cells, c)
	return c
}

func (r *Row) cellOf(column string, b *records.Benchmark) *Cell {
	c := &Cell{Column: column}
	if b == nil {
		return c
	}
	c.Name = records.Name{Package: b.Package, Benchmark: b.Name}
	for _, unit := range b.Units {
		series := b.Samples[unit]
		c.Measures = append(c.Measures, &Measure{Row: r, Column: column, Unit: unit, Series: series, Summary: stats.Summarise(series.Values)})
	}
	return c
}

// Timed returns the cells that have a time.
func (r *Row) Timed() []*Cell {
	return slices.DeleteFunc(slices.Clone(r.Cells), func(c *Cell) bool { return c.Time() == nil })
}

// Cell returns that of a column, or else an empty one.
func (r *Row) Cell(column string) *Cell {
	if i := slices.IndexFunc(r.Cells, func(c *Cell) bool { return c.Column == column }); i >= 0 {
		return r.Cells[i]
	}
	return &Cell{}
}

// In returns the cell's measure in a unit, or nil.
func (c *Cell) In(unit string) *Measure {
	if i := slices.IndexFunc(c.Measures, func(m *Measure) bool { return m.Unit == unit }); i >= 0 {
		return c.Measures[i]
	}
	return nil
}

// Time returns the measure in seconds an operation, or nil.
func (c *Cell) Time() *Measure { return c.In(records.UnitTime) }

// Median returns that of a unit, or NaN if the cell lacks it.
func (c *Cell) Median(unit string) float64 {
	if m := c.In(unit); m != nil {
		return m.Center
	}
	return math.NaN()
}

// Against compares a measure with another. The result has no verdict, since it is in no table.
func (m *Measure) Against(base *Measure) *stats.Comparison {
	if followsClock(m.Unit) {
		if _, rounds := m.roundsBeside(base); len(rounds) > 0 {
			return new(stats.CompareRounds(rounds))
		}
	}
	return new(stats.Compare(records.Pair(base.Series, m.Series)))
}

// roundsBeside returns the rounds that two measures share, and what identifies each. There are none if they are not paired.
func (m *Measure) roundsBeside(base *Measure) (keys []records.Round, rounds []stats.Round) {
	first, second, paired := records.Pair(base.Series, m.Series)
	if !paired {
		return nil, nil
	}
	keys = records.SharedRounds(base.Series, m.Series)
	for i, key := range keys {
		rounds = append(rounds, stats.Round{First: first[i], Second: second[i], IsPlain: key.IsPlain, IsApart: base.Late[key] != m.Late[key]})
	}
	return keys, rounds
}

// count adds a comparison to those that get verdicts.
func (t *Table) count(c *stats.Comparison) *stats.Comparison {
	t.family = append(t.family, c)
	return c
}

// Verdict is what a measure's change says of its variant.
type Verdict string

// The verdicts.
const (
	// Better and Worse are significant, after correcting for the number of comparisons.
	Better Verdict = "better"
	Worse  Verdict = "worse"
	// Same is neither, with the whole interval within the threshold.
	Same Verdict = "same"
	// Undecided is neither, with an interval too wide to say. It is also the verdict on a
	// change in a unit whose bad direction is not known.
	Undecided Verdict = "undecided"
)

// Gated reports whether it is known which way is worse in the measure's unit.
func (m *Measure) Gated() bool { return m.better != 0 }

// Judge returns the verdict on a measure that has a change.
func (m *Measure) Judge(t Thresholds) Verdict {
	switch changed := m.Change.Significant(); {
	case changed && m.Gated() && (m.Change.Verdict == stats.Higher) == (m.better > 0):
		return Better
	case changed && m.Gated():
		return Worse
	case !changed && m.Change.Within(t.For(m.Unit).OrDefault()):
		return Same
	}
	return Undecided
}
