package profiler

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"
)

//go:embed flame.html
var flameSource string

// box is a frame as the page shows it.
type box struct {
	ID                 int
	Label, Title, Kind string
	Width              float64 // in percent of its caller
	Callees            []box
}

// flameGraph draws a call tree. A differential one colours each frame by its change.
type flameGraph struct {
	Benchmark    string
	Differential bool
	root         *frame
	amount       func(float64) string
	boxes        int
	// narrowest is the width below which a frame is left out.
	narrowest float64
}

func (g *flameGraph) write(w io.Writer) error {
	const finest = 500
	g.narrowest = g.root.width() / finest
	top := g.boxOf(g.root, g.root.width(), g.root.width())
	top.Width = 100
	return template.Must(template.New("flame").Parse(flameSource)).Execute(w, struct {
		*flameGraph
		Old, New string
		Root     box
	}{g, g.amount(g.root.total[0]), g.amount(g.root.total[1]), top})
}

func (g *flameGraph) boxOf(f *frame, width, callerWidth float64) box {
	g.boxes++
	b := g.describe(f)
	b.ID, b.Width = g.boxes, 100*width/cmp.Or(callerWidth, 1)
	widths := map[*frame]float64{}
	for _, callee := range f.callees {
		widths[callee] = callee.width()
	}
	for _, callee := range slices.SortedFunc(maps.Keys(widths), func(x, y *frame) int { return cmp.Or(cmp.Compare(widths[y], widths[x]), cmp.Compare(x.name, y.name)) }) {
		if widths[callee] >= g.narrowest {
			b.Callees = append(b.Callees, g.boxOf(callee, widths[callee], width))
		}
	}
	return b
}

func (g *flameGraph) describe(f *frame) box {
	// The function comes first, since a narrow box shows only the start of its label.
	pkg, function, _ := strings.Cut(f.name, ".")
	label := strings.TrimPrefix(cmp.Or(function[strings.LastIndex(function, ").")+1:], f.name), ".")
	whole := cmp.Or(g.root.total[0], g.root.total[1], 1)
	if !g.Differential {
		share := fmt.Sprintf("%.1f%%", 100*f.total[1]/whole)
		b := box{Label: label + " " + share, Title: fmt.Sprintf("%s: %s, %s", f.name, g.amount(f.total[1]), share), Kind: "code"}
		if pkg == "runtime" || function == "" {
			b.Kind = "runtime"
		}
		return b
	}
	change := f.total[1] - f.total[0]
	b := box{Label: label + " " + signed(change, g.amount), Title: fmt.Sprintf("%s: %s → %s", f.name, g.amount(f.total[0]), g.amount(f.total[1])), Kind: "same"}
	const slight, large = 0.02, 0.1 // of the whole operation
	switch share := change / whole; {
	case share > large:
		b.Kind = "much-more"
	case share > slight:
		b.Kind = "more"
	case share < -large:
		b.Kind = "much-less"
	case share < -slight:
		b.Kind = "less"
	}
	return b
}

func signed(change float64, amount func(float64) string) string {
	if change < 0 {
		return "-" + amount(-change)
	}
	return "+" + amount(change)
}
