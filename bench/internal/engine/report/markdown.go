package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/ranking"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/sys/human"
	"example.com/gridlab/bench/internal/sys/textio"
)

var markdownEscapes = strings.NewReplacer(`\`, `\\`, "|", `\|`, "<", "&lt;", "*", `\*`, "`", "\\`", "](", `]\(`)

func markdownText(text string) string { return markdownEscapes.Replace(textio.Printable(text)) }

// WriteTable writes a Markdown table whose first row is the header.
func WriteTable(w io.Writer, table [][]string) {
	for i, row := range table {
		for _, cell := range row {
			fmt.Fprintf(w, "| %s ", markdownText(cell))
		}
		fmt.Fprintln(w, "|")
		if i == 0 {
			fmt.Fprintln(w, strings.Repeat("|---", len(row))+"|")
		}
	}
	fmt.Fprintln(w)
}

// WriteWinners writes the winner of each problem, and the noise floor, as Markdown.
func WriteWinners(w io.Writer, r *ranking.Report) {
	table := [][]string{{"problem", "winner", "by how much", "over", "it loses"}}
	for _, problem := range r.Problems {
		if winner := problem.Winner; winner != nil {
			var margins []string
			for _, margin := range winner.Over {
				margins = append(margins, marginSentence(winner, margin))
			}
			table = append(table, []string{problem.Name, winner.Name, strings.Join(margins, "; "), scope(winner), strings.Join(losses(winner), "; ")})
		}
	}
	WriteTable(w, table)
	for _, warning := range warnings(r) {
		fmt.Fprintf(w, "**%s**\n\n", markdownText(warning))
	}
	for _, fact := range append(provenance(r), [2]string{"Noise floor", noiseFloor(r)}) {
		fmt.Fprintf(w, "- %s: %s\n", fact[0], markdownText(fact[1]))
	}
	fmt.Fprintln(w)
}

// WriteProblem writes a problem's charts and tables as Markdown. It passes each chart to
// save, which returns the path to link to.
func WriteProblem(w io.Writer, problem *ranking.Problem, save func(name string, svg []byte) (string, error)) error {
	show := func(name string, svg []byte, err error) error {
		if err == nil {
			var path string
			path, err = save(strings.ToLower(problem.Name+"-"+name), svg)
			fmt.Fprintf(w, "![%s %s](%s)\n", markdownText(problem.Name), markdownText(name), path)
		}
		return err
	}
	for _, c := range problem.Headline {
		if c.Fastest == nil {
			continue
		}
		svg, err := barChart(problem, c)
		if err := show(c.Name, svg, err); err != nil {
			return err
		}
	}
	fmt.Fprint(w, "\n<details><summary>Every figure</summary>\n\n")
	table := problemTable(problem)
	for i, row := range table {
		if len(row) < len(table[0]) {
			// A note goes in the verdict's column, which is the one for words.
			table[i] = slices.Concat(row[:2], make([]string, 4), row[2:], make([]string, 4))
		}
	}
	WriteTable(w, table)
	fmt.Fprint(w, "</details>\n\n")
	if len(problem.Growth) == 0 {
		return nil
	}
	WriteTable(w, growthTable(problem))
	for _, growth := range problem.Growth {
		svg, err := growthChart(problem, growth)
		if err := show(growth.Case+"-growth", svg, err); err != nil {
			return err
		}
	}
	fmt.Fprintln(w)
	return nil
}

// Versus sets a contender against the fastest of some rivals on one case. It returns
// a table's row and the ratio, or nil if they were not measured.
func Versus(r *ranking.Report, c *ranking.Case, contender string, rivals ...string) ([]string, float64) {
	ours := c.Row(contender)
	var best *ranking.Row
	for _, name := range rivals {
		if row := c.Row(name); row != nil && (best == nil || row.Time.Center < best.Time.Center) {
			best = row
		}
	}
	if ours == nil || best == nil {
		return nil, 0
	}
	against := stats.Compare(ours.Times, best.Times, r.File.Paired())
	return []string{caseTitle(c), contender, human.Duration(ours.Time.Center), best.Contender, human.Duration(best.Time.Center), ratioWithInterval(&against)}, against.Ratio
}
