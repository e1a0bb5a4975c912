package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/gridlab/bench/internal/analysis"
	"example.com/gridlab/bench/internal/textio"
)

// WriteText prints a table for each core, and then the winners and the noise floor.
func WriteText(w io.Writer, r *analysis.Report) {
	line := func(text string) { fmt.Fprintln(w, textio.Printable(text)) }
	for _, core := range r.Cores {
		line(core.Name)
		writeColumns(w, coreTable(core), coreAlignment)
		if len(core.Growth) > 0 {
			line("")
			writeColumns(w, growthTable(core), "l")
		}
		line("")
	}
	for _, core := range r.Cores {
		if core.Winner == nil {
			continue
		}
		line(fmt.Sprintf("%s: %s wins (%s)", core.Name, core.Winner.Name, scope(core.Winner)))
		for _, margin := range core.Winner.Over {
			line("  " + marginSentence(core.Winner, margin))
		}
		for _, loss := range losses(core.Winner) {
			line("  it loses " + loss)
		}
	}
	line("Noise floor: " + noiseFloor(r))
	for _, control := range r.Controls {
		line("  control " + controlSentence(control))
	}
	for _, warning := range warnings(r) {
		line(warning)
	}
}

const coreAlignment = "llrlrllrrrr"

// coreTable has a header row. A row without a time ends early, with its note.
func coreTable(core *analysis.Core) [][]string {
	table := [][]string{{"case", "contender", "median", "95%", "ratio", "95%", "verdict", "per " + itemOf(core), "bytes/op", "allocs/op", "peak RSS"}}
	for _, c := range core.Cases {
		title := caseTitle(c)
		for _, row := range c.Rows {
			w := cellsOf(row)
			if w.Median != "" {
				table = append(table, []string{title, w.Contender, w.Median, w.Spread, w.Ratio, w.Interval, w.Verdict, w.PerItem, w.Bytes, w.Allocs, w.Peak})
				title = ""
			}
			if w.Note != "" {
				table = append(table, []string{title, w.Contender, w.Note})
			}
			title = ""
		}
	}
	return table
}

// growthTable has a column for each case. Past maxCharts of them it would be unreadable.
func growthTable(core *analysis.Core) [][]string {
	growths := core.Growth[:min(len(core.Growth), maxCharts)]
	table := [][]string{{"k in time ∝ n^k"}}
	rowOf := map[string]int{}
	for column, growth := range growths {
		table[0] = append(table[0], growth.Case)
		for _, curve := range growth.Curves {
			if rowOf[curve.Contender] == 0 {
				rowOf[curve.Contender] = len(table)
				table = append(table, append([]string{curve.Contender}, slices.Repeat([]string{missing}, len(growths))...))
			}
			table[rowOf[curve.Contender]][column+1] = exponent(curve)
		}
	}
	return table
}

func exponent(curve analysis.Curve) string {
	return strings.Replace(fmt.Sprintf("%.2f", curve.Exponent), "-0.00", "0.00", 1)
}

// writeColumns aligns each column left or right as its letter says, and right if it
// has none. The last cell of a short row runs on, which text/tabwriter cannot do.
func writeColumns(w io.Writer, table [][]string, alignment string) {
	widths := make([]int, len(table[0]))
	runsOn := func(row []string, i int) bool { return i == len(row)-1 && len(row) < len(widths) }
	for _, row := range table {
		for i, cell := range row {
			if !runsOn(row, i) {
				widths[i] = max(widths[i], utf8.RuneCountInString(cell))
			}
		}
	}
	for _, row := range table {
		var line strings.Builder
		for i, cell := range row {
			width := widths[i]
			if runsOn(row, i) || i < len(alignment) && alignment[i] == 'l' {
				width = -width
			}
			fmt.Fprintf(&line, "  %*s", width, cell)
		}
		fmt.Fprintln(w, textio.Printable(strings.TrimRight(line.String(), " ")))
	}
}
