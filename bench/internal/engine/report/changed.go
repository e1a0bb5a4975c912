package report

import (
	"fmt"
	"strings"

	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// onlyTests follows the verdict on a benchmark that changed, while the code that it runs did not.
const onlyTests = "only its tests changed"

// changedBenchmarks has a line for each that was judged in several ways, or would have been.
func (d Diff) changedBenchmarks(entries []entry) (lines []string) {
	for _, e := range entries {
		for _, c := range e.changes {
			if len(c.Ways) > 0 {
				lines = append(lines, table.Label(e.Package, e.Title())+d.Of(c.Column)+" "+waysWords(c.Measure))
			}
		}
	}
	return lines
}

// waysWords says what was done about a benchmark that changed, and gives all its ratios.
func waysWords(m *table.Measure) string {
	var ratios []string
	for _, way := range m.Ways {
		ratios = append(ratios, human.Change(way.Change.Ratio)+" "+way.Tests.Words())
	}
	how := []string{"no other pair of code and tests runs it", "the first counts, since no third pair of code and tests runs it", "the middle one counts"}[len(ratios)-1]
	return fmt.Sprintf("changed too: %s; %s", strings.Join(ratios, ", "), how)
}

type waysJSON struct {
	// Tests names the one of the Ratios that counts.
	Tests  table.Tests               `json:"tests,omitempty"`
	Ratios map[table.Tests]ratioJSON `json:"ratios,omitempty"`
}

func waysJSONOf(m *table.Measure) waysJSON {
	if len(m.Ways) == 0 {
		return waysJSON{}
	}
	out := waysJSON{m.Tests, map[table.Tests]ratioJSON{}}
	for _, way := range m.Ways {
		out.Ratios[way.Tests] = ratioJSONOf(way.Change)
	}
	return out
}
