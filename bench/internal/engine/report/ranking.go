package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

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

// Ranking puts a ranking into words.
func Ranking(r *table.Ranking) Page {
	p := Page{
		Digest: winners(r), Cautions: warnings(r), Noise: []string{"Noise floor: " + noiseFloor(r)}, Methods: methods(r.File.Run.Methods), Facts: provenance(r.File),
		Warnings: WarningLines(r.File.Run.Warnings),
		json:     func(e *json.Encoder) error { return e.Encode(rankingJSONOf(r)) },
	}
	for _, c := range r.Controls {
		p.Noise = append(p.Noise, "  control "+strings.TrimPrefix(c.Benchmark, "Benchmark")+": "+ratioWithInterval(&c.Comparison))
	}
	for i, problem := range r.Problems {
		s := section{Title: problem.Name, Grids: []grid{problemGrid(r, problem)}, Draw: func() (pictures, error) { return picturesOf(r, problem) }}
		if len(problem.Growth) > 0 {
			s.Grids = append(s.Grids, growthGrid(problem))
		}
		if p.Sections = append(p.Sections, s); problem.Winner == nil {
			continue
		}
		w := problem.Winner
		a := answer{Problem: problem.Name, Leaders: leaders(w), Scope: scope(w), Tied: len(w.Ties) > 0, Section: i, Margins: margins(w)}
		for _, loss := range losses(w) {
			a.Losses = append(a.Losses, w.Name+" loses "+loss)
		}
		p.Answers = append(p.Answers, a)
	}
	return p
}

func winners(r *table.Ranking) [][]string {
	cells := [][]string{{"problem", "winner", "by how much", "over", "it loses"}}
	for _, problem := range r.Problems {
		if w := problem.Winner; w != nil {
			cells = append(cells, []string{problem.Name, leaders(w), strings.Join(margins(w), "; "), scope(w), strings.Join(losses(w), "; ")})
		}
	}
	return withoutEmptyColumns(grid{Cells: cells}).Cells
}

// leaders names the winner, or all those that tie for first place.
func leaders(w *table.Winner) string {
	if len(w.Ties) == 0 {
		return w.Name
	}
	return "a tie of " + strings.Join(append([]string{w.Name}, w.Ties[:len(w.Ties)-1]...), ", ") + " and " + w.Ties[len(w.Ties)-1]
}

func margins(w *table.Winner) (sentences []string) {
	for _, m := range w.Over {
		text := fmt.Sprintf("%s as fast as %s", ratioWithInterval(m.Comparison), m.Rival)
		if len(w.Ties) > 0 {
			text = w.Name + " is " + text
		}
		if m.Cases < len(w.Cases) {
			text += " on the " + human.Plural(m.Cases, "case") + " that both take"
		}
		if m.Verdict == stats.Lower {
			text += " (slower)"
		} else if m.Verdict != stats.Higher {
			text += " (" + verdictOfRival(m.Comparison) + ")"
		}
		sentences = append(sentences, text)
	}
	return sentences
}

// scope says what a winner's figures are taken over.
func scope(w *table.Winner) string {
	if len(w.Cases) == 1 {
		return cmp.Or(w.Cases[0].Title(), "its one case")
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
func losses(w *table.Winner) (lost []string) {
	for _, c := range w.Losses {
		lost = append(lost, fmt.Sprintf("%s to %s by %s", cmp.Or(c.Title(), "its one case"), c.Base.Column, ratio(c.Cell(w.Name).Time().Change)))
	}
	return lost
}

func noiseFloor(r *table.Ranking) string {
	switch floor := r.NoiseFloor(); {
	case math.IsNaN(floor):
		return "unknown, since these samples came without a control"
	case math.IsInf(floor, 0):
		return "too few samples to decide"
	default:
		return fmt.Sprintf("±%.1f%%, the widest interval of a contender measured against itself", 100*floor)
	}
}

// warnings are what a reader must know before the figures.
func warnings(r *table.Ranking) (lines []string) {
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
	for _, row := range r.Rows {
		for _, c := range row.Timed() {
			if change := c.Time().Change; change != nil && change.Layouts.Disagree {
				against := c.Name.Benchmark + " against " + row.Base.Column
				lines = append(lines, layoutLine(against, change.Layouts, "in random ones, with a process for each contender"))
			}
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
