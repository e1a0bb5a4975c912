package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/perf/benchmath"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// standing is a contender's place on one case, in words.
type standing struct {
	Contender, Median, Spread, Ratio, Interval, Verdict string
	// Note is why it has no time, or fewer samples than the others.
	Note string
}

func standingOf(row *table.Row, cell *table.Cell) standing {
	s, time := standing{Contender: cell.Column}, cell.Time()
	if cell.Outcome != nil {
		s.Note = fmt.Sprintf("%s: %s", cell.Outcome.Status, cell.Outcome.Reason)
	}
	if time == nil {
		return s
	}
	s.Median, s.Spread = human.Duration(time.Center), spread(time.Summary)
	if time.Change != nil {
		s.Ratio, s.Interval, s.Verdict = ratio(time.Change), interval(time.Change), verdictOfRival(time.Change)
	} else if len(row.Cells) > 1 {
		s.Ratio, s.Verdict = "1.00×", verdictOfFastest(row)
	}
	return s
}

// Leads reports whether no rival beat it.
func (s standing) Leads() bool { return s.Verdict == "fastest" || s.Verdict == tie }

const (
	tooFew = "too few samples to decide"
	tie    = "tie"
)

// verdictOfRival says how a contender stands to the fastest. A difference that is not
// significant is a tie, unless its interval seems to say otherwise.
func verdictOfRival(c *stats.Comparison) string {
	switch {
	case c.Verdict == stats.TooFew:
		return tooFew
	case c.Verdict == stats.Higher:
		return "slower"
	case c.Verdict == stats.Lower:
		return "faster"
	case c.IncludesOne() || c.Within(stats.DefaultThreshold):
		return tie
	}
	return "undecided"
}

// verdictOfFastest calls a contender the fastest only if it beat all the others.
func verdictOfFastest(row *table.Row) string {
	verdict := "fastest"
	for _, cell := range row.Timed() {
		if change := cell.Time().Change; change != nil && change.Verdict != stats.Higher && verdict != tie {
			verdict = verdictOfRival(change)
		}
	}
	return verdict
}

// problemGrid has a line for each contender on each case. One without a time ends early, with its note.
func problemGrid(r *table.Ranking, problem *table.Problem) grid {
	item := r.Item(problem)
	cells := [][]string{{"case", "contender", "median", "95%", "ratio", "95%", "verdict", "rate", "per " + item, "bytes/op", "allocs/op", "peak RSS"}}
	for _, row := range problem.Cases {
		title := row.Title()
		for _, c := range row.Cells {
			s := standingOf(row, c)
			if s.Median != "" {
				cells = append(cells, []string{
					title, s.Contender, s.Median, s.Spread, s.Ratio, s.Interval, s.Verdict, rate(c.Median(records.UnitRate)), human.Duration(c.Median("sec/" + item)),
					human.Size(c.Median(records.UnitBytes)), count(c.Median(records.UnitAllocs)), human.Size(c.Median(records.UnitPeak)),
				})
				title = ""
			}
			if s.Note != "" {
				cells = append(cells, []string{title, s.Contender, s.Note})
			}
			title = ""
		}
	}
	return withoutEmptyColumns(grid{cells, "llrlrlvrrrrr"})
}

// rate is in decimal units, as go test's MB/s is.
func rate(bytesPerSecond float64) string {
	if math.IsNaN(bytesPerSecond) {
		return human.Missing
	}
	value, prefix := humanize.ComputeSI(bytesPerSecond)
	return human.Figure(value) + " " + prefix + "B/s"
}

func count(v float64) string {
	if math.IsNaN(v) {
		return human.Missing
	}
	return humanize.Commaf(math.Round(10*v) / 10)
}

func spread(s benchmath.Summary) string {
	// A median needs six samples for an interval.
	if math.IsInf(s.Hi-s.Lo, 0) {
		return ""
	}
	return "±" + s.PctRangeString()
}

// growthGrid has a column for each case. Past maxCharts of them it would be unreadable.
func growthGrid(problem *table.Problem) grid {
	growths := problem.Growth[:min(len(problem.Growth), maxCharts)]
	cells := [][]string{{"k in time ∝ " + problem.Cases[0].SizeLabel + "^k"}}
	rowOf := map[string]int{}
	for column, growth := range growths {
		cells[0] = append(cells[0], growth.Case)
		for _, curve := range growth.Curves {
			if rowOf[curve.Contender] == 0 {
				rowOf[curve.Contender] = len(cells)
				cells = append(cells, append([]string{curve.Contender}, slices.Repeat([]string{human.Missing}, len(growths))...))
			}
			cells[rowOf[curve.Contender]][column+1] = exponent(curve)
		}
	}
	return grid{cells, "l"}
}

func exponent(curve table.Curve) string {
	return strings.Replace(fmt.Sprintf("%.2f", curve.Exponent), "-0.00", "0.00", 1)
}
