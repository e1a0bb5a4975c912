package profiler

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/pprof/profile"

	"example.com/gridlab/bench/internal/engine/subject"
)

// recording is a profile that holds only the work of a benchmark's operations.
type recording struct {
	*profile.Profile
	operations int
	// column is where a sample has its CPU time, or its allocated bytes.
	column int
	loop   string
}

// parse takes the set-up and the harness out of a profile. Paths in the user's own code
// become relative, since that code may have been built from a temporary copy.
func parse(recorded subject.Profile) (*recording, error) {
	p, err := profile.ParseData(recorded.Data)
	if err == nil && recorded.Baseline != nil {
		var baseline *profile.Profile
		if baseline, err = profile.ParseData(recorded.Baseline); err == nil {
			baseline.Scale(-1)
			p, err = profile.Merge([]*profile.Profile{p, baseline})
		}
	}
	if err != nil {
		return nil, err
	}
	r := &recording{Profile: p, operations: max(recorded.Operations, 1), loop: recorded.Loop}
	r.column = slices.IndexFunc(p.SampleType, func(t *profile.ValueType) bool { return t.Type == "cpu" || t.Type == "alloc_space" })
	if r.column < 0 {
		return nil, errors.New("it has neither CPU time nor allocated bytes")
	}
	p.Sample = slices.DeleteFunc(p.Sample, func(s *profile.Sample) bool {
		_, isWork := r.stack(s)
		return !isWork || s.Value[r.column] <= 0
	})
	for _, f := range p.Function {
		if recorded.Source != "" {
			f.Filename = strings.TrimPrefix(f.Filename, filepath.ToSlash(recorded.Source)+"/")
		}
	}
	for _, m := range p.Mapping {
		m.File = filepath.Base(m.File)
	}
	return r, nil
}

// stack returns a sample's functions from the innermost out to the timed loop. It is false
// for the harness: package testing, the profiler itself, and what the main goroutine does
// outside the loop.
func (r *recording) stack(s *profile.Sample) (stack []*profile.Function, isWork bool) {
	for _, location := range s.Location {
		for _, line := range location.Line {
			stack = append(stack, line.Function)
			switch name := line.Function.Name; {
			case shortName(name) == r.loop:
				return stack, true
			case name == "runtime.main", strings.HasPrefix(name, "runtime/pprof."), strings.HasPrefix(name, "testing.") && !strings.Contains(name, "RunParallel"):
				return nil, false
			}
		}
	}
	return stack, len(stack) > 0
}

// shortName leaves out a function's import path and its type arguments.
func shortName(name string) string {
	if start, end := strings.Index(name, "["), strings.LastIndex(name, "]"); 0 <= start && start < end {
		name = name[:start] + name[end+1:]
	}
	return name[strings.LastIndex(name, "/")+1:]
}

// costs returns what each function costs an operation by itself. If callers is set, the
// cost of a library's function goes to the user's own function that called it.
func (r *recording) costs(callers bool) map[string]float64 {
	costs := map[string]float64{}
	for _, s := range r.Sample {
		stack, _ := r.stack(s)
		own := slices.IndexFunc(stack, func(f *profile.Function) bool {
			return !callers || filepath.IsLocal(f.Filename) && !strings.HasPrefix(f.Filename, "<")
		})
		name := shortName(stack[max(own, 0)].Name)
		if own < 0 && strings.HasPrefix(name, "runtime.") {
			name = "runtime: garbage collection and scheduling"
		}
		costs[name] += r.perOperation(s)
	}
	return costs
}

func (r *recording) perOperation(s *profile.Sample) float64 {
	return float64(s.Value[r.column]) / float64(r.operations)
}

// tick returns what one sample of a CPU profile adds to an operation, and otherwise 0.
func (r *recording) tick() float64 {
	if r.SampleType[r.column].Type != "cpu" {
		return 0
	}
	return float64(r.Period) / float64(r.operations)
}

// frame is a function at one place in the call tree. It has a cost for each operation on
// the old side and on the new, which are equal if there is only one profile.
type frame struct {
	name       string
	total, own [2]float64
	callees    map[string]*frame
}

func callTree(before, after *recording) *frame {
	root := &frame{name: "all", callees: map[string]*frame{}}
	for side, r := range []*recording{before, after} {
		for _, s := range r.Sample {
			stack, _ := r.stack(s)
			f, cost := root, r.perOperation(s)
			f.total[side] += cost
			for _, function := range slices.Backward(stack) {
				name := shortName(function.Name)
				if f.callees[name] == nil {
					f.callees[name] = &frame{name: name, callees: map[string]*frame{}}
				}
				f = f.callees[name]
				f.total[side] += cost
			}
			f.own[side] += cost
		}
	}
	return root
}

// width gives room to what either side has, so that work that is gone still shows.
func (f *frame) width() float64 {
	width := max(f.own[0], f.own[1])
	for _, callee := range f.callees {
		width += callee.width()
	}
	return width
}
