// Package report shows a ranking or a diff as text, Markdown, JSON or an HTML page.
package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/perf/benchmath"

	"example.com/gridlab/bench/internal/engine/ranking"
	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/sys/human"
)

func count(v float64) string {
	if math.IsNaN(v) {
		return human.Missing
	}
	return humanize.Commaf(math.Round(10*v) / 10)
}

func spread(s benchmath.Summary) string { return "±" + s.PctRangeString() }

func ratio(c *stats.Comparison) string { return human.Figure(c.Ratio) + "×" }

func interval(c *stats.Comparison) string {
	if !c.HasInterval() {
		return ""
	}
	return fmt.Sprintf("[%s, %s]", human.Figure(c.Low), human.Figure(c.High))
}

func ratioWithInterval(c *stats.Comparison) string {
	return strings.TrimSpace(ratio(c) + " " + interval(c))
}

func caseTitle(c *ranking.Case) string {
	title := c.Name
	if c.N > 0 {
		title += fmt.Sprintf(" %s=%d", c.SizeLabel, c.N)
	}
	if c.Threads > 1 {
		if title == "" {
			return fmt.Sprintf("%d threads", c.Threads)
		}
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

func cellsOf(of *ranking.Case, row *ranking.Row) cells {
	c := cells{Contender: row.Contender}
	if row.Outcome != nil {
		c.Note = fmt.Sprintf("%s: %s", row.Outcome.Status, row.Outcome.Reason)
	}
	if len(row.Times) == 0 {
		return c
	}
	c.Median, c.Spread, c.Ratio, c.Verdict = human.Duration(row.Time.Center), spread(row.Time), "1.00×", verdictOfFastest(of)
	c.PerItem, c.Bytes, c.Allocs, c.Peak = human.Duration(row.PerItem), human.Size(row.Bytes), count(row.Allocs), human.Size(row.Peak)
	if len(of.Rows) == 1 {
		c.Ratio, c.Verdict = "", ""
	}
	if row.Ratio != nil {
		c.Ratio, c.Interval, c.Verdict = ratio(row.Ratio), interval(row.Ratio), verdictOfRival(row.Ratio)
	}
	return c
}

const (
	tooFew = "too few samples to decide"
	tie    = "tie"
)

// verdictOfRival says how a contender stands to the fastest. A difference that is not
// significant is a tie, unless its interval seems to say otherwise.
func verdictOfRival(c *stats.Comparison) string {
	switch {
	case c.Verdict == stats.TooFew:
		return tooFew
	case c.Verdict == stats.Higher:
		return "slower"
	case c.Verdict == stats.Lower:
		return "faster"
	case c.IncludesOne() || c.Within(stats.DefaultThreshold):
		return tie
	}
	return "undecided"
}

// verdictOfFastest calls a contender the fastest only if it beat all the others.
func verdictOfFastest(c *ranking.Case) string {
	verdict := "fastest"
	for _, row := range c.Rows {
		if row.Ratio != nil && row.Ratio.Verdict != stats.Higher && verdict != tie {
			verdict = verdictOfRival(row.Ratio)
		}
	}
	return verdict
}

// leaders names the winner, or all those that tie for first place.
func leaders(w *ranking.Winner) string {
	if len(w.Ties) == 0 {
		return w.Name
	}
	return "a tie of " + strings.Join(append([]string{w.Name}, w.Ties[:len(w.Ties)-1]...), ", ") + " and " + w.Ties[len(w.Ties)-1]
}

func itemOf(problem *ranking.Problem) string {
	for _, c := range problem.Cases {
		if c.Fastest != nil && c.Fastest.Item != "" {
			return c.Fastest.Item
		}
	}
	return "item"
}

func marginSentence(w *ranking.Winner, m ranking.Margin) string {
	text := fmt.Sprintf("%s as fast as %s", ratioWithInterval(m.Comparison), m.Rival)
	if len(w.Ties) > 0 {
		text = w.Name + " is " + text
	}
	if m.Cases < len(w.Cases) {
		text += " on the " + human.Plural(m.Cases, "case") + " that both take"
	}
	switch m.Verdict {
	case stats.Higher:
		return text
	case stats.Lower:
		return text + " (slower)"
	}
	return text + " (" + verdictOfRival(m.Comparison) + ")"
}

// scope says what a winner's figures are taken over.
func scope(w *ranking.Winner) string {
	if len(w.Cases) == 1 {
		return cmp.Or(caseTitle(w.Cases[0]), "its one case")
	}
	text := "geometric mean of " + human.Plural(len(w.Cases), "case")
	for _, c := range w.Cases {
		if c.N != w.Cases[0].N || c.N == 0 {
			return text
		}
	}
	return fmt.Sprintf("%s at %s=%d", text, w.Cases[0].SizeLabel, w.Cases[0].N)
}

// losses lists the cases that a winner lost beyond noise.
func losses(w *ranking.Winner) (lost []string) {
	for _, c := range w.Losses {
		lost = append(lost, fmt.Sprintf("%s to %s by %s", cmp.Or(caseTitle(c), "its one case"), c.Fastest.Contender, ratio(c.Row(w.Name).Ratio)))
	}
	return lost
}

func noiseFloor(r *ranking.Report) string {
	switch floor := r.NoiseFloor(); {
	case math.IsNaN(floor):
		return "unknown, since these samples came without a control"
	case math.IsInf(floor, 0):
		return "too few samples to decide"
	default:
		return fmt.Sprintf("±%.1f%%, the widest interval of a contender measured against itself", 100*floor)
	}
}

func controlSentence(c ranking.Control) string {
	return strings.TrimPrefix(c.Benchmark, "Benchmark") + ": " + ratioWithInterval(&c.Comparison)
}

// warnings are what a reader must know before the figures.
func warnings(r *ranking.Report) (lines []string) {
	for _, err := range r.File.Damage {
		lines = append(lines, err.Error())
	}
	if !r.File.Paired() && len(r.Problems) > 0 && len(r.File.Run.Outcomes) == 0 {
		lines = append(lines, "The samples were not taken in rounds, so ratios are unpaired, and a drifting machine can bias them.")
	}
	if units := r.OtherUnits(); len(units) > 0 {
		lines = append(lines, "These units are not shown; gridlab diff compares them: "+strings.Join(units, ", "))
	}
	for _, problem := range r.Problems {
		if problem.TooFew {
			lines = append(lines, problem.Name+" has too few samples to name a winner.")
		}
	}
	if !r.File.Run.Complete {
		lines = append(lines, "The run was stopped early. This is all that it measured.")
	}
	for _, o := range r.File.Run.Failures() {
		lines = append(lines, o.String())
	}
	return append(lines, r.File.Run.Notes...)
}

// provenance lists what is known of where the figures come from, as names and values.
func provenance(file *results.File) [][2]string {
	run := file.Run
	facts := [][2]string{{"Machine", MachineName(run.Machine)}, {"Commit", run.Machine.Commit}}
	if run.Command == "" {
		facts = append(facts, [2]string{"File", file.Name})
	} else {
		facts = append(facts, [][2]string{
			{"Started", run.Started.Format("2006-01-02 15:04 MST")},
			{"Samples", fmt.Sprintf("up to %s, with a benchtime of %s", human.Plural(run.Rounds, "round"), run.Benchtime)},
			{"Command", run.Command},
		}...)
	}
	return slices.DeleteFunc(facts, func(fact [2]string) bool { return fact[1] == "" })
}

// MachineName describes in a phrase what is known of a machine.
func MachineName(m results.Machine) string {
	parts := []string{m.CPU, "", strings.Trim(m.OS+"/"+m.Arch, "/"), m.Go}
	if m.CPUs > 0 {
		parts[1] = human.Plural(m.CPUs, "CPU")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}
