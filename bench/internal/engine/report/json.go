package report

import (
	"encoding/json"
	"io"
	"math"

	"example.com/gridlab/bench/internal/engine/gate"
	"example.com/gridlab/bench/internal/engine/profiler"
	"example.com/gridlab/bench/internal/engine/ranking"
	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/stats"
)

// jsonFormat is the version of the keys below. Adding a key does not change it.
const jsonFormat = 1

func writeJSON[T diffJSON | rankingJSON](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "\t")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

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
	Format      int                   `json:"format"`
	Paired      bool                  `json:"paired"`
	Comparisons []comparisonJSON      `json:"comparisons"`
	OnlyOld     []string              `json:"only_old,omitempty"`
	OnlyNew     []string              `json:"only_new,omitempty"`
	NotRun      []string              `json:"not_run,omitempty"`
	Failed      []results.Outcome     `json:"failed,omitempty"`
	Notes       []string              `json:"notes,omitempty"`
	Profiles    []profiler.Difference `json:"profiles,omitempty"`
	Methods     []*results.Method     `json:"methods,omitempty"`
}

type comparisonJSON struct {
	Package string  `json:"package"`
	Name    string  `json:"name"`
	Config  string  `json:"config,omitempty"`
	Unit    string  `json:"unit"`
	Old     float64 `json:"old"`
	New     float64 `json:"new"`
	ratioJSON
	Samples     int          `json:"samples"`
	Verdict     gate.Verdict `json:"verdict"`
	Significant bool         `json:"significant"`
	Regression  bool         `json:"regression"`
}

func diffJSONOf(d Diff) diffJSON {
	regressions := map[*gate.Row]bool{}
	for _, row := range d.Regressions {
		regressions[row] = true
	}
	out := diffJSON{jsonFormat, d.Paired, []comparisonJSON{}, d.OnlyOld, d.OnlyNew, d.Idle, d.Failed, d.cautions(), d.Profiles, d.New.Run.Methods}
	for _, row := range d.Rows {
		out.Comparisons = append(out.Comparisons, comparisonJSON{
			row.Package, row.Name, row.Config, row.Unit, row.Old.Center, row.New.Center, ratioJSONOf(&row.Comparison),
			row.Samples, row.Judge(d.Threshold), row.Changed(), regressions[row],
		})
	}
	return out
}

type rankingJSON struct {
	Format     int               `json:"format"`
	Paired     bool              `json:"paired"`
	NoiseFloor *float64          `json:"noise_floor"`
	Problems   []problemJSON     `json:"problems"`
	Notes      []string          `json:"notes,omitempty"`
	Methods    []*results.Method `json:"methods,omitempty"`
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
	ratioJSON
	Samples int    `json:"samples"`
	Verdict string `json:"verdict,omitempty"`
	Note    string `json:"note,omitempty"`
}

func rankingJSONOf(r *ranking.Report) rankingJSON {
	out := rankingJSON{jsonFormat, r.File.Paired(), number(r.NoiseFloor()), []problemJSON{}, warnings(r), r.File.Run.Methods}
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

func caseJSONOf(c *ranking.Case) caseJSON {
	out := caseJSON{Name: caseTitle(c)}
	for _, row := range c.Rows {
		words := cellsOf(c, row)
		contender := contenderJSON{Name: row.Contender, ratioJSON: ratioJSONOf(row.Ratio), Samples: len(row.Times), Verdict: words.Verdict, Note: words.Note}
		if len(row.Times) > 0 {
			contender.Seconds, contender.Bytes, contender.Allocs = number(row.Time.Center), number(row.Bytes), number(row.Allocs)
		}
		if row == c.Fastest {
			contender.Ratio = number(1)
		}
		out.Contenders = append(out.Contenders, contender)
	}
	return out
}
