package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"example.com/gridlab/bench/internal/engine/ranking"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/sys/human"
	"example.com/gridlab/bench/internal/sys/textio"
)

var markdownEscapes = strings.NewReplacer(`\`, `\\`, "|", `\|`, "<", "&lt;", "*", `\*`, "`", "\\`", "](", `]\(`, "~", `\~`, "&", "&amp;", "@", "@\u200b", "$", `\$`)

// markdownText keeps text from being read as markup, as a mention or as a formula. An
// underscore is markup only at the edge of a word.
func markdownText(text string) string {
	runes := []rune(markdownEscapes.Replace(textio.Printable(text)))
	inWord := func(i int) bool {
		return 0 <= i && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var out strings.Builder
	for i, r := range runes {
		if r == '_' && (!inWord(i-1) || !inWord(i+1)) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// WriteTable writes a Markdown table whose first row is the header. The last cell of a
// short row is a note, and goes in the column of verdicts, or else one of its own.
func WriteTable(w io.Writer, table [][]string) {
	if len(table) < 2 {
		return
	}
	width, notes := len(table[0]), slices.Index(table[0], "verdict")
	if notes < 0 && slices.ContainsFunc(table, func(row []string) bool { return len(row) < width }) {
		notes, table = width, slices.Concat([][]string{append(slices.Clip(table[0]), "note")}, table[1:])
	}
	for i, row := range table {
		cells := make([]string, len(table[0]))
		if last := len(row) - 1; len(row) < width {
			cells[notes], row = row[last], row[:last]
		}
		copy(cells, row)
		for _, cell := range cells {
			fmt.Fprintf(w, "| %s ", markdownText(cell))
		}
		fmt.Fprintln(w, "|")
		if i == 0 {
			fmt.Fprintln(w, strings.Repeat("|---", len(cells))+"|")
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
			table = append(table, []string{problem.Name, leaders(winner), strings.Join(margins, "; "), scope(winner), strings.Join(losses(winner), "; ")})
		}
	}
	table, _ = withoutEmptyColumns(table, "")
	WriteTable(w, table)
	for _, warning := range warnings(r) {
		fmt.Fprintf(w, "**%s**\n\n", markdownText(warning))
	}
	for _, fact := range slices.Concat(provenance(r.File), methods(r.File.Run), [][2]string{{"Noise floor", noiseFloor(r)}}) {
		fmt.Fprintf(w, "- %s: %s\n", fact[0], markdownText(fact[1]))
	}
	fmt.Fprintln(w)
}

func writeRankingMarkdown(w io.Writer, r *ranking.Report) {
	WriteWinners(w, r)
	for _, problem := range r.Problems {
		fmt.Fprintf(w, "### %s\n\n", markdownText(problem.Name))
		table, _ := problemTable(problem)
		WriteTable(w, table)
	}
}

var notInFileName = textio.Pattern(`\W+`)

// WriteProblem writes a problem's charts and tables as Markdown. It passes each chart to
// save, which returns the path to link to.
func WriteProblem(w io.Writer, problem *ranking.Problem, save func(name string, svg []byte) (string, error)) error {
	show := func(name string, svg []byte, err error) error {
		if err == nil {
			var path string
			path, err = save(notInFileName().ReplaceAllString(strings.ToLower(problem.Name+"-"+name), "-"), svg)
			fmt.Fprintf(w, "![%s %s](%s)\n", markdownText(problem.Name), markdownText(name), path)
		}
		return err
	}
	for _, c := range problem.Headline {
		if c.Fastest == nil {
			continue
		}
		svg, err := barChart(problem, c)
		if err := show(caseTitle(c), svg, err); err != nil {
			return err
		}
	}
	fmt.Fprint(w, "\n<details><summary>Every figure</summary>\n\n")
	table, _ := problemTable(problem)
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
