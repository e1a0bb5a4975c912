package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/gridlab/bench/internal/engine/table"
)

const (
	// usualWidth is for several variants in a log, which has none of its own.
	usualWidth = 120
	// longestLabel is about the width of the figures under it.
	longestLabel = 8
)

// sections has one for each package, and then the legend of any labels.
func (d Diff) sections(entries []entry) (sections []section) {
	var packages []string
	byPackage := map[string][]entry{}
	for _, e := range entries {
		if byPackage[e.Package] == nil {
			packages = append(packages, e.Package)
		}
		byPackage[e.Package] = append(byPackage[e.Package], e)
	}
	for _, pkg := range packages {
		sections = append(sections, section{Title: strings.TrimSuffix("pkg: "+pkg, "pkg: "), Grids: d.fitted(byPackage[pkg])})
	}
	var legend [][]string
	for _, column := range d.Columns[1:] {
		if label := d.label(column.Name); label != column.Name && len(entries) > 0 {
			legend = append(legend, []string{label, "is " + column.Name})
		}
	}
	if len(legend) > 0 {
		sections = append(sections, section{Grids: []grid{{legend, "ll"}}})
	}
	return sections
}

// label returns a column's name, or its number if any name is long.
func (d Diff) label(column string) string {
	if !slices.ContainsFunc(d.Columns, func(c table.Column) bool { return utf8.RuneCountInString(c.Name) > longestLabel }) {
		return column
	}
	return fmt.Sprint("#", slices.IndexFunc(d.Columns, func(c table.Column) bool { return c.Name == column }))
}

// fitted returns as many grids as it takes to keep within the width. The other units go under their rows first,
// and then the variants that do not fit go into a further grid.
func (d Diff) fitted(entries []entry) (grids []grid) {
	width := d.Width
	if len(d.Columns) > 2 {
		width = cmp.Or(width, usualWidth)
	}
	if whole := d.textGrid(entries, d.Columns[1:], false); width == 0 || widthOf(whole) <= width {
		return []grid{whole}
	}
	for left := d.Columns[1:]; len(left) > 0; {
		count := 1
		for count < len(left) && widthOf(d.textGrid(entries, left[:count+1], true)) <= width {
			count++
		}
		grids, left = append(grids, d.textGrid(entries, left[:count], true)), left[count:]
	}
	return grids
}

// textGrid ends with the geometric mean of several times. If it is narrow, each further unit has a line of its own.
func (d Diff) textGrid(entries []entry, columns []table.Column, isNarrow bool) grid {
	g := d.grid(entries, columns, layout{title: shortName, label: d.label, hasSpread: !isNarrow, hasOthers: !isNarrow})
	means := []string{"geomean", "", ""}
	for _, column := range columns {
		mean, interval := geomean(entries, column.Name)
		means = append(means, "", "", mean, interval, "", "")
	}
	if len(nonEmpty(slices.Clone(means)...)) > 1 {
		g.Cells = append(g.Cells, append(means, ""))
	}
	g = withoutEmptyColumns(g)
	for i, e := range slices.Backward(entries) {
		for _, words := range slices.Backward(d.otherUnits(e, columns, d.label)) {
			if isNarrow {
				g.Cells = slices.Insert(g.Cells, i+2, []string{"  " + words})
			}
		}
	}
	return g
}

func widthOf(g grid) (width int) {
	var text strings.Builder
	WriteColumns(&text, g.Cells, g.Alignment)
	for line := range strings.SplitSeq(text.String(), "\n") {
		width = max(width, utf8.RuneCountInString(line))
	}
	return width
}
