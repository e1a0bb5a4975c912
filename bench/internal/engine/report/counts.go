package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// openRecounts is how many a reader is shown in text, or before the rest are folded.
const openRecounts = 3

// recount is the lines behind a changed count, under a header.
type recount struct {
	Title string
	Cells [][]string
}

// WarningLines puts warnings into words.
func WarningLines(warnings []records.Warning) (lines []string) {
	for _, w := range warnings {
		lines = append(lines, fmt.Sprintf("warning (%s): %s: %s", w.Kind, strings.Join(nonEmpty(table.Label(w.Package, w.Name), w.Variant), " with "), w.Text))
	}
	return lines
}

// warnings returns those of the new sides.
func (d Diff) warnings() (all []records.Warning) {
	for _, column := range d.Columns[1:] {
		for _, w := range column.Run.Warnings {
			if len(d.Columns) > 2 {
				w.Variant = column.Name
			}
			all = append(all, w)
		}
	}
	return all
}

// countedLines returns those that run more or less often, if the measure is a count that changed.
func (d Diff) countedLines(m *table.Measure) []records.CountedLine {
	if m.Unit != records.UnitStatements || !m.Change.Significant() && !d.isLarge(m) {
		return nil
	}
	recounts := d.Columns[slices.IndexFunc(d.Columns, func(c table.Column) bool { return c.Name == m.Column })].Run.Recounts
	if at := slices.IndexFunc(recounts, func(r records.Recount) bool { return r.Name == m.Row.Base.Name }); at >= 0 {
		return recounts[at].Lines
	}
	return nil
}

// recounts has the largest change first. A benchmark with the same lines as an earlier one is only named with that.
func (d Diff) recounts(title func(*table.Row) string) (all []recount) {
	// longestText keeps a row on one line of a terminal.
	const longestText = 70
	changed := slices.DeleteFunc(slices.Clone(d.Changes), func(m *table.Measure) bool { return d.countedLines(m) == nil })
	slices.SortStableFunc(changed, func(a, b *table.Measure) int { return graver(change{Measure: a}, change{Measure: b}) })
	var places []string
	var alike [][]string
	for _, m := range changed {
		cells, own := [][]string{{"line", "old", "new", ""}}, []string{m.Column}
		for _, line := range d.countedLines(m) {
			cells = append(cells, []string{placeOf(line), times(line.Old), times(line.New), human.Abridged(line.Text, longestText)})
			own = append(own, line.Place)
		}
		key := strings.Join(slices.Sorted(slices.Values(own)), " ")
		if at := slices.Index(places, key); at >= 0 {
			alike[at] = append(alike[at], title(m.Row))
			continue
		}
		places, alike = append(places, key), append(alike, nil)
		all = append(all, recount{fmt.Sprintf("how often an operation of %s%s runs each line", title(m.Row), d.Of(m.Column)), cells})
	}
	for i, names := range alike {
		if len(names) > 0 {
			all[i].Title += "; the same lines changed in " + human.Listed(names)
		}
	}
	return all
}

func placeOf(line records.CountedLine) string {
	switch {
	case line.Text == "":
		return "all of " + line.Place
	case line.IsGone:
		return line.Place + " (old)"
	}
	return line.Place
}

func times(count float64) string { return strconv.FormatFloat(count, 'f', -1, 64) }

// linesNotRun has a line for each file.
func (d Diff) linesNotRun() (files []string) {
	for _, column := range d.Columns[1:] {
		for _, file := range slices.Sorted(maps.Keys(column.Run.LinesNotRun)) {
			files = append(files, file+":"+lineRanges(column.Run.LinesNotRun[file])+d.Of(column.Name))
		}
	}
	return files
}

// lineRanges writes sorted numbers as 3,7-9.
func lineRanges(lines []int) string {
	var ranges []string
	for i := 0; i < len(lines); i++ {
		first := lines[i]
		for i+1 < len(lines) && lines[i+1] == lines[i]+1 {
			i++
		}
		ranges = append(ranges, strings.TrimSuffix(fmt.Sprint(first, "-", lines[i]), fmt.Sprint("-", first)))
	}
	return strings.Join(ranges, ",")
}
