package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// DryRun says what a comparison would sample, what it would look at, and why.
func DryRun(choice records.Choice, notes []string) Page {
	p := Page{
		Unchanged: unchangedLines(choice), Unreached: choice.Unreached, Cautions: notes,
		json: func(e *json.Encoder) error {
			return e.Encode(diffJSON{Format: jsonFormat, Columns: []columnJSON{}, Comparisons: []comparisonJSON{}, choiceJSON: choiceJSONOf(choice), Notes: notes})
		},
	}
	looks, sampled := slices.Clone(choice.Looks), 0
	for _, f := range choice.Chosen {
		switch {
		case !f.IsLook:
			sampled++
			p.chosen = append(p.chosen, table.Label(f.Package, cmp.Or(strings.Join(f.Sampled, ", "), f.Name))+": "+f.Reason)
		case len(choice.Looks)+len(choice.Spared) == 0:
			looks = append(looks, records.Look{Name: records.Name{Package: f.Package, Benchmark: f.Name}, Reason: f.Reason})
		}
	}
	p.Title = fmt.Sprintf("%d of %s would be sampled", sampled, human.Plural(len(choice.Chosen)+len(choice.Unchanged), "benchmark function"))
	if len(looks) > 0 {
		p.Title += fmt.Sprintf(", and %s would get a look", human.Plural(len(looks), "benchmark"))
	}
	p.Looks = lookLines(looks)
	return p
}

// lookLines gives the benchmarks that have one reason together.
func lookLines(looks []records.Look) (lines []string) {
	var reasons []string
	names := map[string][]records.Name{}
	for _, look := range looks {
		if names[look.Reason] == nil {
			reasons = append(reasons, look.Reason)
		}
		names[look.Reason] = append(names[look.Reason], look.Name)
	}
	for _, reason := range reasons {
		for _, line := range nameLines(names[reason]) {
			lines = append(lines, line+": "+reason)
		}
	}
	return lines
}

// stillLines has the looks that got no further round.
func stillLines(choice records.Choice) []string {
	return lookLines(slices.DeleteFunc(slices.Clone(choice.Looks), func(look records.Look) bool { return !look.IsStill }))
}

func unchangedLines(choice records.Choice) []string {
	var names []records.Name
	for _, f := range choice.Unchanged {
		names = append(names, records.Name{Package: f.Package, Benchmark: f.Name})
	}
	return nameLines(append(names, choice.Spared...))
}

// nameLines gives a few benchmarks of one package on each.
func nameLines(all []records.Name) (lines []string) {
	const perLine = 8
	var packages []string
	names := map[string][]string{}
	for _, name := range all {
		if names[name.Package] == nil {
			packages = append(packages, name.Package)
		}
		names[name.Package] = append(names[name.Package], name.Benchmark)
	}
	for _, pkg := range packages {
		for some := range slices.Chunk(names[pkg], perLine) {
			lines = append(lines, table.Label(pkg, strings.Join(some, ", ")))
		}
	}
	return lines
}

// unsampledWords count the benchmarks that are rightly without samples.
func unsampledWords(choice records.Choice) (phrases []string) {
	if still := len(choice.Still()); still > 0 {
		phrases = append(phrases, human.Plural(still, "benchmark")+" did not move in a look")
	}
	if len(choice.Spared) > 0 {
		phrases = append(phrases, human.Plural(len(choice.Spared), "benchmark")+" ran no changed code")
	}
	if len(choice.Unchanged) > 0 {
		phrases = append(phrases, human.Plural(len(choice.Unchanged), "benchmark function")+" unchanged")
	}
	return phrases
}

type choiceJSON struct {
	Chosen    []records.Function `json:"chosen"`
	Unchanged []records.Function `json:"unchanged"`
	Unreached []string           `json:"unreached"`
	Looks     []records.Look     `json:"looks,omitempty"`
	Spared    []records.Name     `json:"spared,omitempty"`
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
	return choiceJSON{list(choice.Chosen), list(choice.Unchanged), append([]string{}, choice.Unreached...), choice.Looks, choice.Spared}
}
