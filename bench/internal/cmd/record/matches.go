package main

import (
	"fmt"
	"io"
	"math"
	"slices"

	"example.com/gridlab/bench/internal/engine/ranking"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/sys/human"
)

// match sets a contender against the fastest of its rivals on one case.
type match struct {
	problem, name string
	n             int
	contender     string
	rivals        []string
}

var (
	fillPeers = []string{"leptonica", "opencv"}
	plain     = []string{"hashmap", "dense"}
	cpp       = []string{"cpp_dense"}
)

var headline = []match{
	{"King", "full", 1000, "word_flood", []string{"slice_bfs"}},
	{"Leaper", "small", 1000, "formula", []string{"box_bfs"}},
	{"Closure", "comb", 1000, "grow_auto", append(cpp, plain...)},
	{"Closure", "cross", 1000, "grow_auto", append(cpp, plain...)},
	{"Flood", "queen", 1000, "fill_auto", append(fillPeers, "scanline")},
	{"Flood", "maze", 1000, "fill_auto", append(fillPeers, "scanline")},
}

func findCase(r *ranking.Report, problem, name string, n int) *ranking.Case {
	for _, each := range r.Problems {
		if i := slices.IndexFunc(each.Cases, func(c *ranking.Case) bool { return c.Name == name && c.N == n }); i >= 0 && each.Name == problem {
			return each.Cases[i]
		}
	}
	return &ranking.Case{}
}

// writeMatches writes the matches that were measured, and returns their ratios.
func writeMatches(w io.Writer, r *ranking.Report, matches []match) (ratios []float64) {
	table := [][]string{{"problem", "case", "ours", "time", "beside", "time", "speed-up"}}
	for _, m := range matches {
		if row, ratio := report.Versus(r, findCase(r, m.problem, m.name, m.n), m.contender, m.rivals...); row != nil {
			table, ratios = append(table, append([]string{m.problem}, row...)), append(ratios, ratio)
		}
	}
	if len(ratios) > 0 {
		report.WriteTable(w, table)
	}
	return ratios
}

func writePeers(w io.Writer, r *ranking.Report) {
	matches := []match{headline[0], {"Closure", "comb", 1000, "bitsliced", plain}}
	for _, name := range []string{"comb", "cross", "random"} {
		matches = append(matches, match{"Closure", name, 1000, "grow_auto", cpp})
	}
	for _, name := range []string{"random", "scattered"} {
		for _, n := range []int{100, 500, 1000, 10_000} {
			matches = append(matches, match{"Closure", name, n, "grow_auto", plain})
		}
	}
	for _, name := range []string{"queen", "rooms", "noise", "maze", "spiral"} {
		matches = append(matches, match{"Flood", name, 1000, "fill_auto", fillPeers})
	}
	writeMatches(w, r, matches)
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
	fmt.Fprint(w, "On one thread, `parallel` is the fastest of the `tiled` contenders, so this is what its threads gain:\n\n")
	writeMatches(w, r, []match{{"Closure", "cross", 100_000, "parallel", []string{"tiled_avx2", "tiled_avx512"}}})
}

func writeMaps(w io.Writer, r *ranking.Report) {
	var matches []match
	for _, problem := range r.Problems {
		for _, c := range problem.Cases {
			matches = append(matches, match{problem.Name, c.Name, c.N, "fill_auto", fillPeers})
		}
	}
	if ratios := writeMatches(w, r, matches); len(ratios) > 0 {
		product := 1.0
		for _, ratio := range ratios {
			product *= ratio
		}
		fmt.Fprintf(w, "The geometric mean is %.1f× the faster peer. Among all the contenders:\n\n", math.Pow(product, 1/float64(len(ratios))))
	}
	report.WriteWinners(w, r)
}
