// Package report shows an analysis as text, as an HTML page and as Markdown.
package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/perf/benchmath"

	"example.com/gridlab/bench/internal/analysis"
	"example.com/gridlab/bench/internal/results"
	"example.com/gridlab/bench/internal/stats"
)

const missing = "–"

// figure writes a number to three significant digits, or all its whole digits.
func figure(v float64) string {
	size := math.Abs(v)
	switch {
	case math.IsInf(v, 0):
		return "∞"
	case size >= 1e15 || size < 1e-4:
		return strconv.FormatFloat(v, 'g', 3, 64)
	case size >= 99.95:
		return humanize.Comma(int64(math.Round(v)))
	}
	return strconv.FormatFloat(v, 'f', 2-int(math.Floor(math.Log10(size*1.0005))), 64)
}

// Duration writes seconds in a fitting unit.
func Duration(seconds float64) string {
	if math.IsNaN(seconds) {
		return missing
	}
	for _, unit := range []string{" s", " ms", " µs", " ns"} {
		if seconds >= 0.9995 || unit == " ns" && seconds == 0 {
			return figure(seconds) + unit
		}
		seconds *= 1000
	}
	return figure(seconds) + " ps"
}

// Size writes bytes in a fitting unit.
func Size(bytes float64) string {
	if math.IsNaN(bytes) {
		return missing
	}
	return humanize.IBytes(uint64(max(bytes, 0)))
}

func count(v float64) string {
	if math.IsNaN(v) {
		return missing
	}
	return humanize.Commaf(math.Round(10*v) / 10)
}

func spread(s benchmath.Summary) string { return "±" + s.PctRangeString() }

func ratio(c *stats.Comparison) string { return figure(c.Ratio) + "×" }

func interval(c *stats.Comparison) string {
	if math.IsInf(c.High, 0) {
		return ""
	}
	return fmt.Sprintf("[%s, %s]", figure(c.Low), figure(c.High))
}

func ratioWithInterval(c *stats.Comparison) string {
	return strings.TrimSpace(ratio(c) + " " + interval(c))
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func caseTitle(c *analysis.Case) string {
	title := c.Name
	if c.N > 0 {
		title += " n=" + strconv.Itoa(c.N)
	}
	if c.Threads > 1 {
		title += fmt.Sprintf(" (%d threads)", c.Threads)
	}
	return strings.TrimSpace(title)
}

// cells is a row in words.
type cells struct {
	Contender, Median, Spread, Ratio, Interval, Verdict, PerItem, Bytes, Allocs, Peak string
	// Note is why the row has no time, or fewer samples than the others.
	Note string
}

func cellsOf(row *analysis.Row) cells {
	c := cells{Contender: row.Contender}
	if row.Outcome != nil {
		c.Note = fmt.Sprintf("%s: %s", row.Outcome.Status, row.Outcome.Reason)
	}
	if len(row.Times) == 0 {
		return c
	}
	c.Median, c.Spread, c.Ratio, c.Verdict = Duration(row.Time.Center), spread(row.Time), "1.00×", "fastest"
	c.PerItem, c.Bytes, c.Allocs, c.Peak = Duration(row.PerItem), Size(row.Bytes), count(row.Allocs), Size(row.Peak)
	if row.Contender == "" {
		c.Verdict = ""
	}
	if row.Ratio != nil {
		c.Ratio, c.Interval, c.Verdict = ratio(row.Ratio), interval(row.Ratio), row.Ratio.Verdict.Words("faster", "slower")
	}
	return c
}

func itemOf(core *analysis.Core) string {
	for _, c := range core.Cases {
		if c.Fastest != nil && c.Fastest.Item != "" {
			return c.Fastest.Item
		}
	}
	return "cell"
}

func marginSentence(w *analysis.Winner, m analysis.Margin) string {
	text := fmt.Sprintf("%s as fast as %s", ratioWithInterval(m.Comparison), m.Rival)
	if m.Cases < len(w.Cases) {
		text += " on the " + plural(m.Cases, "case") + " that both take"
	}
	if m.Verdict != stats.Higher {
		text += " (" + m.Verdict.Words("slower", "") + ")"
	}
	return text
}

// scope says what a winner's figures are taken over.
func scope(w *analysis.Winner) string {
	if len(w.Cases) == 1 {
		return caseTitle(w.Cases[0])
	}
	text := "geometric mean of " + plural(len(w.Cases), "case")
	for _, c := range w.Cases {
		if c.N != w.Cases[0].N || c.N == 0 {
			return text
		}
	}
	return fmt.Sprintf("%s at n=%d", text, w.Cases[0].N)
}

// losses lists the cases that a winner lost beyond noise.
func losses(w *analysis.Winner) (lost []string) {
	for _, c := range w.Losses {
		if against := c.Row(w.Name).Ratio; against.Verdict == stats.Higher {
			lost = append(lost, fmt.Sprintf("%s to %s by %s", caseTitle(c), c.Fastest.Contender, ratio(against)))
		}
	}
	return lost
}

func noiseFloor(r *analysis.Report) string {
	switch floor := r.NoiseFloor(); {
	case math.IsNaN(floor):
		return "unknown, since these samples came without a control"
	case math.IsInf(floor, 0):
		return "too few samples to decide"
	default:
		return fmt.Sprintf("±%.1f%%, the widest interval of a contender measured against itself", 100*floor)
	}
}

func controlSentence(c analysis.Control) string {
	return strings.TrimPrefix(c.Benchmark, "Benchmark") + ": " + ratioWithInterval(&c.Comparison)
}

// warnings are what a reader must know before the figures.
func warnings(r *analysis.Report) (lines []string) {
	for _, err := range r.File.Damage {
		lines = append(lines, err.Error())
	}
	if !r.Paired && len(r.Cores) > 0 && r.Run == nil {
		lines = append(lines, "The samples were not taken in rounds, so ratios are unpaired, and a drifting machine can bias them.")
	}
	if units := r.OtherUnits(); len(units) > 0 {
		lines = append(lines, "These units are not shown; gridlab diff compares them: "+strings.Join(units, ", "))
	}
	if r.Run == nil {
		return lines
	}
	if !r.Run.Complete {
		lines = append(lines, "The run was stopped early. This is all that it measured.")
	}
	for _, o := range r.Run.Failures() {
		lines = append(lines, o.String())
	}
	return lines
}

// provenance lists where the figures come from, as names and values.
func provenance(r *analysis.Report) (facts [][2]string) {
	add := func(name, value string) {
		if value != "" {
			facts = append(facts, [2]string{name, value})
		}
	}
	if r.Run == nil {
		for _, key := range []string{"cpu", "goos", "goarch"} {
			add(key, strings.Join(r.File.Config[key], ", "))
		}
		add("File", r.File.Name)
		return facts
	}
	add("Machine", MachineName(r.Run.Machine))
	add("Commit", r.Run.Machine.Commit)
	add("Started", r.Run.Started.Format("2006-01-02 15:04 MST"))
	add("Samples", fmt.Sprintf("%s of %s each", plural(r.Run.Rounds, "round"), r.Run.Benchtime))
	add("Command", r.Run.Command)
	return facts
}

// MachineName describes a machine in a phrase.
func MachineName(m results.Machine) string {
	return strings.TrimPrefix(fmt.Sprintf("%s, %s, %s/%s, %s", m.CPU, plural(m.Cores, "core"), m.OS, m.Arch, m.Go), ", ")
}
