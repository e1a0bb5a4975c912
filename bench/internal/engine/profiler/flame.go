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

func writeFlameGraph(w io.Writer, benchmark string, root *frame, amount func(int64) string) error {
	const narrowest = 500 // a frame under this share of the whole is left out
	count := 0
	var boxOf func(f *frame, callerTotal int64) box
	boxOf = func(f *frame, callerTotal int64) box {
		count++
		share := fmt.Sprintf("%.1f%%", 100*float64(f.total)/float64(max(root.total, 1)))
		// The function comes first, since a narrow box shows only the start of its label.
		pkg, function, _ := strings.Cut(f.name, ".")
		b := box{
			ID: count, Label: cmp.Or(function[strings.LastIndex(function, ").")+1:], f.name) + " " + share,
			Title: fmt.Sprintf("%s: %s, %s", f.name, amount(f.total), share), Kind: "code",
			Width: 100 * float64(f.total) / float64(max(callerTotal, 1)),
		}
		b.Label = strings.TrimPrefix(b.Label, ".")
		if pkg == "runtime" || function == "" {
			b.Kind = "runtime"
		}
		for _, callee := range slices.SortedFunc(maps.Values(f.callees), func(x, y *frame) int {
			return cmp.Or(cmp.Compare(y.total, x.total), cmp.Compare(x.name, y.name))
		}) {
			if callee.total >= root.total/narrowest {
				b.Callees = append(b.Callees, boxOf(callee, f.total))
			}
		}
		return b
	}
	top := boxOf(root, root.total)
	top.Width = 100
	return template.Must(template.New("flame").Parse(flameSource)).Execute(w, struct {
		Benchmark, Total string
		Root             box
	}{benchmark, amount(root.total), top})
}
