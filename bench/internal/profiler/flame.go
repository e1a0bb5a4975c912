package profiler

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/google/pprof/profile"
)

// frame is a function at one place in the call tree.
type frame struct {
	name       string
	total, own int64
	callees    map[string]*frame
}

var (
	typeArguments = regexp.MustCompile(`\[.*\]`)
	importPath    = regexp.MustCompile(`^.*/`)
)

// callTree adds up a profile's CPU time, or its allocated bytes. Stacks start at the
// timed loop, since the frames above it are the same in all.
func callTree(p *profile.Profile) *frame {
	column := slices.IndexFunc(p.SampleType, func(t *profile.ValueType) bool { return t.Type == "cpu" || t.Type == "alloc_space" })
	root := &frame{name: "all", callees: map[string]*frame{}}
	for _, sample := range p.Sample {
		if column < 0 || sample.Value[column] <= 0 {
			continue
		}
		var stack []string
		for _, location := range sample.Location {
			for _, line := range location.Line {
				stack = append(stack, importPath.ReplaceAllString(typeArguments.ReplaceAllString(line.Function.Name, ""), ""))
			}
		}
		if loop := slices.Index(stack, "suite.Loop"); loop >= 0 {
			stack = stack[:loop+1]
		}
		root.add(stack, sample.Value[column])
	}
	return root
}

// add counts a stack that is given from its innermost function outwards.
func (f *frame) add(stack []string, value int64) {
	f.total += value
	for _, name := range slices.Backward(stack) {
		if f.callees[name] == nil {
			f.callees[name] = &frame{name: name, callees: map[string]*frame{}}
		}
		f = f.callees[name]
		f.total += value
	}
	f.own += value
}

func (f *frame) addOwn(sums map[string]int64) {
	if f.own > 0 {
		sums[f.name] += f.own
	}
	for _, callee := range f.callees {
		callee.addOwn(sums)
	}
}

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
		if b.Label = strings.TrimPrefix(b.Label, "."); pkg == "runtime" || function == "" {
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
