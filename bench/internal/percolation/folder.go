package percolation

import (
	"cmp"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"gonum.org/v1/plot/plotter"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/report"
	"example.com/gridlab/bench/internal/sys/atomicfile"
	"example.com/gridlab/bench/internal/sys/textio"
)

// TrialsFile is the CSV of an experiment's folder.
const TrialsFile = "trials.csv"

//go:embed report.html
var pageSource string

// Claim makes the folder of an experiment, and refuses one that holds results already.
func Claim(dir string) error {
	if _, err := os.Lstat(filepath.Join(dir, TrialsFile)); err == nil {
		return fmt.Errorf("%s already holds %s, and trials are never overwritten; choose another --out", dir, TrialsFile)
	}
	if err := records.CheckFree(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder %s: %w", dir, textio.Cause(err))
	}
	return nil
}

// Save writes each trial, and a page with the table and the charts.
func (f Findings) Save(dir, command string) error {
	err := atomicfile.Write(filepath.Join(dir, TrialsFile), func(w io.Writer) error {
		fmt.Fprintln(w, "side,trial,seeds,density")
		for _, s := range f.Sides {
			for i, density := range s.Densities() {
				fmt.Fprintf(w, "%d,%d,%d,%.9g\n", s.Side, i+1, s.Seeds[i], density)
			}
		}
		return nil
	})
	curves, errCurves := report.LinearChart("Take-over curves", "density of seeds", "share of trials taken over", f.curves())
	scaled, errScaled := ScaledChart(map[string]Findings{"mean": f})
	if err := cmp.Or(err, errCurves, errScaled); err != nil {
		return err
	}
	link := func(svg []byte) template.URL {
		return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
	}
	return atomicfile.Write(filepath.Join(dir, records.ReportFile), func(w io.Writer) error {
		return template.Must(template.New("report").Parse(pageSource)).Execute(w, struct {
			Findings
			Command        string
			Curves, Scaled template.URL
		}{f, command, link(curves), link(scaled)})
	})
}

// curves has, for each side, the share of its trials that had taken over by each density.
func (f Findings) curves() (all []report.Series) {
	const mostSteps = 200
	for style, s := range f.Sides {
		densities, curve := slices.Sorted(slices.Values(s.Densities())), report.Series{Name: fmt.Sprint("L=", s.Side), Style: style}
		steps := min(len(densities), mostSteps)
		for step := range steps {
			density := densities[(step+1)*len(densities)/steps-1]
			curve.Points = append(curve.Points, plotter.XY{X: density, Y: float64(step) / float64(steps)}, plotter.XY{X: density, Y: float64(step+1) / float64(steps)})
		}
		all = append(all, curve)
	}
	return all
}

// ScaledChart draws p·ln L against L for some findings, by their names. Dashes mark the 95% intervals.
func ScaledChart(named map[string]Findings) ([]byte, error) {
	var all []report.Series
	var sides []float64
	for style, name := range slices.Sorted(maps.Keys(named)) {
		means := report.Series{Name: name, Style: style, Marked: true}
		var low, high plotter.XYs
		for _, s := range slices.SortedFunc(slices.Values(named[name].Sides), func(a, b Side) int { return a.Side - b.Side }) {
			mean, margin := s.Mean()
			at := func(density float64) plotter.XY { return plotter.XY{X: float64(s.Side), Y: s.Scaled(density)} }
			means.Points, sides = append(means.Points, at(mean)), append(sides, float64(s.Side))
			if len(s.Seeds) > 1 {
				low, high = append(low, at(mean-margin)), append(high, at(mean+margin))
			}
		}
		all = append(all, means)
		slices.Reverse(high)
		if len(low) > 0 {
			all = append(all, report.Series{Name: "95% interval", Style: style, Dashed: true, Points: slices.Concat(low, high, low[:1])})
		}
	}
	return report.LineChart("Critical density p, times ln L", "side L", "p·ln L", all, sides...)
}
