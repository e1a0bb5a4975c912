package table

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/sys/human"
)

// Gate is what a new side must keep to.
type Gate struct {
	Thresholds Thresholds
	// Allowed matches the benchmarks that are held to no threshold.
	Allowed []*regexp.Regexp
	// RequireAll makes a doubt of anything that was not compared.
	RequireAll bool
}

// Allows reports whether a benchmark is held to no threshold. Its name may be matched without
// "Benchmark", as reports show it, and without the suffix that differs between machines.
func (g Gate) Allows(benchmark string) bool {
	return slices.ContainsFunc(g.Allowed, func(allowed *regexp.Regexp) bool {
		return slices.ContainsFunc([]string{benchmark, records.WithoutProcs(benchmark)}, func(name string) bool {
			return allowed.MatchString(name) || allowed.MatchString(strings.TrimPrefix(name, "Benchmark"))
		})
	})
}

// holds returns the threshold of a measure, and whether it is held to it.
func (g Gate) holds(m *Measure) (threshold float64, held bool) {
	t := g.Thresholds.For(m.Unit)
	return t.Fraction, t.IsSet && m.Gated() && !m.OnlyTests && !g.Allows(m.Row.Name) && !g.OnlyShows(m)
}

// Decision is what a gate makes of a diff.
type Decision struct {
	Gate
	// Held is how many benchmarks were held to a threshold.
	Held int
	// Regressions are the changes that are significantly worse, by more than their threshold.
	Regressions []*Measure
	// Unjudged are the others that could be worse by [DoubtMargin] more than that, or whose two ratios disagree.
	Unjudged []*Measure
	// Closest has the largest slowdown that was not ruled out. It is nil if none has an interval.
	Closest *Measure
	// Rejected is true if there is a threshold, and a regression or a failed benchmark.
	Rejected bool
	// Doubts has an error for each thing that could hide a regression.
	Doubts []error
}

// Passed reports whether there was a threshold, and nothing stands against the new side.
func (d Decision) Passed() bool { return d.Thresholds.IsSet() && !d.Rejected && len(d.Doubts) == 0 }

// Decide holds the diff against a gate. Without a threshold, it only lists the doubts. It fails
// if the gate names a unit that it cannot judge.
func (d *Diff) Decide(g Gate) (Decision, error) {
	decision := Decision{Gate: g, Doubts: slices.Concat(d.Unread, d.emptyColumns(g))}
	if g.RequireAll && d.Missed != (Missed{}) {
		decision.Doubts = append(decision.Doubts, fmt.Errorf("%s, which --require-all does not allow", d.Missed))
	}
	if !g.Thresholds.IsSet() {
		return decision, nil
	}
	var units []string
	// A start-up that the change cannot reach has no samples.
	if d.Columns[1].Run.GatesStartUp {
		units = append(units, records.UnitInit)
	}
	var held, disputed []*Measure
	for _, m := range d.Changes {
		units = append(units, m.Unit)
		threshold, isHeld := g.holds(m)
		if !isHeld {
			continue
		}
		if (len(held) == 0 || held[len(held)-1].Row != m.Row) && m.Unit != records.UnitInit {
			decision.Held++
		}
		held = append(held, m)
		switch {
		case m.isDisputed(threshold):
			disputed = append(disputed, m)
		case m.LooksWorse(threshold) && m.Change.Significant():
			decision.Regressions = append(decision.Regressions, m)
		case m.couldExceed(threshold + DoubtMargin), m.isUnproven && m.LooksWorse(threshold):
			decision.Unjudged = append(decision.Unjudged, m)
		}
	}
	// The benchmark that has the unit may be one that failed, or be in another shard.
	if err := g.Thresholds.Check(units, d.units, d.Unsampled()); err != nil && len(d.Failed)+d.Shard.Count == 0 {
		return decision, err
	}
	// A run ends as soon as it has a regression, so more time is no advice then.
	if len(decision.Unjudged) > 0 && (len(decision.Regressions) == 0 || !d.Paired) {
		decision.Doubts = append(decision.Doubts, d.cannotJudge(decision.Unjudged))
	}
	decision.Doubts = slices.Concat(decision.Doubts, d.disputes(disputed), d.uncompared(g), d.unmeasured(g, records.UnitStatements, "a count"), d.unmeasured(g, records.UnitPeakBytes, "a run by itself"))
	decision.Unjudged = append(decision.Unjudged, disputed...)
	if len(d.Changes) > 0 && !slices.ContainsFunc(d.Changes, (*Measure).Gated) {
		decision.Doubts = append(decision.Doubts, errors.New("no unit in these files can be gated"))
	}
	decision.Closest, decision.Rejected = largestSlowdown(held), len(decision.Regressions)+len(d.Failed) > 0
	return decision, nil
}

// emptyColumns has an error for each column in which nothing was compared, without a reason.
func (d *Diff) emptyColumns(g Gate) (doubts []error) {
	// Benchmarks that are all new have nothing to be worse than.
	allNew := len(d.OnlyNew) > 0 && len(d.OnlyOld)+len(d.NotRun) == 0
	// Unchanged benchmarks do not vouch for a chosen one, unless that was simply deleted.
	noneToCompare := len(d.Unsampled()) > 0 && len(d.OnlyNew)+len(d.NotRun) == 0
	// A shard is judged on this when it is merged.
	if allNew || noneToCompare || d.Shard.Count > 0 {
		return nil
	}
	// The gate names these, unless they are allowed.
	if g.Thresholds.IsSet() && len(d.Uncompared) > 0 && len(d.Columns) == 2 {
		return nil
	}
	for _, column := range d.Columns[1:] {
		compared := slices.ContainsFunc(d.Changes, func(m *Measure) bool { return m.Column == column.Name && m.Unit != records.UnitInit })
		if !compared && len(column.Run.Failures())+len(d.Unread) == 0 {
			doubts = append(doubts, fmt.Errorf("no benchmark ran on both sides%s, so nothing was compared", d.Of(column.Name)))
		}
	}
	return doubts
}

// disputes has an error for each measure whose two ratios disagree.
func (d *Diff) disputes(disputed []*Measure) (doubts []error) {
	for _, m := range disputed {
		a, b := m.Ways[0], m.Ways[1]
		doubts = append(doubts, fmt.Errorf("cannot judge %s: the benchmark changed too, and its %s is %s %s but %s %s; choose one with --tests, or accept that with --allow",
			Label(m.Row.Package, m.Row.Title())+d.Of(m.Column), m.Unit, human.Change(a.Change.Ratio), a.Tests.Words(), human.Change(b.Change.Ratio), b.Tests.Words()))
	}
	return doubts
}

// uncompared has an error for each cause that kept benchmarks from being compared, though the change reaches them.
func (d *Diff) uncompared(g Gate) (doubts []error) {
	var causes human.Causes
	named := map[records.Name]bool{}
	for _, o := range d.Uncompared {
		if !g.Allows(o.Benchmark) && !named[o.Name()] {
			named[o.Name()] = true
			causes.Add(fmt.Sprintf("%s in %s: %s", o.Status, o.Variant, o.Reason), Label(o.Package, o.Benchmark))
		}
	}
	for cause, names := range causes.All() {
		doubts = append(doubts, fmt.Errorf("cannot judge %s, which the change reaches: %s; mend that, or accept it with --allow", names, cause))
	}
	return doubts
}

// unmeasured has an error if the gate names a unit that gridlab measures itself, and some benchmarks lack what that needs.
func (d *Diff) unmeasured(g Gate, unit, need string) []error {
	var names []string
	for _, row := range d.Rows {
		lacks := slices.ContainsFunc(row.Cells[1:], func(c *Cell) bool { return c.In(unit) == nil })
		if lacks && row.Name != records.StartUp && g.Thresholds.Names(unit) && !g.Allows(row.Name) {
			names = append(names, Label(row.Package, row.Title()))
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []error{fmt.Errorf("cannot judge %s in %s, for lack of %s; give that threshold to gridlab compare, or accept that with --allow", human.Listed(names), unit, need)}
}

// cannotJudge names the first few benchmarks, and says what to do.
func (d *Diff) cannotJudge(unjudged []*Measure) error {
	var names []string
	why := "too much noise"
	for _, m := range unjudged {
		names = append(names, Label(m.Row.Package, m.Row.Title()))
	}
	if slices.ContainsFunc(unjudged, func(m *Measure) bool { return m.Change.Verdict == stats.TooFew || m.isUnproven }) {
		why = "too few samples"
	}
	advice := "take more samples, as with go test -count=20"
	if d.Paired {
		advice = "give it more time with --for or more --rounds"
	}
	if !slices.ContainsFunc(unjudged, func(m *Measure) bool { return !m.Change.Layouts.Disagree }) {
		return fmt.Errorf("cannot judge %s: the layout decides, and more rounds would not help; if the code does no more work, accept that with --allow", human.Listed(slices.Compact(names)))
	}
	return fmt.Errorf("cannot judge %s: %s to rule out a regression; %s, or accept that with --allow", human.Listed(slices.Compact(names)), why, advice)
}

// String returns a phrase, which is empty if all was compared.
func (m Missed) String() string {
	var parts []string
	for _, part := range []struct {
		count int
		what  string
	}{{m.Old, "benchmark"}, {m.New, "new benchmark"}, {m.Units, "unit"}} {
		if part.count > 0 {
			parts = append(parts, human.Plural(part.count, part.what))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	verb := " were"
	if strings.HasPrefix(parts[0], "1 ") {
		verb = " was"
	}
	return strings.Join(append([]string{parts[0] + verb + " not compared"}, parts[1:]...), ", nor ")
}
