package main

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"slices"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot/plotter"

	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/judge/check"
	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/impl/seed"
)

// writeKnights computes every construction's closure for every n to 1000. It saves
// them all with their chart, and writes a few of them as a table.
func writeKnights(w io.Writer) error {
	const largest, firstCharted = 1000, 10
	shown := []int{6, 8, 10, 12, 16, 20, 24, 30, 50, 100, 500, 1000}
	header := []string{"n", "required"}
	var curves []report.Series
	for i, c := range seed.Constructions() {
		header, curves = append(header, c.Name), append(curves, report.Series{Name: c.Name, Style: len(seed.Constructions()) - 1 - i})
	}
	table, every := [][]string{header}, [][]string{header}
	for n := 1; n <= largest; n++ {
		plain, grouped := []string{fmt.Sprint(n), fmt.Sprint(seed.Required(n))}, []string{fmt.Sprint(n), humanize.Comma(seed.Required(n))}
		for i, c := range seed.Constructions() {
			cells, err := check.Cells(context.Background(), c.Seeds, n)
			if err != nil {
				return err
			}
			plain, grouped = append(plain, fmt.Sprint(cells)), append(grouped, humanize.Comma(cells))
			if n >= firstCharted {
				curves[i].Points = append(curves[i].Points, plotter.XY{X: float64(n), Y: float64(cells) / float64(n*n)})
			}
		}
		every = append(every, plain)
		if slices.Contains(shown, n) {
			table = append(table, grouped)
		}
	}
	for i, divisor := range []float64{6, 9, 10} {
		line := plotter.XYs{{X: firstCharted, Y: 1 / divisor}, {X: largest, Y: 1 / divisor}}
		curves = append(curves, report.Series{Name: fmt.Sprintf("n²/%v", divisor), Points: line, Style: 9 - i, Dashed: true})
	}
	report.WriteTable(w, table)
	svg, err := report.LineChart("Cells in the closure, over n²", "n", "cells / n²", curves)
	if err == nil {
		_, err = saveChart("knights", svg)
	}
	return cmp.Or(err, atomicfile.Write("results/knights.csv", func(w io.Writer) error { return csv.NewWriter(w).WriteAll(every) }))
}
