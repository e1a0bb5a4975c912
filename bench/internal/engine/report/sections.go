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
	isLong := func(c table.Column) bool { return utf8.RuneCountInString(c.Name) > longestLabel }
	isWide := func(pkg string) bool { return !d.fits(d.textGrid(byPackage[pkg], d.Columns[1:], false)) }
	d.hasLabels = slices.ContainsFunc(d.Columns, isLong) && slices.ContainsFunc(packages, isWide)
	for _, pkg := range packages {
		sections = append(sections, section{Title: strings.TrimSuffix("pkg: "+pkg, "pkg: "), Grids: d.fitted(byPackage[pkg])})
	}
	if !d.hasLabels {
		return sections
	}
	var legend [][]string
	for _, column := range d.Columns[1:] {
		legend = append(legend, []string{d.label(column.Name), "is " + column.Name})
	}
	return append(sections, section{Grids: []grid{{legend, "ll"}}})
}

// label returns a column's name, or its number if there is no room for names.
func (d Diff) label(column string) string {
	if !d.hasLabels {
		return column
	}
	return fmt.Sprint("#", slices.IndexFunc(d.Columns, func(c table.Column) bool { return c.Name == column }))
}

// fitted returns as many grids as it takes to keep within the width. The other units go under their rows first,
// and then the variants that do not fit go into a further grid.
func (d Diff) fitted(entries []entry) (grids []grid) {
	if whole := d.textGrid(entries, d.Columns[1:], false); d.fits(whole) {
		return []grid{whole}
	}
	for left := d.Columns[1:]; len(left) > 0; {
		count := 1
		for count < len(left) && d.fits(d.textGrid(entries, left[:count+1], true)) {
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
	if !isNarrow {
		return g
	}
	for i, e := range slices.Backward(entries) {
		for _, words := range slices.Backward(d.otherUnits(e, columns, d.label)) {
			g.Cells = slices.Insert(g.Cells, i+2, []string{"  " + words})
		}
	}
	return g
}

func (d Diff) fits(g grid) bool {
	width := d.Width
	if len(d.Columns) > 2 {
		width = cmp.Or(width, usualWidth)
	}
	return width == 0 || !slices.ContainsFunc(linesOfGrid(g), func(line string) bool { return utf8.RuneCountInString(line) > width })
}
