package percolation

import (
	"encoding/json"
	"fmt"
	"io"
	"math"

	"example.com/gridlab/bench/internal/engine/report"
)

// Title says what was tried.
func (f Findings) Title() string {
	board := "in a box"
	if f.Wrap {
		board = "on a torus"
	}
	return fmt.Sprintf("Leaper (%d,%d) with threshold %d, %s, until the closure holds %.6g%% of it", f.Rule.P, f.Rule.Q, f.Rule.Threshold, board, 100*f.Share)
}

// Scaled returns p·ln L for a density p.
func (s Side) Scaled(density float64) float64 { return density * math.Log(float64(s.Side)) }

// Table has a header, and a row for each side.
func (f Findings) Table() [][]string {
	table := [][]string{{"side L", "trials", "density p", "95%", "p·ln L"}}
	for _, s := range f.Sides {
		mean, margin := s.Mean()
		interval := "too few trials"
		if !math.IsNaN(margin) {
			interval = fmt.Sprintf("[%#.4g, %#.4g]", max(mean-margin, 0), min(mean+margin, 1))
		}
		table = append(table, []string{fmt.Sprint(s.Side), fmt.Sprint(len(s.Seeds)), fmt.Sprintf("%#.4g", mean), interval, fmt.Sprintf("%.3f", s.Scaled(mean))})
	}
	return table
}

// Write prints the findings.
func (f Findings) Write(w io.Writer, format report.Format) error {
	if format == report.JSON {
		return f.writeJSON(w)
	}
	fmt.Fprintf(w, "%s:\n\n", f.Title())
	if format == report.Markdown {
		report.WriteTable(w, f.Table())
	} else {
		report.WriteColumns(w, f.Table(), "")
	}
	return nil
}

func (f Findings) writeJSON(w io.Writer) error {
	type side struct {
		Side    int      `json:"side"`
		Trials  int      `json:"trials"`
		Density float64  `json:"density"`
		Low     *float64 `json:"low"`
		High    *float64 `json:"high"`
	}
	out := struct {
		Format int    `json:"format"`
		Sides  []side `json:"sides"`
	}{Format: 1}
	for _, s := range f.Sides {
		mean, margin := s.Mean()
		each := side{Side: s.Side, Trials: len(s.Seeds), Density: mean}
		if !math.IsNaN(margin) {
			each.Low, each.High = new(max(mean-margin, 0)), new(min(mean+margin, 1))
		}
		out.Sides = append(out.Sides, each)
	}
	return json.NewEncoder(w).Encode(out)
}
