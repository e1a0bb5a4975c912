package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/bisect"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/human"
)

// History is all that is shown of a bisection.
type History struct {
	bisect.Findings
	Run records.Run
	// Explain gives the command that shows why a step changed its benchmark.
	Explain func(bisect.Step) string
}

// stepWords is a step, or a range without one. Its fields are exported for the HTML template.
type stepWords struct {
	Change, Tone string
	// Blame names the commits, and says what else a reader should know of them.
	Blame   []string
	Command string
}

// Page puts the bisection into words.
func (h History) Page() Page {
	first, last := h.Commits[0], h.Commits[len(h.Commits)-1]
	p := Page{
		Title: h.headline(), Subtitle: fmt.Sprintf("From %s (%s) to %s (%s).", first, first.Subject, last, last.Subject), Cautions: h.Notes, Methods: methods(h.Methods),
		Facts: [][2]string{{"Machine", MachineName(h.Run.Machine)}, {"Command", h.Run.Command}},
		Legend: "Brackets and bars are 95% intervals. A step was confirmed against its parent on fresh samples. " +
			"A commit that the search did not need has no point, and one that cannot reach a benchmark has the ratio of its neighbour.",
		json: func(e *json.Encoder) error { return e.Encode(historyJSONOf(h)) },
	}
	if ends := h.endsGrid(); len(ends.Cells) > 1 {
		p.Ends, p.Sections = ends.Cells, []section{{Title: "the two ends", Grids: []grid{ends}}}
	}
	for _, end := range h.Ends {
		if len(end.Ways) > 0 && end.Series.Unit == records.UnitTime {
			p.Remarks = append(p.Remarks, "between the ends, "+h.nameOf(end.Series)+" "+waysWords(end.Measure))
		}
	}
	for _, c := range h.Curves {
		title, g := h.nameOf(c.Series)+", as a ratio to "+c.Points[0].String(), curveGrid(c)
		p.Sections, p.Curves = append(p.Sections, section{Title: title, Grids: []grid{g}}), append(p.Curves, curveChartOf(title, c, g, len(h.Commits)))
	}
	for _, units := range byCommit(h.Steps) {
		p.Steps = append(p.Steps, h.stepWords(units))
	}
	for _, r := range h.Unplaced {
		p.Steps = append(p.Steps, h.unplacedWords(r))
	}
	for _, r := range h.Left {
		p.Steps = append(p.Steps, stepWords{Change: h.changeWords(r.Series, r.Measure), Tone: string(doubtful), Blame: []string{"still to search: " + rangeWords(r)}})
	}
	for _, s := range h.Skips {
		p.LeftOut = append(p.LeftOut, skipWords(s))
	}
	return p
}

func skipWords(s bisect.Skip) string {
	return fmt.Sprintf("skipped %s: %s", checkout.Commit{Hash: s.Commit}, s)
}

func described(c checkout.Commit) string {
	if c.Hash == checkout.Uncommitted {
		return "the " + c.Subject
	}
	return strings.TrimSpace(c.String() + " " + c.Subject)
}

func (h History) headline() string {
	commits, above := human.Plural(len(h.Commits)-1, "commit"), table.Threshold{Fraction: h.Above, IsSet: true}
	blamed, unclear := map[string]bool{}, 0
	for _, s := range h.Steps {
		blamed[s.Commit.Hash] = true
	}
	for _, end := range h.Ends {
		if end.IsUnclear && end.Series.Unit == records.UnitTime {
			unclear++
		}
	}
	var parts []string
	switch {
	case !h.AreCompared:
		return "stopped before the two ends of " + commits + " were compared"
	case len(blamed) > 0:
		parts = append(parts, human.Plural(len(blamed), "step")+" among "+commits)
	case len(h.Ends) == 0 && !h.Every:
		parts = append(parts, fmt.Sprintf("together, the %s reach no benchmark", commits))
	case !h.IsComplete:
		parts = append(parts, "no step is confirmed yet among "+commits)
	case len(h.Unplaced) == 0:
		parts = append(parts, fmt.Sprintf("no change of more than %s was found over %s", above, commits))
	default:
		parts = append(parts, "no step among "+commits)
	}
	if len(h.Unplaced) > 0 {
		parts = append(parts, human.Plural(len(h.Unplaced), "change")+" with no commit to blame")
	}
	if unclear > 0 {
		parts = append(parts, human.Plural(unclear, "benchmark")+" too noisy to compare at the ends; --for gives more time")
	}
	if !h.IsComplete {
		parts = append(parts, "the search was stopped")
	}
	return strings.Join(parts, "; ")
}

// nameOf gives the package only if there are several, and the unit unless that is the time.
func (h History) nameOf(s bisect.Series) string {
	name := strings.TrimPrefix(s.Benchmark, "Benchmark")
	if slices.ContainsFunc(h.Methods, func(m *records.Method) bool { return m.Package != s.Package }) {
		name = table.Label(s.Package, name)
	}
	return strings.TrimSuffix(strings.TrimSpace(name+" "+s.Unit), " "+records.UnitTime)
}

// directionWords says which way a measure changed.
func directionWords(m *table.Measure) string {
	words := [2]string{"lower", "higher"}
	switch {
	case strings.HasPrefix(m.Unit, "sec/") && m.RatioOf(1) > 1:
		words = [2]string{"faster", "slower"}
	case m.Gated():
		words = [2]string{"better", "worse"}
	}
	if m.Loss() > 0 {
		return words[1]
	}
	return words[0]
}

func (h History) endsGrid() grid {
	g := grid{Cells: [][]string{{"benchmark", "old", "new", "change", "95%", "verdict"}}, Alignment: "lrrrlv"}
	for _, end := range h.Ends {
		verdict := string(table.Same)
		switch {
		case end.IsChanged:
			verdict = directionWords(end.Measure)
		case end.Series.Unit != records.UnitTime:
			continue
		case end.IsUnclear:
			verdict = string(table.Undecided)
		}
		g.Cells = append(g.Cells, []string{h.nameOf(end.Series), amount(end.Base), amount(end.Measure), human.Change(end.Change.Ratio), changeInterval(end.Change), verdict})
	}
	return g
}

func (h History) changeWords(s bisect.Series, m *table.Measure) string {
	if m == nil {
		return h.nameOf(s)
	}
	return h.nameOf(s) + ": " + figuresOf(m)
}

func figuresOf(m *table.Measure) string {
	figures := nonEmpty(human.Change(m.Change.Ratio), changeInterval(m.Change), directionWords(m))
	return fmt.Sprintf("%s, from %s to %s", strings.Join(figures, " "), amount(m.Base), amount(m))
}

// byCommit groups the steps that differ only in their units.
func byCommit(steps []bisect.Step) (groups [][]bisect.Step) {
	for _, s := range steps {
		i := slices.IndexFunc(groups, func(g []bisect.Step) bool { return g[0].Name == s.Name && g[0].Commit.Hash == s.Commit.Hash })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], s)
	}
	return groups
}

func (h History) stepWords(units []bisect.Step) stepWords {
	s := units[0]
	w := stepWords{Change: h.changeWords(s.Series, s.Measure), Tone: string(toneOf(directionWords(s.Measure))), Blame: []string{"at " + described(s.Commit)}, Command: h.Explain(s)}
	if len(s.Skipped) > 0 {
		w.Blame = []string{fmt.Sprintf("in %s..%s, where all but the last were skipped:", s.Parent, s.Commit)}
		for _, c := range append(slices.Clip(s.Skipped), s.Commit) {
			w.Blame = append(w.Blame, described(c))
		}
	}
	for _, other := range units[1:] {
		w.Blame = append(w.Blame, "also "+other.Series.Unit+": "+figuresOf(other.Measure))
	}
	switch {
	case s.Merge != nil:
		w.Blame = append(w.Blame, "merged by "+described(*s.Merge))
	case len(s.Commit.Parents) > 1 && h.IsComplete && len(s.Skipped) == 0:
		w.Blame = append(w.Blame, "that is a merge, and no step was found in its branch that accounts for this")
	}
	if len(s.Ways) > 0 {
		w.Blame = append(w.Blame, "the benchmark "+waysWords(s.Measure))
	} else if slices.Contains(s.Tests[:], bisect.Own) {
		w.Blame = append(w.Blame, "the newest benchmark code fails to compile on at least one side, so the sides may not do the same work")
	}
	return w
}

func rangeWords(r bisect.Range) string {
	return fmt.Sprintf("%s..%s (%s)", r.From, r.To, human.Plural(r.Commits, "commit"))
}

func (h History) unplacedWords(r bisect.Range) stepWords {
	w := stepWords{Change: h.changeWords(r.Series, r.Measure), Tone: string(doubtful), Blame: []string{"spread over " + rangeWords(r) + "; no single commit is to blame"}}
	if r.Suspect != nil {
		w.Blame = []string{"in " + rangeWords(r) + ", but too noisy to confirm; --for gives more time", "the likeliest is " + described(*r.Suspect)}
	}
	return w
}
