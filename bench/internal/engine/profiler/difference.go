package profiler

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/atomicfile"
)

// Difference is how the profile of a benchmark changed between two sides.
type Difference struct {
	records.Name
	// Variant is that of the new side.
	Variant string `json:"variant,omitempty"`
	// Kind says whether costs are nanoseconds of CPU time, or allocated bytes.
	Kind subject.ProfileKind `json:"kind"`
	// Functions are those whose cost changed most, the largest change first.
	Functions []Change `json:"functions"`
	// These are the paths of its files.
	FlameGraph string `json:"flame_graph"`
	OldProfile string `json:"old_profile"`
	NewProfile string `json:"new_profile"`
}

// Change is what a function costs an operation on each side. That includes its calls into
// libraries, but not those to the user's other functions.
type Change struct {
	Function string  `json:"function"`
	Old      float64 `json:"old"`
	New      float64 `json:"new"`
}

// Title names the benchmark, and any variant.
func (d Difference) Title() string {
	return strings.TrimSuffix(d.Benchmark+" with "+d.Variant, " with ")
}

// Table returns the functions in words, under a header.
func (d Difference) Table() [][]string {
	amount := NewFiles("", d.Kind).amount
	table := [][]string{{"function", "old", "new", "change per op"}}
	for _, c := range d.Functions {
		table = append(table, []string{c.Function, amount(c.Old), amount(c.New), signed(c.New-c.Old, amount)})
	}
	return table
}

// WriteDifference compares two profiles of a benchmark, and writes both with their
// differential flame graph.
func (f *Files) WriteDifference(name records.Name, oldProfile, newProfile subject.Profile) (Difference, error) {
	before, errBefore := parse(oldProfile)
	after, errAfter := parse(newProfile)
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return Difference{}, fmt.Errorf("the profile of %s: %w", name.Benchmark, err)
	}
	stem, root := f.stem(name.Benchmark), callTree(before, after)
	d := Difference{Name: name, Kind: f.kind, Functions: []Change{}, FlameGraph: stem + ".html", OldProfile: stem + ".old.pprof", NewProfile: stem + ".new.pprof"}
	const negligible = 0.01 // of the whole operation
	olds, news := before.costs(true), after.costs(true)
	changes := maps.Clone(news)
	for function, cost := range olds {
		changes[function] -= cost
	}
	for _, function := range largest(changes) {
		// A CPU profile counts ticks, so a change of a few of them is chance.
		if change := math.Abs(changes[function]); change > negligible*max(root.total[0], root.total[1]) && change > 3*max(before.tick(), after.tick()) {
			d.Functions = append(d.Functions, Change{function, olds[function], news[function]})
		}
	}
	graph := &flameGraph{Benchmark: name.Benchmark, Differential: true, root: root, amount: f.amount}
	return d, cmp.Or(f.writeProfile(d.OldProfile, before, before.operations), f.writeProfile(d.NewProfile, after, before.operations), atomicfile.Write(d.FlameGraph, graph.write))
}

// largest returns the few functions whose values are furthest from 0.
func largest(values map[string]float64) []string {
	const shown = 8
	names := slices.SortedFunc(maps.Keys(values), func(a, b string) int {
		return cmp.Or(cmp.Compare(math.Abs(values[b]), math.Abs(values[a])), cmp.Compare(a, b))
	})
	return names[:min(len(names), shown)]
}
