package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/results"
)

// methods says how a run measured its benchmarks, as names and values. Each method is given
// once with its benchmarks. The commonest comes last, and has all the others.
func methods(run results.Run) (facts [][2]string) {
	var order []string
	names := map[string][]string{}
	for _, m := range run.Methods {
		if m.How == "" {
			continue // the run ended before this one began
		}
		method := m.How
		if m.Why != "" {
			method += " (" + m.Why + ")"
		}
		if names[method] == nil {
			order = append(order, method)
		}
		names[method] = append(names[method], strings.TrimPrefix(m.Benchmark, "Benchmark"))
	}
	slices.SortStableFunc(order, func(a, b string) int { return cmp.Compare(len(names[a]), len(names[b])) })
	for i, method := range order {
		const listed = 5
		which := strings.Join(names[method], ", ")
		if count := len(names[method]); count > listed && len(order) == 1 {
			which = fmt.Sprint("all ", count)
		} else if count > listed && i == len(order)-1 {
			which = fmt.Sprint("the other ", count)
		}
		facts = append(facts, [2]string{"Method", method + ": " + which})
	}
	return facts
}

func methodLines(run results.Run) (lines []string) {
	for _, fact := range methods(run) {
		lines = append(lines, "measured by "+fact[1])
	}
	return lines
}
