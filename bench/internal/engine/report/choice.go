package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// DryRun says what a comparison would sample, and why.
func DryRun(choice records.Choice, notes []string) Page {
	p := Page{
		Title:     fmt.Sprintf("%d of %s would be sampled", len(choice.Chosen), human.Plural(len(choice.Chosen)+len(choice.Unchanged), "benchmark function")),
		Unchanged: unchangedLines(choice.Unchanged), Unreached: choice.Unreached, Cautions: notes,
		json: func(e *json.Encoder) error {
			return e.Encode(diffJSON{Format: jsonFormat, Columns: []columnJSON{}, Comparisons: []comparisonJSON{}, choiceJSON: choiceJSONOf(choice), Notes: notes})
		},
	}
	for _, f := range choice.Chosen {
		p.chosen = append(p.chosen, table.Label(f.Package, f.Name)+": "+f.Reason)
	}
	return p
}

// unchangedLines gives a few functions of one package on each.
func unchangedLines(functions []records.Function) (lines []string) {
	const perLine = 8
	var packages []string
	names := map[string][]string{}
	for _, f := range functions {
		if names[f.Package] == nil {
			packages = append(packages, f.Package)
		}
		names[f.Package] = append(names[f.Package], f.Name)
	}
	for _, pkg := range packages {
		for some := range slices.Chunk(names[pkg], perLine) {
			lines = append(lines, table.Label(pkg, strings.Join(some, ", ")))
		}
	}
	return lines
}

type choiceJSON struct {
	Chosen    []records.Function `json:"chosen"`
	Unchanged []records.Function `json:"unchanged"`
	Unreached []string           `json:"unreached"`
}

func choiceJSONOf(choice records.Choice) choiceJSON {
	list := func(functions []records.Function) []records.Function {
		out := []records.Function{}
		for _, f := range functions {
			f.Units = nil // they are kept only for the gate
			out = append(out, f)
		}
		return out
	}
	return choiceJSON{list(choice.Chosen), list(choice.Unchanged), append([]string{}, choice.Unreached...)}
}
