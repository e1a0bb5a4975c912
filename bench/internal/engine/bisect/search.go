package bisect

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/sys/checkout"
)

// Search says what to look for.
type Search struct {
	// Commits are the history, in which each is a parent of the next.
	Commits []checkout.Commit
	// Above is the fraction by which a benchmark must change.
	Above float64
	// Every compares each commit with the one before it.
	Every bool
}

// searcher is what all the lines of a search share.
type searcher struct {
	Search
	lab   Lab
	least float64
	units benchfmt.UnitMetadataMap
	// skipped has each skip without its reason.
	skipped map[Skip]bool
	found   Findings
}

// Run searches. If it is stopped, it returns the error with all that it has found, and the ranges that are left.
func (s Search) Run(ctx context.Context, lab Lab) (Findings, error) {
	r := &searcher{Search: s, lab: lab, least: math.Log1p(s.Above), units: benchfmt.UnitMetadataMap{}, skipped: map[Skip]bool{}, found: Findings{Search: s}}
	main := r.newLine(s.Commits)
	err := r.begin(ctx, main)
	if err == nil {
		err = main.search(ctx)
	}
	r.conclude(main, err == nil)
	return r.found, err
}

// begin compares the two ends, which also shows what benchmarks there are.
func (r *searcher) begin(ctx context.Context, main *line) error {
	first, last, whole := r.Commits[0], r.Commits[len(r.Commits)-1], main.whole()
	t := task{kind: surveying, span: whole, least: r.least}
	ends, err := main.ask(ctx, Question{Purpose: Survey, Commits: []string{first.Hash, last.Hash}, Doing: "comparing the two ends"}, []task{t})
	if err != nil {
		return err
	}
	for _, row := range ends.Rows {
		for _, unit := range row.units() {
			t.Series = Series{row.Name, unit}
			if changes := row.changes(unit, r.units); len(changes) == 1 && changes[0].Measure != nil {
				c := changes[0]
				r.found.Ends = append(r.found.Ends, End{t.Series, c.Measure, c.exceeds(r.least), !c.isClear(r.least, r.least)})
				main.surveyed(t, c)
			}
		}
	}
	if r.found.AreCompared = true; !r.Every {
		if len(r.found.Ends) == 0 && len(ends.Skips) > 0 {
			return r.uselessEnd(ends.Skips[0])
		}
		return nil
	}
	all, err := main.ask(ctx, Question{Purpose: List, Commits: []string{last.Hash}, Doing: "finding the benchmarks"}, nil)
	// The scan does the work of a first search.
	main.tasks = nil
	for _, row := range slices.Backward(all.Rows) {
		main.tasks = append(main.tasks, task{kind: scanning, Series: Series{Name: row.Name}, span: whole, least: r.least})
	}
	if err == nil && len(all.Rows) == 0 && len(all.Skips) > 0 {
		return r.uselessEnd(all.Skips[0])
	}
	return err
}

// ErrUselessEnd is the error of a history in which no benchmark runs at both ends.
var ErrUselessEnd = errors.New("both ends must run a benchmark")

func (r *searcher) uselessEnd(s Skip) error {
	return fmt.Errorf("%w, but in %s %s", ErrUselessEnd, checkout.Commit{Hash: s.Commit}, s)
}

func (r *searcher) isUsable(commit string, name records.Name) bool {
	return !slices.ContainsFunc([]records.Name{name, {Package: name.Package}, {}}, func(scope records.Name) bool {
		return r.skipped[Skip{Commit: commit, Name: scope}]
	})
}

// learn keeps what an answer says besides its samples.
func (r *searcher) learn(a Answer) {
	for _, s := range a.Skips {
		if key := (Skip{Commit: s.Commit, Name: s.Name}); !r.skipped[key] {
			r.skipped[key], r.found.Skips = true, append(r.found.Skips, s)
		}
	}
	for _, unit := range a.Units {
		r.units[unit.UnitMetadataKey] = unit
	}
	for _, note := range a.Notes {
		if !slices.Contains(r.found.Notes, note) {
			r.found.Notes = append(r.found.Notes, note)
		}
	}
}
