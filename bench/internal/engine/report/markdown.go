package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
	"example.com/gridlab/bench/internal/sys/textio"
)

var markdownEscapes = strings.NewReplacer(`\`, `\\`, "|", `\|`, "<", "&lt;", "*", `\*`, "`", "\\`", "](", `]\(`, "~", `\~`, "&", "&amp;", "$", `\$`)

// linkStarts matches where GitHub would begin a mention, a link or an emoji. It looks for those
// after it has read any backslash, so only a space of no width breaks them.
var linkStarts = textio.Pattern(`@[^\x{200b}]|#\d|(?i:\bgh-\d)|://|:[\w+-]+:|\bwww\.`)

// markdownText keeps text from being read as markup, as a link or as a formula. An
// underscore is markup only at the edge of a word.
func markdownText(text string) string {
	text = textio.Printable(text)
	for range 2 { // matches may overlap, as when two emoji share a colon
		text = linkStarts().ReplaceAllStringFunc(text, func(start string) string { return start[:1] + "\u200b" + start[1:] })
	}
	runes := []rune(markdownEscapes.Replace(text))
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
func WriteTable(w io.Writer, lines [][]string) {
	if len(lines) < 2 {
		return
	}
	width, notes := len(lines[0]), slices.Index(lines[0], "verdict")
	if notes < 0 && slices.ContainsFunc(lines, func(row []string) bool { return len(row) < width }) {
		notes, lines = width, slices.Concat([][]string{append(slices.Clip(lines[0]), "note")}, lines[1:])
	}
	for i, row := range lines {
		cells := make([]string, len(lines[0]))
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

var notInFileName = textio.Pattern(`\W+`)

// WriteProblem writes a problem's charts and tables as Markdown. It passes each chart to
// save, which returns the path to link to.
func WriteProblem(w io.Writer, r *table.Ranking, problem *table.Problem, save func(name string, svg []byte) (string, error)) error {
	show := func(name string, svg []byte, err error) error {
		if err == nil {
			var path string
			path, err = save(notInFileName().ReplaceAllString(strings.ToLower(problem.Name+"-"+name), "-"), svg)
			fmt.Fprintf(w, "![%s %s](%s)\n", markdownText(problem.Name), markdownText(name), path)
		}
		return err
	}
	for _, c := range problem.Headline {
		if c.Base == nil {
			continue
		}
		svg, err := barChart(problem, c)
		if err := show(c.Title(), svg, err); err != nil {
			return err
		}
	}
	fmt.Fprint(w, "\n<details><summary>Every figure</summary>\n\n")
	WriteTable(w, problemGrid(r, problem).Cells)
	fmt.Fprint(w, "</details>\n\n")
	if len(problem.Growth) == 0 {
		return nil
	}
	WriteTable(w, growthGrid(problem).Cells)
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
func Versus(row *table.Row, contender string, rivals ...string) ([]string, float64) {
	ours := row.Cell(contender).Time()
	var best *table.Measure
	for _, name := range rivals {
		if m := row.Cell(name).Time(); m != nil && (best == nil || m.Center < best.Center) {
			best = m
		}
	}
	if ours == nil || best == nil {
		return nil, 0
	}
	against := best.Against(ours)
	return []string{row.Title(), contender, human.Duration(ours.Center), best.Column, human.Duration(best.Center), ratioWithInterval(against)}, against.Ratio
}
