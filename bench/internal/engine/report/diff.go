package report

import (
	"fmt"
	"io"
	"math"
	"strings"

	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/gate"
	"example.com/gridlab/bench/internal/sys/human"
	"example.com/gridlab/bench/internal/sys/textio"
)

// WriteDiff prints a table for each package and unit, the benchmarks that only one
// side has, and what the gate found.
func WriteDiff(w io.Writer, d *gate.Diff, decision gate.Decision) {
	var order [][2]string
	tables := map[[2]string][][]string{}
	for _, row := range d.Rows {
		key := [2]string{row.Package, row.Unit}
		if tables[key] == nil {
			order = append(order, key)
			tables[key] = [][]string{{row.Unit, "old", "", "new", "", "change", "95%", "verdict"}}
		}
		bounds := ""
		if !math.IsInf(row.High, 0) {
			bounds = fmt.Sprintf("[%s, %s]", change(row.Low), change(row.High))
		}
		tables[key] = append(tables[key], []string{
			strings.TrimPrefix(row.Name, "Benchmark"),
			amount(row.Old.Center, row.Unit), spread(row.Old), amount(row.New.Center, row.Unit), spread(row.New),
			change(row.Ratio), bounds, row.VerdictWords(),
		})
	}
	line := func(text string) { fmt.Fprintln(w, textio.Printable(text)) }
	for i, key := range order {
		if key[0] != "" && (i == 0 || order[i-1][0] != key[0]) {
			line("pkg: " + key[0])
		}
		writeColumns(w, tables[key], "lrlrlrll")
		line("")
	}
	for _, name := range d.OnlyOld {
		line("only in old: " + name)
	}
	for _, name := range d.OnlyNew {
		line("only in new: " + name)
	}
	for _, o := range d.Failed {
		line("failed in new: " + o.String())
	}
	for _, row := range decision.Regressions {
		line(fmt.Sprintf("regression: %s %s %s", row.Name, row.Unit, change(row.Ratio)))
	}
	if decision.Passed() {
		line(fmt.Sprintf("passed: none of %s is significantly worse by more than %s", human.Plural(decision.Gated, "comparison"), decision.Threshold))
	}
}

func amount(value float64, unit string) string {
	if strings.HasPrefix(unit, "sec/") && value >= 0 {
		return human.Duration(value)
	}
	return benchunit.Scale(value, benchunit.ClassOf(unit))
}

func change(ratio float64) string {
	return strings.Replace(fmt.Sprintf("%+.1f%%", 100*(ratio-1)), "Inf", "∞", 1)
}
