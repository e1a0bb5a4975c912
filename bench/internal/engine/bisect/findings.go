package bisect

import (
	"cmp"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/checkout"
)

// Findings are all that a search found.
type Findings struct {
	Search
	// AreCompared is false if it was stopped before the Ends were known.
	AreCompared bool
	Ends        []End
	Steps       []Step
	// Unplaced has the ranges that changed with no step in them.
	Unplaced []Range
	// Left has those that were still to be searched when it was stopped.
	Left       []Range
	IsComplete bool
	Curves     []Curve
	Skips      []Skip
	Methods    []*records.Method
	Notes      []string
}

// End is the change of a series from the first commit to the last.
type End struct {
	Series
	*table.Measure
	// IsChanged is true if it exceeds the threshold, and IsUnclear if noise leaves that open.
	IsChanged, IsUnclear bool
}

// Step is a change that was confirmed between a commit and its parent.
type Step struct {
	Series
	*table.Measure
	Parent, Commit checkout.Commit
	// Skipped has any commits between those two, which could not be measured. Any of them may be to blame.
	Skipped []checkout.Commit
	// Merge, if set, is the commit of the history that brought it in.
	Merge *checkout.Commit
	// Tests are those that its two commits ran.
	Tests [2]Tests
	// IsInOrder is as for a [Row].
	IsInOrder bool
}

// Range is the commits after From, as far as To.
type Range struct {
	Series
	From, To checkout.Commit
	Commits  int
	// Measure is its change, if that is known.
	*table.Measure
	// Suspect, if set, looked like a step in it, but was too noisy to confirm.
	Suspect *checkout.Commit
}

func (s Skip) String() string {
	if s.IsBroken() {
		return cmp.Or(s.Package, "the module") + " does not build: " + s.Reason
	}
	return table.Label(s.Package, s.Benchmark) + " does not run: " + s.Reason
}

func (r *searcher) conclude(main *line, isComplete bool) {
	f := &r.found
	f.IsComplete, f.Left = isComplete, main.left()
	for _, s := range main.followed {
		f.Steps = append(f.Steps, main.stepsOf(s)...)
		f.Unplaced = append(f.Unplaced, main.unplaced(s)...)
	}
	f.Curves, f.Methods = main.curves(f.Steps), main.methods()
}

func (l *line) stepsOf(s Series) (steps []Step) {
	if l.leads[s] == nil {
		return nil
	}
	for _, found := range l.leads[s].steps {
		from, to := found.from, found.to
		if !found.isExplained(l.least) {
			steps = append(steps, Step{
				Series: s, Measure: found.Measure, Parent: l.commits[from], Commit: l.commits[to], Skipped: l.commits[from+1 : to],
				Tests: [2]Tests{found.before.Tests, found.after.Tests}, IsInOrder: slices.ContainsFunc(l.rows[s.Name], func(r Row) bool { return r.IsInOrder }),
			})
			continue
		}
		for _, inner := range found.within {
			inner.Merge = &l.commits[to]
			steps = append(steps, inner)
		}
	}
	return steps
}

func (l *line) rangeOf(s Series, of span) Range {
	return Range{Series: s, From: l.commits[of.from], To: l.commits[of.to], Commits: of.to - of.from}
}

// unplaced returns the gaps that changed in two surveys, and were searched after each.
func (l *line) unplaced(s Series) (ranges []Range) {
	lead := l.leads[s]
	for _, gap := range l.gaps(s) {
		isOpen := slices.ContainsFunc(l.tasks, func(t task) bool { return t.Name == s.Name && t.from < gap.to && gap.from < t.to })
		r := l.rangeOf(s, gap)
		r.Measure = lead.changed[gap]
		for _, suspect := range lead.suspects {
			if gap.from <= suspect.from && suspect.to <= gap.to {
				r.Suspect = &l.commits[suspect.to]
			}
		}
		if r.Measure != nil && lead.asked[gap] > 1 && !isOpen {
			ranges = append(ranges, r)
		}
	}
	return ranges
}

func (l *line) left() (ranges []Range) {
	for _, branch := range l.branches {
		ranges = append(ranges, branch.left()...)
	}
	for _, t := range slices.Backward(l.tasks) {
		r := l.rangeOf(t.Series, t.span)
		r.Measure = t.expected.Measure
		ranges = append(ranges, r)
	}
	return ranges
}

// methods gives the last of each benchmark.
func (l *line) methods() (methods []*records.Method) {
	for _, rows := range l.rows {
		for _, row := range slices.Backward(rows) {
			if row.Method != nil {
				methods = append(methods, row.Method)
				break
			}
		}
	}
	slices.SortFunc(methods, func(a, b *records.Method) int { return compareNames(a.Name, b.Name) })
	return methods
}

func compareNames(a, b records.Name) int {
	return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Benchmark, b.Benchmark))
}
