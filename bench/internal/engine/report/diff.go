package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchunit"

	"example.com/gridlab/bench/internal/engine/gate"
	"example.com/gridlab/bench/internal/engine/profiler"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/sys/human"
)

// Diff is all that is shown of a comparison between an old and a new side.
type Diff struct {
	*gate.Diff
	gate.Decision
	Profiles []profiler.Difference
}

// diffTable is the rows of one unit in one package, under a header.
type diffTable struct {
	Package string
	Cells   [][]string
}

const diffAlignment = "lrlrlrlrl"

// tables ends each table of several rows with their geometric mean.
func (d Diff) tables() (tables []diffTable) {
	var order [][2]string
	groups := map[[2]string][]*gate.Row{}
	for _, row := range d.Rows {
		key := [2]string{row.Package, row.Unit}
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], row)
	}
	for _, key := range order {
		cells := [][]string{{key[1], "old", "", "new", "", "change", "95%", "samples", "verdict"}}
		for _, row := range groups[key] {
			cells = append(cells, []string{
				strings.TrimPrefix(row.Title, "Benchmark"), amount(row.Old.Center, row.Unit), spread(row.Old), amount(row.New.Center, row.Unit), spread(row.New),
				change(row.Ratio), changeInterval(row), sampleCount(row), d.verdictWords(row),
			})
		}
		if mean, count := geometricMean(groups[key]); count > 1 {
			title := "geomean"
			if count < len(groups[key]) {
				title += fmt.Sprintf(" of the %d above 0", count)
			}
			cells = append(cells, []string{title, "", "", "", "", change(mean), "", "", ""})
		}
		tables = append(tables, diffTable{key[0], cells})
	}
	return tables
}

// geometricMean is of the ratios of the rows that are positive on both sides.
func geometricMean(rows []*gate.Row) (mean float64, count int) {
	sum := 0.0
	for _, row := range rows {
		if row.Old.Center > 0 && row.New.Center > 0 {
			sum, count = sum+math.Log(row.Ratio), count+1
		}
	}
	return math.Exp(sum / float64(count)), count
}

// changes returns a table of the rows that changed, the worse ones first, or nil.
func (d Diff) changes() [][]string {
	rows := slices.DeleteFunc(slices.Clone(d.Rows), func(row *gate.Row) bool { return !row.Changed() })
	if len(rows) == 0 {
		return nil
	}
	place := map[gate.Verdict]int{gate.Worse: 0, gate.Better: 1, gate.Undecided: 2}
	slices.SortStableFunc(rows, func(a, b *gate.Row) int { return place[a.Judge(d.Threshold)] - place[b.Judge(d.Threshold)] })
	table := [][]string{{"package", "benchmark", "unit", "old", "new", "change", "95%", "verdict"}}
	for _, row := range rows {
		table = append(table, []string{
			row.Package, strings.TrimPrefix(row.Title, "Benchmark"), row.Unit, amount(row.Old.Center, row.Unit), amount(row.New.Center, row.Unit),
			change(row.Ratio), changeInterval(row), d.verdictWords(row),
		})
	}
	table, _ = withoutEmptyColumns(table, "")
	return table
}

// tally counts the verdicts in a phrase.
func (d Diff) tally() string {
	counts := map[gate.Verdict]int{}
	for _, row := range d.Rows {
		counts[row.Judge(d.Threshold)]++
	}
	var parts []string
	for _, verdict := range []gate.Verdict{gate.Worse, gate.Better, gate.Same, gate.Undecided} {
		if counts[verdict] > 0 {
			parts = append(parts, fmt.Sprint(counts[verdict], " ", verdict))
		}
	}
	if len(d.Failed) > 0 {
		parts = append(parts, fmt.Sprint(len(d.Failed), " failed"))
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing was compared")
}

// leftOut lists the benchmarks that were not compared, each with its reason.
func (d Diff) leftOut() (lines []string) {
	for _, name := range d.OnlyOld {
		lines = append(lines, "only in old: "+name)
	}
	for _, name := range d.OnlyNew {
		lines = append(lines, "only in new: "+name)
	}
	return append(lines, d.Idle...)
}

// conclusion lists what failed, what the gate found, and how much it did not see.
func (d Diff) conclusion() (lines []string) {
	for _, o := range d.Failed {
		lines = append(lines, "failed in new: "+gate.Label(o.Package, o.String()))
	}
	for _, row := range d.Regressions {
		lines = append(lines, "regression: "+gate.Label(row.Package, fmt.Sprintf("%s %s %s", row.Title, row.Unit, change(row.Ratio))))
	}
	var last []string
	if d.Passed() && d.Gated > 0 {
		last = append(last, fmt.Sprintf("passed: none of %s is significantly worse by more than %s", human.Plural(d.Gated, "comparison"), d.Threshold))
	}
	if missed := d.Missed.String(); missed != "" {
		last = append(last, missed)
	}
	if len(last) > 0 {
		lines = append(lines, strings.Join(last, "; "))
	}
	return lines
}

// cautions lists what a reader must know besides the figures.
func (d Diff) cautions() []string {
	lines := slices.Clone(d.Notes)
	for _, doubt := range d.Doubts {
		lines = append(lines, doubt.Error())
	}
	return lines
}

// sides names the two sides: by their commits if they are of one run, or else their files.
func (d Diff) sides() (before, after string) {
	if d.Paired && d.Old.Run.Machine.Commit != d.New.Run.Machine.Commit {
		return d.Old.Run.Machine.Commit, d.New.Run.Machine.Commit
	}
	return d.Old.Name, d.New.Name
}

func (d Diff) legend() string {
	return fmt.Sprintf("Brackets are 95%% intervals. Better and worse are significant after correcting for the number of comparisons. "+
		"Same means that the whole interval lies within ±%.4g%%, and undecided that it is too wide to say.", 100*d.Threshold.OrDefault())
}

func (d Diff) verdictWords(row *gate.Row) string {
	verdict := row.Judge(d.Threshold)
	switch {
	case row.Verdict == stats.TooFew:
		return tooFew
	case row.Changed() && !row.Gated():
		return map[stats.Verdict]string{stats.Lower: "lower", stats.Higher: "higher"}[row.Verdict]
	case row.Changed() && strings.HasPrefix(row.Unit, "sec/") && (verdict == gate.Better) == (row.Verdict == stats.Lower):
		return map[stats.Verdict]string{stats.Lower: "faster", stats.Higher: "slower"}[row.Verdict]
	}
	return string(verdict)
}

func sampleCount(row *gate.Row) string {
	if row.OldSamples == row.NewSamples {
		return strconv.Itoa(row.OldSamples)
	}
	return fmt.Sprintf("%d+%d", row.OldSamples, row.NewSamples)
}

func amount(value float64, unit string) string {
	switch {
	case strings.HasPrefix(unit, "sec/") && value >= 0:
		return human.Duration(value)
	case value == math.Trunc(value) && math.Abs(value) < 1000:
		return fmt.Sprint(value)
	}
	return benchunit.Scale(value, benchunit.ClassOf(unit))
}

func change(ratio float64) string {
	return strings.Replace(fmt.Sprintf("%+.1f%%", 100*(ratio-1)), "Inf", "∞", 1)
}

func changeInterval(row *gate.Row) string {
	if !row.HasInterval() {
		return ""
	}
	return fmt.Sprintf("[%s, %s]", change(row.Low), change(row.High))
}
