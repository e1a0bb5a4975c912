package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/gridlab/bench/internal/sys/human"
	"example.com/gridlab/bench/internal/sys/textio"
)

// WriteColumns aligns each column left or right as its letter says, and right if it
// has none. The last cell of a short row runs on, which text/tabwriter cannot do.
func WriteColumns(w io.Writer, cells [][]string, alignment string) {
	writeColumns(w, cells, alignment, false)
}

// writeColumns takes the letter v for a column of verdicts, which is aligned left and may be coloured.
func writeColumns(w io.Writer, cells [][]string, alignment string, ink ink) {
	widths := make([]int, len(cells[0]))
	runsOn := func(row []string, i int) bool { return i == len(row)-1 && len(row) < len(widths) }
	for _, row := range cells {
		for i, cell := range row {
			if !runsOn(row, i) {
				widths[i] = max(widths[i], utf8.RuneCountInString(cell))
			}
		}
	}
	for _, row := range cells {
		var line strings.Builder
		for i, cell := range row {
			text, padding := textio.Printable(cell), strings.Repeat(" ", max(widths[i]-utf8.RuneCountInString(cell), 0))
			switch letter := alignment[min(i, len(alignment)):min(i+1, len(alignment))]; {
			case letter == "v":
				text = ink.paint(toneOf(cell), text) + padding
			case letter == "l", runsOn(row, i):
				text += padding
			default:
				text = padding + text
			}
			line.WriteString("  " + text)
		}
		fmt.Fprintln(w, strings.TrimRight(line.String(), " "))
	}
}

// withoutEmptyColumns drops the columns that say nothing below their header, and their
// letters from the alignment. The last cell of a short row belongs to no column.
func withoutEmptyColumns(g grid) grid {
	cells, alignment := g.Cells, g.Alignment
	width := len(cells[0])
	for column := width - 1; column >= 0; column-- {
		inColumn := func(row []string) bool { return column < len(row)-1 || len(row) == width }
		if slices.ContainsFunc(cells[1:], func(row []string) bool { return inColumn(row) && row[column] != "" && row[column] != human.Missing }) {
			continue
		}
		// A short row must stay short, or its last cell would be taken for a column's.
		if slices.ContainsFunc(cells, func(row []string) bool { return !inColumn(row) && len(row) == width-1 }) {
			continue
		}
		for i, row := range cells {
			if inColumn(row) {
				cells[i] = slices.Delete(row, column, column+1)
			}
		}
		if column < len(alignment) {
			alignment = alignment[:column] + alignment[column+1:]
		}
		width--
	}
	return grid{cells, alignment}
}
