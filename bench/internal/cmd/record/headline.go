package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/bench/internal/sys/human"
)

// writeHeadline replaces what stands between the README's two markers.
func writeHeadline(r *table.Ranking, others ...*table.Ranking) error {
	const start, end = "<!-- scripts/record writes from here -->\n", "<!-- to here -->\n"
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return err
	}
	before, rest, hasStart := bytes.Cut(readme, []byte(start))
	_, after, hasEnd := bytes.Cut(rest, []byte(end))
	if !hasStart || !hasEnd {
		return errors.New("README.md has lost the markers round its headline")
	}
	return atomicfile.Write("README.md", func(w io.Writer) error {
		fmt.Fprintf(w, "%s%s\n", before, start)
		fmt.Fprint(w, "Slice BFS, bitset BFS or analytic? Hash map or dense array? Speed-ups are over the first contender, at n=1000:\n\n")
		report.WriteTable(w, slices.Concat([][]string{{"contest", "contender", "time", "best case", "worst case"}}, field(r, "King", "full"), field(r, "Closure", "cross")))
		fmt.Fprint(w, "Our defaults beside the fastest of the plain code and the peers, over every recorded input:\n\n")
		writeExtremes(w, append(others, r))
		fmt.Fprintf(w, "One thread of %s. Brackets are 95%% intervals.\n\n%s%s", report.MachineName(r.File.Run.Machine), end, after)
		return nil
	})
}

// field has a row for each of a problem's own contenders, with its time on the named case.
func field(r *table.Ranking, problem, name string) (cells [][]string) {
	timed := slices.DeleteFunc(findCase(r, problem, name, suite.UsualSize).Timed(), func(cell *table.Cell) bool { return isPeer(r, cell.Column) })
	for i, cell := range timed {
		line := []string{problem + ", timed on " + name, cell.Column, human.Duration(cell.Time().Center), "", ""}
		matches := slices.DeleteFunc(contest{problem, cell.Column, []string{timed[0].Column}}.matches(r), func(m match) bool { return m.of.N != suite.UsualSize })
		if i > 0 {
			brief := func(m match) string { return strings.Fields(m.row[5])[0] + " on " + m.of.Name }
			line[0], line[3], line[4] = "", brief(slices.MaxFunc(matches, byRatio)), brief(slices.MinFunc(matches, byRatio))
		}
		cells = append(cells, line)
	}
	return cells
}

func writeExtremes(w io.Writer, reports []*table.Ranking) {
	cells := [][]string{{"ours", "best case", "beside", "speed-up", "worst case", "beside", "speed-up"}}
	for _, c := range append(contests, trying) {
		matches := slices.DeleteFunc(c.matches(reports...), func(m match) bool { return m.of.Threads > 1 })
		if len(matches) > 0 {
			best, worst := slices.MaxFunc(matches, byRatio).row, slices.MinFunc(matches, byRatio).row
			cells = append(cells, []string{c.ours, best[0], best[3], best[5], worst[0], worst[3], worst[5]})
		}
	}
	report.WriteTable(w, cells)
}
