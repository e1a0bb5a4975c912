package report

import (
	"slices"

	"example.com/gridlab/bench/internal/engine/bisect"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
)

type historyJSON struct {
	Format   int               `json:"format"`
	Complete bool              `json:"complete"`
	Old      string            `json:"old"`
	New      string            `json:"new"`
	Steps    []stepJSON        `json:"steps"`
	Skipped  []string          `json:"skipped"`
	Unplaced []rangeJSON       `json:"unplaced"`
	Left     []rangeJSON       `json:"left"`
	Ends     []endJSON         `json:"ends"`
	Curves   []curveJSON       `json:"curves"`
	Notes    []string          `json:"notes,omitempty"`
	Methods  []*records.Method `json:"methods,omitempty"`
}

type seriesJSON struct {
	Package string `json:"package"`
	Name    string `json:"name"`
	Unit    string `json:"unit"`
}

type changeJSON struct {
	seriesJSON
	ratioJSON
	Old *float64 `json:"old"`
	New *float64 `json:"new"`
	waysJSON
}

func changeJSONOf(s bisect.Series, m *table.Measure) changeJSON {
	out := changeJSON{seriesJSON: seriesJSON{s.Package, s.Benchmark, s.Unit}}
	if m != nil {
		out.ratioJSON, out.Old, out.New = ratioJSONOf(m.Change), number(m.Base.Center), number(m.Center)
		out.waysJSON = waysJSONOf(m)
	}
	return out
}

type stepJSON struct {
	changeJSON
	Commit  string `json:"commit"`
	Parent  string `json:"parent"`
	Subject string `json:"subject"`
	// Range has all that may be to blame, if commits between Parent and Commit were skipped.
	Range   []string `json:"range,omitempty"`
	Merge   string   `json:"merge,omitempty"`
	Command string   `json:"command"`
}

type rangeJSON struct {
	changeJSON
	From    string `json:"from"`
	To      string `json:"to"`
	Suspect string `json:"suspect,omitempty"`
}

type endJSON struct {
	changeJSON
	Changed bool `json:"changed"`
}

type curveJSON struct {
	seriesJSON
	Points []pointJSON `json:"points"`
}

type pointJSON struct {
	Commit string `json:"commit"`
	ratioJSON
	Step bool `json:"step,omitempty"`
}

func historyJSONOf(h History) historyJSON {
	out := historyJSON{
		Format: jsonFormat, Complete: h.IsComplete, Old: h.Commits[0].Hash, New: h.Commits[len(h.Commits)-1].Hash, Steps: []stepJSON{}, Skipped: []string{},
		Unplaced: rangesJSON(h.Unplaced), Left: rangesJSON(h.Left), Ends: []endJSON{}, Curves: []curveJSON{}, Notes: slices.Clone(h.Notes), Methods: h.Methods,
	}
	for _, s := range h.Steps {
		out.Steps = append(out.Steps, h.stepJSON(s))
	}
	for _, s := range h.Skips {
		if out.Notes = append(out.Notes, skipWords(s)); s.IsBroken() && !slices.Contains(out.Skipped, s.Commit) {
			out.Skipped = append(out.Skipped, s.Commit)
		}
	}
	for _, end := range h.Ends {
		out.Ends = append(out.Ends, endJSON{changeJSONOf(end.Series, end.Measure), end.IsChanged})
	}
	for _, c := range h.Curves {
		curve := curveJSON{seriesJSON: seriesJSON{c.Package, c.Benchmark, c.Unit}}
		for _, p := range c.Points {
			curve.Points = append(curve.Points, pointJSON{p.Hash, ratioJSON{number(p.Ratio), number(p.Low), number(p.High)}, p.IsStep})
		}
		out.Curves = append(out.Curves, curve)
	}
	return out
}

func (h History) stepJSON(s bisect.Step) stepJSON {
	out := stepJSON{changeJSON: changeJSONOf(s.Series, s.Measure), Commit: s.Commit.Hash, Parent: s.Parent.Hash, Subject: s.Commit.Subject, Command: h.Explain(s)}
	for _, c := range s.Skipped {
		out.Range = append(out.Range, c.Hash)
	}
	if out.Range != nil {
		out.Range = append(out.Range, s.Commit.Hash)
	}
	if s.Merge != nil {
		out.Merge = s.Merge.Hash
	}
	return out
}

func rangesJSON(ranges []bisect.Range) []rangeJSON {
	out := []rangeJSON{}
	for _, r := range ranges {
		if out = append(out, rangeJSON{changeJSON: changeJSONOf(r.Series, r.Measure), From: r.From.Hash, To: r.To.Hash}); r.Suspect != nil {
			out[len(out)-1].Suspect = r.Suspect.Hash
		}
	}
	return out
}
