package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"math"
	"path/filepath"

	"example.com/gridlab/bench/internal/engine/profiler"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/table"
)

//go:embed page.html
var pageSource string

// filterScript is the only one that the page's policy lets run.
const filterScript = `const filter = document.getElementById("filter"), rows = [...document.querySelectorAll(".changes tbody")];
filter.oninput = () => {
	const words = filter.value.toLowerCase().split(/\s+/);
	for (const row of rows) row.hidden = !words.every(word => ("benchmark" + row.querySelector("th").textContent.toLowerCase()).includes(word));
	document.getElementById("shown").textContent = rows.filter(row => !row.hidden).length + " of " + rows.length;
};
filter.oninput();`

// pictures show a problem.
type pictures struct {
	Size string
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
	standing
	Length, Low, Span float64 // in percent
	Mark              string  // before a ratio that is not significant
}

type chart struct {
	Title string
	Image template.URL
}

// WriteHTML writes the page as one file that loads nothing else. It links to the files of
// its profiles, which must lie beside it.
func (p Page) WriteHTML(w io.Writer) error {
	// Parsing here keeps it out of the start-up of every measuring process.
	digest := sha256.Sum256([]byte(filterScript))
	functions := template.FuncMap{
		"base": filepath.Base,
		"heat": func(cost float64, of profiler.Change) string {
			return fmt.Sprintf("%.2f", 0.6*cost/max(of.Old, of.New))
		},
		"script": func() template.JS { return filterScript },
		"digest": func() string { return base64.StdEncoding.EncodeToString(digest[:]) },
	}
	return template.Must(template.New("page").Funcs(functions).Parse(pageSource)).Execute(w, p)
}

func picturesOf(r *table.Ranking, problem *table.Problem) (pictures, error) {
	section := pictures{Size: r.Scheme.SizeLabel()}
	deciding := map[*table.Row]bool{}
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
		if idea := r.Idea(problem, name); idea != "" {
			section.Ideas = append(section.Ideas, [2]string{name, idea})
		}
	}
	return section, nil
}

func barsOf(c *table.Row) caseSection {
	section, scale := caseSection{Title: c.Title()}, scaleOf(c.Timed())
	if c.Base != nil {
		section.From, section.To = roundDuration(scale.low), roundDuration(scale.high)
		section.Decade = 100 / math.Round(math.Log10(scale.high/scale.low))
	}
	for _, cell := range c.Cells {
		b := bar{standing: standingOf(c, cell)}
		if time := cell.Time(); time != nil {
			low, high := bounds(cell)
			b.Length, b.Low, b.Span = scale.percent(time.Center), scale.percent(low), math.Round(10*(scale.percent(high)-scale.percent(low)))/10
			if time.Change != nil {
				b.Mark = map[stats.Verdict]string{stats.WithinNoise: "≈ ", stats.TooFew: "? "}[time.Change.Verdict]
			}
		}
		section.Bars = append(section.Bars, b)
	}
	return section
}
