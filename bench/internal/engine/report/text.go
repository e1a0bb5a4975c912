package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/ranking"
	"example.com/gridlab/bench/internal/sys/human"
	"example.com/gridlab/bench/internal/sys/textio"
)

// writeRankingText prints a table for each problem, and then the winners and the noise floor.
func writeRankingText(w io.Writer, r *ranking.Report) {
	line := func(text string) { fmt.Fprintln(w, textio.Printable(text)) }
	for _, problem := range r.Problems {
		line(problem.Name)
		table, alignment := problemTable(problem)
		WriteColumns(w, table, alignment)
		if len(problem.Growth) > 0 {
			line("")
			WriteColumns(w, growthTable(problem), "l")
		}
		line("")
	}
	for _, problem := range r.Problems {
		if problem.Winner == nil {
			continue
		}
		result := leaders(problem.Winner)
		if len(problem.Winner.Ties) == 0 {
			result += " wins"
		}
		line(fmt.Sprintf("%s: %s (%s)", problem.Name, result, scope(problem.Winner)))
		for _, margin := range problem.Winner.Over {
			line("  " + marginSentence(problem.Winner, margin))
		}
		for _, loss := range losses(problem.Winner) {
			line("  " + problem.Winner.Name + " loses " + loss)
		}
	}
	line("Noise floor: " + noiseFloor(r))
	for _, control := range r.Controls {
		line("  control " + controlSentence(control))
	}
	for _, warning := range slices.Concat(methodLines(r.File.Run), warnings(r)) {
		line(warning)
	}
}

// problemTable has a header row. A row without a time ends early, with its note.
func problemTable(problem *ranking.Problem) (table [][]string, alignment string) {
	table = [][]string{{"case", "contender", "median", "95%", "ratio", "95%", "verdict", "per " + itemOf(problem), "bytes/op", "allocs/op", "peak RSS"}}
	for _, c := range problem.Cases {
		title := caseTitle(c)
		for _, row := range c.Rows {
			w := cellsOf(c, row)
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
	return withoutEmptyColumns(table, "llrlrllrrrr")
}

// growthTable has a column for each case. Past maxCharts of them it would be unreadable.
func growthTable(problem *ranking.Problem) [][]string {
	growths := problem.Growth[:min(len(problem.Growth), maxCharts)]
	table := [][]string{{"k in time ∝ " + problem.Cases[0].SizeLabel + "^k"}}
	rowOf := map[string]int{}
	for column, growth := range growths {
		table[0] = append(table[0], growth.Case)
		for _, curve := range growth.Curves {
			if rowOf[curve.Contender] == 0 {
				rowOf[curve.Contender] = len(table)
				table = append(table, append([]string{curve.Contender}, slices.Repeat([]string{human.Missing}, len(growths))...))
			}
			table[rowOf[curve.Contender]][column+1] = exponent(curve)
		}
	}
	return table
}

func exponent(curve ranking.Curve) string {
	return strings.Replace(fmt.Sprintf("%.2f", curve.Exponent), "-0.00", "0.00", 1)
}
