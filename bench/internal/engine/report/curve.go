package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"example.com/gridlab/bench/internal/engine/bisect"
	"example.com/gridlab/bench/internal/sys/human"
)

func isDrawable(ratio float64) bool { return ratio >= 0 && !math.IsInf(ratio, 0) }

// highest returns the top of a curve's scale. A ratio of ∞ is drawn there.
func highest(c bisect.Curve) (top float64) {
	for _, p := range c.Points {
		if isDrawable(p.High) {
			top = max(top, p.High)
		} else {
			top = max(top, 2)
		}
	}
	return top
}

func ratioWords(p bisect.Point) (ratio, interval string) {
	if ratio = strings.Replace(fmt.Sprintf("%.3f", p.Ratio), "+Inf", "∞", 1); p.Low < p.High {
		interval = fmt.Sprintf("[%.3f, %.3f]", p.Low, p.High)
	}
	return ratio, interval
}

// curveGrid draws a curve with a bar for each commit. Of those with one ratio, it has the first and the last.
func curveGrid(c bisect.Curve) grid {
	const width, longestSubject = 20, 60
	g, top := grid{Cells: [][]string{{"#", "commit", "ratio", "95%", "", "", "subject"}}, Alignment: "rlrllll"}, highest(c)
	for i, p := range c.Points {
		if 0 < i && i < len(c.Points)-1 && c.Points[i-1].Ratio == p.Ratio && c.Points[i+1].Ratio == p.Ratio {
			continue
		}
		ratio, interval := ratioWords(p)
		eighths := int(math.Round(8 * width * min(max(p.Ratio/top, 0), 1)))
		bar := strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
		g.Cells = append(g.Cells, []string{fmt.Sprint(p.Place), p.String(), ratio, interval, bar, map[bool]string{true: "◀ step"}[p.IsStep], human.Abridged(p.Subject, longestSubject)})
	}
	return withoutEmptyColumns(g)
}

// curveChart is a curve for the HTML template. Places are in percent of its width, and from its top.
type curveChart struct {
	Title  string
	Cells  [][]string
	Ticks  []tick
	Points []curvePoint
}

type curvePoint struct {
	X, Y, Low, High float64
	// Before is the point before it, or itself.
	Before [2]float64
	// Label is set for a step.
	Label, Title string
}

func curveChartOf(title string, c bisect.Curve, g grid, commits int) curveChart {
	const leastRange, left, right, above, below = 0.1, 6, 97, 12, 94
	top := max(highest(c), 1+leastRange/2)
	bottom := min(max(slices.MinFunc(c.Points, func(a, b bisect.Point) int { return cmp.Compare(a.Low, b.Low) }).Low, 0), 1-leastRange/2)
	y := func(ratio float64) float64 {
		return math.Round(10*(below-(below-above)*min(max((ratio-bottom)/(top-bottom), 0), 1))) / 10
	}
	chart := curveChart{Title: title, Cells: g.Cells}
	for _, t := range (plot.DefaultTicks{}).Ticks(bottom, top) {
		if !t.IsMinor() {
			chart.Ticks = append(chart.Ticks, tick{t.Label + "×", y(t.Value)})
		}
	}
	for i, p := range c.Points {
		ratio, interval := ratioWords(p)
		x := math.Round(10*(left+(right-left)*float64(p.Place)/float64(commits-1))) / 10
		point := curvePoint{X: x, Y: y(p.Ratio), Low: y(p.Low), High: y(p.High), Title: strings.Join(nonEmpty(described(p.Commit)+":", ratio, interval), " ")}
		if point.Before = [2]float64{x, point.Y}; i > 0 {
			point.Before = [2]float64{chart.Points[i-1].X, chart.Points[i-1].Y}
		}
		if p.IsStep {
			point.Label = fmt.Sprintf("%.7s", p.Hash)
		}
		chart.Points = append(chart.Points, point)
	}
	return chart
}
