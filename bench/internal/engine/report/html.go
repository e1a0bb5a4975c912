package report

import (
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"math"

	"example.com/gridlab/bench/internal/engine/ranking"
	"example.com/gridlab/bench/internal/engine/stats"
)

//go:embed report.html
var pageSource string

type page struct {
	Warnings   []string
	Answers    []answer
	NoiseFloor string
	Controls   []string
	Problems   []problemSection
	Provenance [][2]string
}

type answer struct {
	Problem, Winner, Leaders, Scope string
	Section                         int
	Margins, Losses                 []string
}

type problemSection struct {
	Name, Size string
	// Figures is a table of them all, under a header.
	Figures [][]string
	// Cases are those that decide the winner, and Others the remaining sizes.
	Cases, Others []caseSection
	Charts        []chart
	Ideas         [][2]string
}

type caseSection struct {
	Title, From, To string
	Decade          float64 // the width of a factor of ten, in percent
	Bars            []bar
}

type bar struct {
	cells
	Length, Low, Span float64 // in percent
	Fastest           bool
	Mark              string // before a ratio that is not significant
}

type chart struct {
	Title string
	Image template.URL
}

// WriteHTML writes the report as one page that loads nothing else.
func WriteHTML(w io.Writer, r *ranking.Report) error {
	p := page{Warnings: warnings(r), NoiseFloor: noiseFloor(r), Provenance: append(provenance(r.File), methods(r.File.Run)...)}
	for _, control := range r.Controls {
		p.Controls = append(p.Controls, controlSentence(control))
	}
	for i, problem := range r.Problems {
		if winner := problem.Winner; winner != nil {
			a := answer{Problem: problem.Name, Winner: winner.Name, Leaders: leaders(winner), Scope: scope(winner), Section: i, Losses: losses(winner)}
			for _, margin := range winner.Over {
				a.Margins = append(a.Margins, marginSentence(winner, margin))
			}
			p.Answers = append(p.Answers, a)
		}
		section, err := sectionOf(r, problem)
		if err != nil {
			return err
		}
		p.Problems = append(p.Problems, section)
	}
	// Parsing here keeps it out of the start-up of every measuring process.
	return template.Must(template.New("report").Parse(pageSource)).Execute(w, p)
}

func sectionOf(r *ranking.Report, problem *ranking.Problem) (problemSection, error) {
	section := problemSection{Name: problem.Name, Size: r.Scheme.SizeLabel()}
	section.Figures, _ = problemTable(problem)
	deciding := map[*ranking.Case]bool{}
	for _, c := range problem.Headline {
		deciding[c] = true
	}
	for _, c := range problem.Cases {
		bars := barsOf(c)
		if deciding[c] {
			section.Cases = append(section.Cases, bars)
		} else {
			section.Others = append(section.Others, bars)
		}
	}
	for _, growth := range problem.Growth[:min(len(problem.Growth), maxCharts)] {
		image, err := growthChart(problem, growth)
		if err != nil {
			return section, err
		}
		// As an image, a chart can run nothing, whatever names it holds.
		section.Charts = append(section.Charts, chart{growth.Case, template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(image))})
	}
	for _, name := range problem.Contenders {
		if idea := r.Idea(name); idea != "" {
			section.Ideas = append(section.Ideas, [2]string{name, idea})
		}
	}
	return section, nil
}

func barsOf(c *ranking.Case) caseSection {
	section, scale := caseSection{Title: caseTitle(c)}, scaleOf(c.Timed())
	if c.Fastest != nil {
		section.From, section.To = roundDuration(scale.low), roundDuration(scale.high)
		section.Decade = 100 / math.Round(math.Log10(scale.high/scale.low))
	}
	for _, row := range c.Rows {
		b := bar{cells: cellsOf(c, row)}
		b.Fastest = b.Verdict == "fastest" || b.Verdict == tie
		if len(row.Times) > 0 {
			low, high := bounds(row)
			b.Length, b.Low, b.Span = scale.percent(row.Time.Center), scale.percent(low), math.Round(10*(scale.percent(high)-scale.percent(low)))/10
		}
		if row.Ratio != nil {
			b.Mark = map[stats.Verdict]string{stats.WithinNoise: "≈ ", stats.TooFew: "? "}[row.Ratio.Verdict]
		}
		section.Bars = append(section.Bars, b)
	}
	return section
}
