package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/analysis"
	"example.com/gridlab/bench/internal/stats"
	"example.com/gridlab/bench/internal/textio"
)

var markdownEscapes = strings.NewReplacer(`\`, `\\`, "|", `\|`, "<", "&lt;", "*", `\*`, "`", "\\`", "](", `]\(`)

func markdownText(text string) string { return markdownEscapes.Replace(textio.Printable(text)) }

// WriteTable writes a Markdown table whose first row is the header.
func WriteTable(w io.Writer, table [][]string) {
	for i, row := range table {
		for _, cell := range row {
			fmt.Fprintf(w, "| %s ", markdownText(cell))
		}
		if fmt.Fprintln(w, "|"); i == 0 {
			fmt.Fprintln(w, strings.Repeat("|---", len(row))+"|")
		}
	}
	fmt.Fprintln(w)
}

// WriteWinners writes the winner of each core, and the noise floor, as Markdown.
func WriteWinners(w io.Writer, r *analysis.Report) {
	table := [][]string{{"core", "winner", "by how much", "over", "it loses"}}
	for _, core := range r.Cores {
		if winner := core.Winner; winner != nil {
			var margins []string
			for _, margin := range winner.Over {
				margins = append(margins, marginSentence(winner, margin))
			}
			table = append(table, []string{core.Name, winner.Name, strings.Join(margins, "; "), scope(winner), strings.Join(losses(winner), "; ")})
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

// WriteCore writes a core's charts and tables as Markdown. It passes each chart to
// save, which returns the path to link to.
func WriteCore(w io.Writer, core *analysis.Core, save func(name string, svg []byte) (string, error)) error {
	show := func(name string, svg []byte, err error) error {
		if err == nil {
			var path string
			path, err = save(strings.ToLower(core.Name+"-"+name), svg)
			fmt.Fprintf(w, "![%s %s](%s)\n", markdownText(core.Name), markdownText(name), path)
		}
		return err
	}
	for _, c := range core.HeadlineCases() {
		if c.Fastest == nil {
			continue
		}
		svg, err := barChart(core, c)
		if err := show(c.Name, svg, err); err != nil {
			return err
		}
	}
	fmt.Fprint(w, "\n<details><summary>Every figure</summary>\n\n")
	table := coreTable(core)
	for i, row := range table {
		if len(row) < len(table[0]) {
			// A note goes in the verdict's column, which is the one for words.
			table[i] = slices.Concat(row[:2], make([]string, 4), row[2:], make([]string, 4))
		}
	}
	WriteTable(w, table)
	fmt.Fprint(w, "</details>\n\n")
	if len(core.Growth) == 0 {
		return nil
	}
	WriteTable(w, growthTable(core))
	for _, growth := range core.Growth {
		svg, err := growthChart(core, growth)
		if err := show(growth.Case+"-growth", svg, err); err != nil {
			return err
		}
	}
	fmt.Fprintln(w)
	return nil
}

// Versus sets a contender against the fastest of some rivals on one case. It returns
// a table's row and the ratio, or nil if they were not measured.
func Versus(r *analysis.Report, c *analysis.Case, contender string, rivals ...string) ([]string, float64) {
	ours := c.Row(contender)
	var best *analysis.Row
	for _, name := range rivals {
		if row := c.Row(name); row != nil && (best == nil || row.Time.Center < best.Time.Center) {
			best = row
		}
	}
	if ours == nil || best == nil {
		return nil, 0
	}
	against := stats.Compare(ours.Times, best.Times, r.Paired)
	return []string{caseTitle(c), contender, Duration(ours.Time.Center), best.Contender, Duration(best.Time.Center), ratioWithInterval(&against)}, against.Ratio
}
