package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// intervalChart draws every change with its interval, the largest loss first. Places are in
// percent of its width. Its fields are exported for the HTML template.
type intervalChart struct {
	Ticks      []tick
	Benchmarks []drawnBenchmark
}

type tick struct {
	Label string
	At    float64
}

type drawnBenchmark struct {
	Name    string
	Changes []drawnChange
}

type drawnChange struct {
	// Of names its variant and its unit, where those are not the usual ones.
	Of, Old, New, Change, Interval, Verdict, Tone string
	At                                            float64
	// Span is nil if there is no interval, and Limit if there is no threshold.
	Span  *[2]float64 // its start and its width
	Limit *float64
}

// ratioAxis is near linear in the logarithm of a ratio close to 1, and shrinks what lies beyond.
// So one change of several times leaves those of a few percent readable.
type ratioAxis struct{ furthest float64 }

// largestDrawn is the factor beyond which a change is drawn at the end of the axis.
const largestDrawn = 5

func stretched(ratio float64) float64 {
	return math.Asinh(math.Log(max(ratio, 0)) / stats.DefaultThreshold)
}

func (a ratioAxis) place(ratio float64) float64 {
	const margin = 3
	return math.Round(10*(50+(50-margin)*min(max(stretched(ratio)/a.furthest, -1), 1))) / 10
}

func (d Diff) chart(entries []entry, title func(*table.Row) string) *intervalChart {
	axis := ratioAxis{stretched(1 + d.Thresholds.For(records.UnitTime).OrDefault() + table.DoubtMargin)}
	for _, e := range entries {
		for _, c := range slices.Concat(e.changes, e.others) {
			for _, ratio := range []float64{c.Change.Low, c.Change.Ratio, c.Change.High} {
				if far := math.Abs(stretched(ratio)); !math.IsInf(far, 0) {
					axis.furthest = max(axis.furthest, min(far, stretched(largestDrawn)))
				}
			}
		}
	}
	chart := &intervalChart{Ticks: axis.ticks()}
	for _, e := range slices.SortedStableFunc(slices.Values(entries), func(a, b entry) int { return cmp.Compare(b.largestLoss(), a.largestLoss()) }) {
		b := drawnBenchmark{Name: title(e.Row)}
		for _, c := range slices.Concat(e.changes, e.others) {
			b.Changes = append(b.Changes, d.draw(c, axis))
		}
		chart.Benchmarks = append(chart.Benchmarks, b)
	}
	return chart
}

// largestLoss goes by the time, and by any other unit that got worse.
func (e entry) largestLoss() float64 {
	loss := math.Inf(-1)
	for _, c := range slices.Concat(e.changes, e.others) {
		if c.Unit == e.unit || c.kind == regressed {
			loss = max(loss, c.Loss())
		}
	}
	return loss
}

func (d Diff) draw(c change, axis ratioAxis) drawnChange {
	drawn := drawnChange{
		Old: amount(c.Base), New: amount(c.Measure), Change: human.Change(c.Change.Ratio), Interval: changeInterval(c.Change),
		Verdict: c.verdict, Tone: string(toneOf(c.verdict)), At: axis.place(c.Change.Ratio), Of: d.Of(c.Column),
	}
	if c.Unit != records.UnitTime {
		drawn.Of = c.Unit + drawn.Of
	}
	if low := axis.place(c.Change.Low); c.Change.HasInterval() {
		drawn.Span = &[2]float64{low, math.Round(10*(axis.place(c.Change.High)-low)) / 10}
	}
	if threshold := d.Thresholds.For(c.Unit); c.Gated() && (threshold.IsSet || !d.Thresholds.IsSet()) {
		drawn.Limit = new(axis.place(c.RatioOf(threshold.OrDefault())))
	}
	return drawn
}

// ticks are round changes, as many as have room.
func (a ratioAxis) ticks() []tick {
	const room = 11
	ticks, last := []tick{{"0", 50}}, 50.0
	for _, ratio := range []float64{1.02, 1.05, 1.1, 1.2, 1.5, 2, largestDrawn} {
		if stretched(ratio) > a.furthest || a.place(ratio) < last+room {
			continue
		}
		last = a.place(ratio)
		if ratio >= 2 {
			ticks = append(ticks, tick{fmt.Sprint("×", ratio), last}, tick{fmt.Sprint("÷", ratio), a.place(1 / ratio)})
		} else if ticks = append(ticks, tick{fmt.Sprintf("%+.0f%%", 100*(ratio-1)), last}); ratio < 1.5 {
			ticks = append(ticks, tick{fmt.Sprintf("%+.0f%%", 100*(1-ratio)), a.place(2 - ratio)})
		}
	}
	return ticks
}
