package report

import (
	"strings"

	"example.com/gridlab/bench/internal/engine/table"
)

// Interim returns the figures of a comparison that is still under way, as lines of text, and its headline.
func (d Diff) Interim() (lines []string, headline string) {
	entries := d.entries()
	return linesOf(d.sections(entries)), d.headline(entries)
}

// InterimRanking does the same for a ranking. Its headline names the leaders so far.
func InterimRanking(r *table.Ranking) (lines []string, headline string) {
	var sections []section
	var leads []string
	for _, problem := range r.Problems {
		sections = append(sections, section{Title: problem.Name, Grids: []grid{problemGrid(r, problem)}})
		if problem.Winner != nil {
			leads = append(leads, problem.Name+": "+leaders(problem.Winner))
		}
	}
	return linesOf(sections), strings.Join(leads, "; ")
}

func linesOf(sections []section) []string {
	var text strings.Builder
	Page{Sections: sections}.WriteText(&text, false)
	return nonEmpty(strings.Split(text.String(), "\n")...)
}

func linesOfGrid(g grid) []string { return linesOf([]section{{Grids: []grid{g}}}) }
