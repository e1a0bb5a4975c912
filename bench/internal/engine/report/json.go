package report

import (
	"math"
	"slices"

	"example.com/gridlab/bench/internal/engine/profiler"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/table"
)

// jsonFormat is the version of the keys below. Adding a key does not change it.
const jsonFormat = 1

// number is null where JSON has no way to write a value.
func number(v float64) *float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return nil
	}
	return &v
}

type ratioJSON struct {
	Ratio *float64 `json:"ratio"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
}

func ratioJSONOf(c *stats.Comparison) ratioJSON {
	switch {
	case c == nil:
		return ratioJSON{}
	case !c.HasInterval():
		return ratioJSON{Ratio: number(c.Ratio)}
	}
	return ratioJSON{number(c.Ratio), number(c.Low), number(c.High)}
}

type diffJSON struct {
	Format      int              `json:"format"`
	Paired      bool             `json:"paired"`
	Gate        gateEnd          `json:"gate,omitempty"`
	Columns     []columnJSON     `json:"columns"`
	Comparisons []comparisonJSON `json:"comparisons"`
	Geomeans    []geomeanJSON    `json:"geomeans,omitempty"`
	choiceJSON
	OnlyOld  []string              `json:"only_old,omitempty"`
	OnlyNew  []string              `json:"only_new,omitempty"`
	NotRun   []string              `json:"not_run,omitempty"`
	Failed   []records.Outcome     `json:"failed,omitempty"`
	Warnings []records.Warning     `json:"warnings,omitempty"`
	Notes    []string              `json:"notes,omitempty"`
	Profiles []profiler.Difference `json:"profiles,omitempty"`
	Methods  []*records.Method     `json:"methods,omitempty"`
}

type columnJSON struct {
	Variant     string           `json:"variant"`
	Revision    string           `json:"revision,omitempty"`
	Go          string           `json:"go,omitempty"`
	LinesNotRun map[string][]int `json:"lines_not_run,omitempty"`
}

type geomeanJSON struct {
	Variant string `json:"variant"`
	ratioJSON
}

// layoutsJSON has the ratios of a benchmark whose layouts disagree.
type layoutsJSON struct {
	Plain  float64 `json:"plain"`
	Random float64 `json:"random"`
}

type comparisonJSON struct {
	Package string  `json:"package"`
	Name    string  `json:"name"`
	Config  string  `json:"config,omitempty"`
	Unit    string  `json:"unit"`
	Old     float64 `json:"old"`
	New     float64 `json:"new"`
	ratioJSON
	Samples     int                   `json:"samples"`
	Verdict     table.Verdict         `json:"verdict"`
	Significant bool                  `json:"significant"`
	Regression  bool                  `json:"regression"`
	Unjudged    bool                  `json:"unjudged,omitempty"`
	Allowed     bool                  `json:"allowed,omitempty"`
	Confirmed   bool                  `json:"confirmed,omitempty"`
	Variant     string                `json:"variant"`
	Layouts     layoutsJSON           `json:"layouts,omitzero"`
	OnlyTests   bool                  `json:"only_tests,omitempty"`
	Lines       []records.CountedLine `json:"lines,omitempty"`
	waysJSON
}

func diffJSONOf(d Diff) diffJSON {
	objections, variants := d.objections(), map[string]string{}
	out := diffJSON{
		Format: jsonFormat, Paired: d.Paired, Gate: d.gateEnd(), Comparisons: []comparisonJSON{}, choiceJSON: choiceJSONOf(d.Choice),
		OnlyOld: d.OnlyOld, OnlyNew: d.OnlyNew, NotRun: d.NotRun, Failed: d.Failed, Warnings: d.warnings(),
		Notes: slices.Concat(d.Notes, d.remarks(d.entries()), d.doubts()), Profiles: d.Profiles, Methods: d.methods(),
	}
	for _, c := range d.Columns[1:] {
		if mean := table.Geomean(d.Rows, c.Name); mean != nil {
			out.Geomeans = append(out.Geomeans, geomeanJSON{c.Run.Variant, ratioJSONOf(mean)})
		}
	}
	for _, c := range d.Columns {
		variants[c.Name], out.Columns = c.Run.Variant, append(out.Columns, columnJSON{c.Run.Variant, c.Run.Machine.Commit, c.Run.Machine.Go, c.Run.LinesNotRun})
	}
	for _, m := range d.Changes {
		objection, objected := objections[m]
		var layouts layoutsJSON
		if l := m.Change.Layouts; l.Disagree {
			layouts = layoutsJSON{l.Plain, l.Random}
		}
		out.Comparisons = append(out.Comparisons, comparisonJSON{
			m.Row.Package, m.Row.Name, m.Row.Config, m.Unit, m.Base.Center, m.Center, ratioJSONOf(m.Change),
			m.Change.Samples, m.Judge(d.Thresholds), m.Change.Significant(),
			objected && objection == regressed, objection == unjudged, d.Allows(m.Row.Name), m.Row.Confirmed, variants[m.Column], layouts, m.OnlyTests, d.countedLines(m), waysJSONOf(m),
		})
	}
	return out
}

type rankingJSON struct {
	Format     int               `json:"format"`
	Paired     bool              `json:"paired"`
	NoiseFloor *float64          `json:"noise_floor"`
	Problems   []problemJSON     `json:"problems"`
	Warnings   []records.Warning `json:"warnings,omitempty"`
	Notes      []string          `json:"notes,omitempty"`
	Methods    []*records.Method `json:"methods,omitempty"`
}

type problemJSON struct {
	Package string `json:"package"`
	Name    string `json:"name"`
	// Winner is null if there is none, and Tied then lists those that share first place.
	Winner *string    `json:"winner"`
	Tied   []string   `json:"tied,omitempty"`
	Cases  []caseJSON `json:"cases"`
}

type caseJSON struct {
	Name       string          `json:"name"`
	Contenders []contenderJSON `json:"contenders"`
}

type contenderJSON struct {
	Name    string   `json:"name"`
	Seconds *float64 `json:"sec_per_op"`
	Bytes   *float64 `json:"bytes_per_op"`
	Allocs  *float64 `json:"allocs_per_op"`
	Rate    *float64 `json:"bytes_per_sec,omitempty"`
	ratioJSON
	Samples int    `json:"samples"`
	Verdict string `json:"verdict,omitempty"`
	Note    string `json:"note,omitempty"`
}

func rankingJSONOf(r *table.Ranking) rankingJSON {
	out := rankingJSON{jsonFormat, r.File.Paired(), number(r.NoiseFloor()), []problemJSON{}, r.File.Run.Warnings, warnings(r), r.File.Run.Methods}
	for _, problem := range r.Problems {
		p := problemJSON{Package: problem.Package, Name: problem.Name}
		if w := problem.Winner; w != nil && len(w.Ties) == 0 {
			p.Winner = &w.Name
		} else if w != nil {
			p.Tied = append([]string{w.Name}, w.Ties...)
		}
		for _, c := range problem.Cases {
			p.Cases = append(p.Cases, caseJSONOf(c))
		}
		out.Problems = append(out.Problems, p)
	}
	return out
}

func caseJSONOf(row *table.Row) caseJSON {
	out := caseJSON{Name: row.Title()}
	for _, c := range row.Cells {
		s := standingOf(row, c)
		contender := contenderJSON{Name: c.Column, Verdict: s.Verdict, Note: s.Note}
		if time := c.Time(); time != nil {
			contender.ratioJSON, contender.Samples, contender.Seconds = ratioJSONOf(time.Change), len(time.Values), number(time.Center)
			contender.Rate, contender.Bytes, contender.Allocs = number(c.Median(records.UnitRate)), number(c.Median(records.UnitBytes)), number(c.Median(records.UnitAllocs))
		}
		if c == row.Base {
			contender.Ratio = number(1)
		}
		out.Contenders = append(out.Contenders, contender)
	}
	return out
}
