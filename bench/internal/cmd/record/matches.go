package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// contest names a problem's default, and its rivals: the plain ways and the peers. Every
// speed-up of a default is against the fastest of these.
type contest struct {
	problem, ours string
	rivals        []string
}

var (
	growing   = contest{"Closure", "grow_auto", []string{"hashmap", "dense", "cpp_dense"}}
	filling   = contest{"Flood", "fill_auto", []string{"queue", "scanline", "leptonica", "opencv"}}
	painting  = contest{"Paint", "paint_auto", []string{"paint_scanline", "opencv_paint"}}
	finding   = contest{"Regions", "regions_auto", []string{"regions_queue", "opencv_stats"}}
	labelling = contest{"Labels", "labels_auto", []string{"labels_queue", "opencv_labels"}}
	trying    = contest{"Trial", "trial_auto", []string{"trial_counters", "cpp_trial"}}
	contests  = []contest{growing, filling, painting, finding, labelling}
)

// match is a contest on one case.
type match struct {
	of    *table.Row
	row   []string // case, ours, time, rival, time, speed-up
	ratio float64
}

var matchHeader = []string{"case", "ours", "time", "fastest rival", "time", "speed-up"}

func casesOf(r *table.Ranking, problem string) []*table.Row {
	if r != nil {
		if i := slices.IndexFunc(r.Problems, func(p *table.Problem) bool { return p.Name == problem }); i >= 0 {
			return r.Problems[i].Cases
		}
	}
	return nil
}

func findCase(r *table.Ranking, problem, name string, n int) *table.Row {
	for _, c := range casesOf(r, problem) {
		if c.Name == name && c.N == n {
			return c
		}
	}
	return &table.Row{}
}

// matches returns those of the reports' cases on which both sides were measured.
func (c contest) matches(reports ...*table.Ranking) (all []match) {
	for _, r := range reports {
		for _, each := range casesOf(r, c.problem) {
			if row, ratio := report.Versus(each, c.ours, c.rivals...); row != nil {
				all = append(all, match{each, row, ratio})
			}
		}
	}
	return all
}

func byRatio(a, b match) int { return cmp.Compare(a.ratio, b.ratio) }

func geometricMean(matches []match) float64 {
	sum := 0.0
	for _, m := range matches {
		sum += math.Log(m.ratio)
	}
	return math.Exp(sum / float64(len(matches)))
}

func writeMatches(w io.Writer, matches []match) {
	cells := [][]string{matchHeader}
	for _, m := range matches {
		cells = append(cells, m.row)
	}
	report.WriteTable(w, cells)
}

func writeRivals(w io.Writer, r *table.Ranking) {
	for _, c := range contests {
		fmt.Fprintf(w, "The rivals in %s are `%s`.\n\n", c.problem, strings.Join(c.rivals, "`, `"))
		writeMatches(w, c.matches(r))
	}
}

// writeShapes sums up each group of the cases, which their names start with.
func writeShapes(w io.Writer, r *table.Ranking) {
	groups, matches := map[string][]match{}, growing.matches(r)
	for _, m := range matches {
		group, _, _ := strings.Cut(m.of.Name, "_")
		groups[group] = append(groups[group], m)
	}
	cells := [][]string{{"group", "inputs", "geometric mean", "worst", "on", "beside"}}
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		worst := slices.MinFunc(groups[group], byRatio)
		cells = append(cells, []string{group, fmt.Sprint(len(groups[group])), fmt.Sprintf("%.2f×", geometricMean(groups[group])), worst.row[5], worst.of.Name, worst.row[3]})
	}
	report.WriteTable(w, cells)
}

func writeScale(w io.Writer, r *table.Ranking) {
	const filled = 1_666_599_998
	small, large := findCase(r, "Closure", "cross", 1000), findCase(r, "Closure", "cross", 100_000)
	cells := [][]string{{"contender", "time", "per cell", "per cell at n=1000", "peak RSS", "bits a cell"}}
	for _, cell := range large.Timed() {
		cells = append(cells, []string{
			cell.Column, human.Duration(cell.Time().Center), human.Duration(cell.Median("sec/cell")), human.Duration(small.Cell(cell.Column).Median("sec/cell")),
			human.Size(cell.Median(records.UnitPeak)), fmt.Sprintf("%.2f", 8*cell.Median(records.UnitPeak)/filled),
		})
	}
	report.WriteTable(w, cells)
	if row, _ := report.Versus(large, "parallel", "tiled_avx2", "tiled_avx512"); row != nil {
		fmt.Fprintf(w, "On one thread, `parallel` is the fastest of the `tiled` contenders. On %d it is %s as fast.\n\n", large.Threads, row[5])
	}
}

func writeMaps(w io.Writer, r *table.Ranking) {
	for _, c := range contests {
		if matches := c.matches(r); len(matches) > 0 {
			writeMatches(w, matches)
		}
	}
	report.Ranking(r).WriteSummary(w)
}

// writeBoards sums up the problems on boards over the built-in cases at the usual size, and the maps.
func writeBoards(w io.Writer, full, onMaps *table.Ranking) {
	cells := [][]string{{"ours", "beside", "inputs", "geometric mean", "worst", "on"}}
	for _, c := range contests[1:] {
		peersAlone := c
		peersAlone.rivals = slices.DeleteFunc(slices.Clone(c.rivals), func(name string) bool { return !isPeer(full, name) })
		for i, against := range []contest{c, peersAlone} {
			if matches := (build{full, onMaps}).usual(against); len(matches) > 0 {
				worst, beside := slices.MinFunc(matches, byRatio), []string{"the fastest rival", strings.Join(against.rivals, ", ")}[i]
				cells = append(cells, []string{c.ours, beside, fmt.Sprint(len(matches)), fmt.Sprintf("%.2f×", geometricMean(matches)), worst.row[5], worst.of.Name})
			}
		}
	}
	report.WriteTable(w, cells)
}

func isPeer(r *table.Ranking, contender string) bool {
	return strings.HasPrefix(r.File.Run.Ideas[contender], "Peer:")
}
