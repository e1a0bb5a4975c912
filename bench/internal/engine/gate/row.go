package gate

import (
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchmath"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/stats"
)

// Row is one unit of one benchmark.
type Row struct {
	Package, Name, Unit string
	// Config is what tells the benchmark from others of its name, if there are any. Title
	// is the name with that.
	Config, Title          string
	Old, New               benchmath.Summary
	OldSamples, NewSamples int
	stats.Comparison
	// better is 1 if more is better, -1 if less is, and 0 if that is unknown.
	better int
}

// flickers reports whether a count that go test rounds down only flips between two
// neighbours, and the sides share one of them. The true counts may then be all but equal.
func flickers(unit string, before, after []float64) bool {
	if unit != results.UnitAllocs && unit != results.UnitBytes {
		return false
	}
	values := slices.Compact(slices.Sorted(slices.Values(slices.Concat(before, after))))
	return len(values) == 2 && values[1]-values[0] == 1 && (!constant(before) || !constant(after))
}

func constant(values []float64) bool { return slices.Min(values) == slices.Max(values) }

// isExact reports whether a Unit line says that the unit has no noise.
func isExact(unit string, files ...benchfmt.UnitMetadataMap) bool {
	return slices.ContainsFunc(files, func(units benchfmt.UnitMetadataMap) bool { return units.GetAssumption(unit) == benchmath.AssumeExact })
}

// direction goes by a Unit line, and then by Go's habits: rates are to be high, and
// times, sizes and amounts per operation low.
func direction(unit string, files ...benchfmt.UnitMetadataMap) int {
	for _, units := range files {
		if units.Get(unit, "better") != nil {
			return units.GetBetter(unit)
		}
	}
	top, bottom, _ := strings.Cut(unit, "/")
	words := strings.Split(top, "-")
	switch {
	case slices.Contains([]string{"s", "sec", "second", "ms", "us", "µs", "ns"}, bottom):
		return 1
	case bottom == "op", slices.Contains([]string{"sec", "ms", "us", "µs", "B", "bytes", "allocs", "cycles"}, words[len(words)-1]):
		return -1
	}
	return 0
}
