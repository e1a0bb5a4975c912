package profiler

import (
	"regexp"
	"slices"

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
func callTree(p *profile.Profile, timedLoop string) *frame {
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
		if loop := slices.Index(stack, timedLoop); loop >= 0 {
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
