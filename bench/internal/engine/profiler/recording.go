package profiler

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/pprof/profile"

	"example.com/gridlab/bench/internal/engine/subject"
)

// recording is a profile that holds only the timed work of a benchmark's operations.
type recording struct {
	*profile.Profile
	source     *source
	operations int
	loop       string
	samples    []sample
	// tick is what one sample of a CPU profile adds to an operation, and otherwise 0.
	tick float64
}

// sample is a stack, from the innermost function out to the timed loop, and its cost for one operation.
type sample struct {
	cost  float64
	stack []string
	// places has the lines of the user's own code in it, and callee the library's function that the first of them calls.
	places []place
	callee string
	// inlined is how many of the places lie in the same machine code as the first.
	inlined int
}

// ownCall returns the innermost line of the user's code, and the calls at which that was inlined.
func (s sample) ownCall() []place { return s.places[:s.inlined] }

// elsewhere stands for all that the runtime does by itself.
const elsewhere = "runtime: garbage collection and scheduling"

// function returns the user's function that is charged for it. The cost of a library goes to its caller.
func (s sample) function() string {
	switch {
	case len(s.places) > 0:
		return s.places[0].name
	case strings.HasPrefix(s.stack[0], "runtime."), strings.HasPrefix(s.stack[len(s.stack)-1], "runtime."):
		return elsewhere
	}
	return s.stack[0]
}

// parse takes the set-up and the harness out of a profile.
func parse(recorded subject.Profile, source *source) (*recording, error) {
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
	r := &recording{Profile: p, source: source, operations: max(recorded.Operations, 1), loop: recorded.Loop}
	return r, r.readSamples()
}

// merge joins the rounds of one side.
func merge(rounds []*recording) (_ *recording, err error) {
	r := &recording{source: rounds[0].source, loop: rounds[0].loop}
	var profiles []*profile.Profile
	for _, round := range rounds {
		profiles, r.operations = append(profiles, round.Profile), r.operations+round.operations
	}
	if r.Profile, err = profile.Merge(profiles); err != nil {
		return nil, err
	}
	return r, r.readSamples()
}

func (r *recording) readSamples() error {
	column := subject.CostColumn(r.Profile)
	if column < 0 {
		return errors.New("it has no CPU time, allocated bytes or waits")
	}
	if r.SampleType[column].Type == "cpu" {
		r.tick = float64(r.Period) / float64(r.operations)
	}
	r.Sample = slices.DeleteFunc(r.Sample, func(raw *profile.Sample) bool {
		s, isWork := r.read(raw)
		if s.cost = float64(raw.Value[column]) / float64(r.operations); !isWork || s.cost <= 0 {
			return true
		}
		r.samples = append(r.samples, s)
		return false
	})
	for _, m := range r.Mapping {
		m.File = filepath.Base(m.File)
	}
	return nil
}

// read is false for what is not timed, and for the harness: package testing, the profiler itself, and
// what the main goroutine does outside the loop.
func (r *recording) read(raw *profile.Sample) (s sample, isWork bool) {
	timer, ownDepth := asItWas, 0
	for depth, location := range raw.Location {
		for _, line := range location.Line {
			symbol, name := line.Function.Name, r.shortName(line.Function.Name)
			switch {
			case name == r.loop:
				s.stack = append(s.stack, name)
				return s, timer != stopped
			case symbol == "runtime.main", strings.HasPrefix(symbol, "runtime/pprof."), isTestingItself(symbol):
				return s, false
			}
			if f := r.source.locate(line.Function.Filename); f != nil {
				if len(s.places) == 0 && len(s.stack) > 0 {
					s.callee, ownDepth = s.stack[len(s.stack)-1], depth
				}
				if s.places = append(s.places, r.source.at(f, int(line.Line), name)); depth == ownDepth {
					s.inlined++
				}
				timer = cmp.Or(timer, f.timerOf(line).at(int(line.Line)))
			}
			s.stack = append(s.stack, name)
		}
	}
	return s, len(s.stack) > 0 && timer != stopped
}

func isTestingItself(symbol string) bool {
	return strings.HasPrefix(symbol, "testing.") && !strings.Contains(symbol, "RunParallel")
}

// shortName gives a function with its package's name in place of the path, and without type arguments.
func (r *recording) shortName(symbol string) string {
	if start, end := strings.Index(symbol, "["), strings.LastIndex(symbol, "]"); 0 <= start && start < end {
		symbol = symbol[:start] + symbol[end+1:]
	}
	folder := symbol[:strings.LastIndex(symbol, "/")+1]
	last, function, hasPackage := strings.Cut(symbol[len(folder):], ".")
	if !hasPackage {
		return symbol
	}
	// The linker escapes the dots at the end of a path.
	path, _ := url.PathUnescape(folder + last)
	return cmp.Or(r.source.Names[path], last) + "." + function
}

// costs adds up the samples by a key. Those with the zero key are left out.
func costs[K string | lineCall](r *recording, keyOf func(sample) K) map[K]float64 {
	sums := map[K]float64{}
	for _, s := range r.samples {
		if key := keyOf(s); key != *new(K) {
			sums[key] += s.cost
		}
	}
	return sums
}

// lineCall is a line, with any library function that it calls.
type lineCall struct {
	place
	callee string
}

func (s sample) lineCall() lineCall {
	if len(s.places) == 0 {
		return lineCall{}
	}
	return lineCall{s.places[0], s.callee}
}

// largest returns the keys of the largest few values.
func largest[K string | lineCall](values map[K]float64, count int) []K {
	keys := slices.SortedFunc(maps.Keys(values), func(a, b K) int {
		return cmp.Or(cmp.Compare(values[b], values[a]), cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)))
	})
	return keys[:min(len(keys), count)]
}
