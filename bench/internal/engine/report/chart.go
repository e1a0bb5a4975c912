package report

import (
	"bytes"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
	"example.com/gridlab/bench/internal/sys/textio"
)

// maxCharts bounds the charts of a problem, and the curves of a chart.
const maxCharts = 16

// palette is ten colours that are dark enough for thin lines on white.
var palette = []color.RGBA{
	{0x33, 0x22, 0x88, 0xff}, {0xcc, 0x66, 0x77, 0xff}, {0x11, 0x77, 0x33, 0xff}, {0x99, 0x99, 0x33, 0xff}, {0xaa, 0x44, 0x99, 0xff},
	{0x44, 0xaa, 0x99, 0xff}, {0x88, 0x22, 0x55, 0xff}, {0x55, 0xaa, 0xdd, 0xff}, {0xdd, 0x88, 0x22, 0xff}, {0, 0, 0, 0xff},
}

var glyphs = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.CrossGlyph{}}

// Series is one line of a chart.
type Series struct {
	Name   string
	Points plotter.XYs
	// Style picks the colour and the marker.
	Style  int
	Dashed bool
	Marked bool
}

func newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = textio.Printable(title), x, y
	for _, face := range []*font.Font{&p.X.Label.TextStyle.Font, &p.Y.Label.TextStyle.Font, &p.X.Tick.Label.Font, &p.Y.Tick.Label.Font, &p.Legend.TextStyle.Font} {
		face.Variant, face.Size = "Sans", 10
	}
	p.Title.TextStyle.Font.Variant = "Sans"
	lines := plotter.NewGrid()
	lines.Vertical.Color, lines.Horizontal.Color = color.Gray{0xe4}, color.Gray{0xe4}
	p.Add(lines)
	return p
}

// decades labels the powers of ten, or the two ends if there are not two between.
func decades(label func(float64) string) plot.Ticker {
	return plot.TickerFunc(func(low, high float64) (ticks []plot.Tick) {
		for power := math.Ceil(math.Log10(low) - 1e-9); power <= math.Log10(high)+1e-9; power++ {
			value := min(max(math.Pow(10, power), low), high)
			ticks = append(ticks, plot.Tick{Value: value, Label: label(value)})
		}
		if len(ticks) < 2 {
			return []plot.Tick{{Value: low, Label: label(low)}, {Value: high, Label: label(high)}}
		}
		return ticks
	})
}

func roundDuration(seconds float64) string {
	return strings.NewReplacer(".00 ", " ", ".0 ", " ").Replace(human.Duration(seconds))
}

func wholeNumber(n float64) string { return humanize.Commaf(math.Round(n)) }

// logarithmic makes an axis that has its data logarithmic, with a little room.
func logarithmic(axis *plot.Axis, label func(float64) string) {
	axis.Min, axis.Max = axis.Min/1.15, axis.Max*1.15
	axis.Scale, axis.Tick.Marker = plot.LogScale{}, decades(label)
}

// lineChart draws series, with the legend underneath so that it hides no data and fits a
// phone. scale is called once the axes have their data.
func lineChart(p *plot.Plot, width vg.Length, all []Series, scale func()) ([]byte, error) {
	const plotHeight, legendRow, columns = 230, 13, 2
	legends, cells := [columns]plot.Legend{p.Legend, p.Legend}, (len(all)+columns-1)/columns
	for i, s := range all {
		line, points, err := plotter.NewLinePoints(s.Points)
		if err != nil {
			return nil, err
		}
		line.Color, line.Width = palette[s.Style%len(palette)], 1.2
		points.Color, points.Shape = line.Color, glyphs[s.Style%len(glyphs)]
		if s.Dashed {
			line.Dashes = []vg.Length{4, 3}
		}
		thumbnails := []plot.Thumbnailer{line}
		p.Add(line)
		if s.Marked {
			p.Add(points)
			thumbnails = append(thumbnails, points)
		}
		legends[i/cells].Add(textio.Printable(s.Name), thumbnails...)
	}
	scale()
	legendHeight := vg.Length(cells*legendRow + 6)
	return svg(width, plotHeight+legendHeight, func(canvas draw.Canvas) {
		p.Draw(draw.Crop(canvas, 4, -12, legendHeight+4, -4))
		for i, legend := range legends {
			legend.Top, legend.Left, legend.Padding = true, true, 2
			legend.Draw(draw.Crop(canvas, 10+vg.Length(i)*width/columns, 0, 0, -plotHeight))
		}
	})
}

// LineChart draws series over a logarithmic x axis, as SVG. That is labelled at the marks, if
// there are a few, and otherwise at the powers of ten.
func LineChart(title, xLabel, yLabel string, all []Series, marks ...float64) ([]byte, error) {
	const mostMarks = 11
	p := newPlot(title, xLabel, yLabel)
	var ticks plot.ConstantTicks
	for _, x := range slices.Compact(slices.Sorted(slices.Values(marks))) {
		ticks = append(ticks, plot.Tick{Value: x, Label: wholeNumber(x)})
	}
	return lineChart(p, 520, all, func() {
		logarithmic(&p.X, wholeNumber)
		if len(ticks) > 0 && len(ticks) <= mostMarks {
			p.X.Tick.Marker = ticks
		}
	})
}

// LinearChart is [LineChart] with an even x axis.
func LinearChart(title, xLabel, yLabel string, all []Series) ([]byte, error) {
	return lineChart(newPlot(title, xLabel, yLabel), 520, all, func() {})
}

func svg(width, height vg.Length, paint func(draw.Canvas)) ([]byte, error) {
	image := vgsvg.New(width, height)
	canvas := draw.New(image)
	canvas.SetColor(color.White)
	canvas.Fill(canvas.Path())
	paint(canvas)
	var out bytes.Buffer
	_, err := image.WriteTo(&out)
	// Without a fall-back, a machine that lacks the font would show a serif one.
	return bytes.ReplaceAll(out.Bytes(), []byte("font-family:Liberation Sans"), []byte("font-family:Liberation Sans,Arial,sans-serif")), err
}

func growthChart(problem *table.Problem, growth table.Growth) ([]byte, error) {
	var all []Series
	for _, curve := range growth.Curves[:min(len(growth.Curves), maxCharts)] {
		s := Series{Name: curve.Contender + "  k=" + exponent(curve), Style: slices.Index(problem.Contenders, curve.Contender), Marked: true}
		for i, n := range curve.Sizes {
			s.Points = append(s.Points, plotter.XY{X: n, Y: curve.Times[i]})
		}
		all = append(all, s)
	}
	p := newPlot(problem.Name+": "+growth.Case, problem.Cases[0].SizeLabel, "")
	return lineChart(p, 320, all, func() { logarithmic(&p.X, wholeNumber); logarithmic(&p.Y, roundDuration) })
}

// barChart draws a case's medians and their intervals on a logarithmic scale.
func barChart(problem *table.Problem, c *table.Row) ([]byte, error) {
	p, cells := newPlot(problem.Name+": "+c.Title(), "", ""), c.Timed()
	slices.Reverse(cells)
	scale := scaleOf(cells)
	var names []string
	for i, cell := range cells {
		y, shade := float64(i), color.RGBA{0x9d, 0xb4, 0xd6, 0xff}
		if standingOf(c, cell).Leads() {
			shade = color.RGBA{0x3f, 0xa8, 0x6b, 0xff}
		}
		low, high := bounds(cell)
		for _, stroke := range []struct {
			from, to float64
			style    draw.LineStyle
		}{{scale.low, cell.Time().Center, draw.LineStyle{Color: shade, Width: 10}}, {low, high, draw.LineStyle{Color: color.Black, Width: 1.5}}} {
			p.Add(&plotter.Line{XYs: plotter.XYs{{X: stroke.from, Y: y}, {X: stroke.to, Y: y}}, LineStyle: stroke.style})
		}
		names = append(names, cell.Column)
	}
	p.NominalY(names...)
	p.Y.Min, p.Y.Max, p.X.Min, p.X.Max = -0.6, float64(len(cells))-0.4, scale.low, scale.high
	p.X.Scale, p.X.Tick.Marker = plot.LogScale{}, decades(roundDuration)
	return svg(320, vg.Length(54+15*len(cells)), func(canvas draw.Canvas) { p.Draw(draw.Crop(canvas, 4, -10, 4, -4)) })
}

// logScale is a range of times between two powers of ten.
type logScale struct{ low, high float64 }

// bounds returns a cell's interval, or just its median if it has too few samples.
func bounds(cell *table.Cell) (low, high float64) {
	if math.IsInf(cell.Time().Hi, 0) {
		return cell.Time().Center, cell.Time().Center
	}
	return cell.Time().Lo, cell.Time().Hi
}

func scaleOf(cells []*table.Cell) logScale {
	const shortest = 1e-12
	least, most := math.Inf(1), shortest
	for _, cell := range cells {
		low, high := bounds(cell)
		least, most = min(least, max(low, shortest)), max(most, high)
	}
	return logScale{math.Pow(10, math.Floor(math.Log10(least/1.5))), math.Pow(10, math.Ceil(math.Log10(most)))}
}

// percent returns how far along the scale a time lies.
func (s logScale) percent(seconds float64) float64 {
	return math.Round(1000*math.Log(max(seconds, s.low)/s.low)/math.Log(s.high/s.low)) / 10
}
