package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/ranking"
	"example.com/gridlab/bench/internal/engine/report"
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
	of    *ranking.Case
	row   []string // case, ours, time, rival, time, speed-up
	ratio float64
}

var matchHeader = []string{"case", "ours", "time", "fastest rival", "time", "speed-up"}

func casesOf(r *ranking.Report, problem string) []*ranking.Case {
	if r != nil {
		if i := slices.IndexFunc(r.Problems, func(p *ranking.Problem) bool { return p.Name == problem }); i >= 0 {
			return r.Problems[i].Cases
		}
	}
	return nil
}

func findCase(r *ranking.Report, problem, name string, n int) *ranking.Case {
	for _, c := range casesOf(r, problem) {
		if c.Name == name && c.N == n {
			return c
		}
	}
	return &ranking.Case{}
}

// matches returns those of the reports' cases on which both sides were measured.
func (c contest) matches(reports ...*ranking.Report) (all []match) {
	for _, r := range reports {
		for _, each := range casesOf(r, c.problem) {
			if row, ratio := report.Versus(r, each, c.ours, c.rivals...); row != nil {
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
	table := [][]string{matchHeader}
	for _, m := range matches {
		table = append(table, m.row)
	}
	report.WriteTable(w, table)
}

func writeRivals(w io.Writer, r *ranking.Report) {
	for _, c := range contests {
		fmt.Fprintf(w, "The rivals in %s are `%s`.\n\n", c.problem, strings.Join(c.rivals, "`, `"))
		writeMatches(w, c.matches(r))
	}
}

// writeShapes sums up each group of the cases, which their names start with.
func writeShapes(w io.Writer, r *ranking.Report) {
	groups, matches := map[string][]match{}, growing.matches(r)
	for _, m := range matches {
		group, _, _ := strings.Cut(m.of.Name, "_")
		groups[group] = append(groups[group], m)
	}
	table := [][]string{{"group", "inputs", "geometric mean", "worst", "on", "beside"}}
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		worst := slices.MinFunc(groups[group], byRatio)
		table = append(table, []string{group, fmt.Sprint(len(groups[group])), fmt.Sprintf("%.2f×", geometricMean(groups[group])), worst.row[5], worst.of.Name, worst.row[3]})
	}
	report.WriteTable(w, table)
}

func writeScale(w io.Writer, r *ranking.Report) {
	const cells = 1_666_599_998
	small, large := findCase(r, "Closure", "cross", 1000), findCase(r, "Closure", "cross", 100_000)
	table := [][]string{{"contender", "time", "per cell", "per cell at n=1000", "peak RSS", "bits a cell"}}
	for _, row := range large.Timed() {
		table = append(table, []string{
			row.Contender, human.Duration(row.Time.Center), human.Duration(row.PerItem), human.Duration(small.Row(row.Contender).PerItem),
			human.Size(row.Peak), fmt.Sprintf("%.2f", 8*row.Peak/cells),
		})
	}
	report.WriteTable(w, table)
	if row, _ := report.Versus(r, large, "parallel", "tiled_avx2", "tiled_avx512"); row != nil {
		fmt.Fprintf(w, "On one thread, `parallel` is the fastest of the `tiled` contenders. On %d it is %s as fast.\n\n", large.Threads, row[5])
	}
}

func writeMaps(w io.Writer, r *ranking.Report) {
	for _, c := range contests {
		if matches := c.matches(r); len(matches) > 0 {
			writeMatches(w, matches)
		}
	}
	report.WriteWinners(w, r)
}

// writeBoards sums up the problems on boards over the built-in cases at the usual size, and the maps.
func writeBoards(w io.Writer, full, onMaps *ranking.Report) {
	table := [][]string{{"ours", "beside", "inputs", "geometric mean", "worst", "on"}}
	for _, c := range contests[1:] {
		peersAlone := c
		peersAlone.rivals = slices.DeleteFunc(slices.Clone(c.rivals), func(name string) bool { return !isPeer(full, name) })
		for i, against := range []contest{c, peersAlone} {
			matches := slices.DeleteFunc(against.matches(full), func(m match) bool { return m.of.N != suite.UsualSize })
			matches = append(matches, against.matches(onMaps)...)
			if len(matches) > 0 {
				worst, beside := slices.MinFunc(matches, byRatio), []string{"the fastest rival", strings.Join(against.rivals, ", ")}[i]
				table = append(table, []string{c.ours, beside, fmt.Sprint(len(matches)), fmt.Sprintf("%.2f×", geometricMean(matches)), worst.row[5], worst.of.Name})
			}
		}
	}
	report.WriteTable(w, table)
}

func isPeer(r *ranking.Report, contender string) bool {
	return strings.HasPrefix(r.Idea(contender), "Peer:")
}
