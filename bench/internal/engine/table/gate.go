package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/sys/human"
)

// Decision is what the gate makes of a diff.
type Decision struct {
	Threshold Threshold
	// Gated is how many changes have a unit whose bad direction is known.
	Gated int
	// Regressions are the changes that are significantly worse, by more than the threshold.
	Regressions []*Measure
	// Rejected is true if there is a threshold, and a regression or a failed benchmark.
	Rejected bool
	// Doubts has an error for each thing that could hide a regression.
	Doubts []error
}

// Passed reports whether there was a threshold, and nothing stands against the new side.
func (d Decision) Passed() bool { return d.Threshold.IsSet && !d.Rejected && len(d.Doubts) == 0 }

// Decide holds the diff against a threshold. Without one, it only lists the doubts.
func (d *Diff) Decide(t Threshold) Decision {
	decision := Decision{Threshold: t, Doubts: slices.Clone(d.Unread)}
	// Benchmarks that are all new have nothing to be worse than. Any other reason is a fault.
	allNew := len(d.OnlyNew) > 0 && len(d.OnlyOld)+len(d.NotRun) == 0
	for _, column := range d.Columns[1:] {
		compared := slices.ContainsFunc(d.Changes, func(m *Measure) bool { return m.Column == column.Name })
		if !compared && len(column.Run.Failures())+len(d.Unread) == 0 && !allNew {
			decision.Doubts = append(decision.Doubts, fmt.Errorf("no benchmark ran on both sides%s, so nothing was compared", d.Of(column.Name)))
		}
	}
	if !t.IsSet {
		return decision
	}
	var undecided []*Measure
	for _, m := range d.Changes {
		if m.Gated() {
			decision.Gated++
		}
		switch {
		case !m.exceeds(t.Fraction) || m.Change.Verdict == stats.WithinNoise:
		case m.Change.Verdict == stats.TooFew:
			undecided = append(undecided, m)
		default:
			decision.Regressions = append(decision.Regressions, m)
		}
	}
	if len(undecided) > 0 {
		advice := "use -count=10"
		if d.Paired {
			advice = "allow it more time with --for, or more --rounds"
		}
		decision.Doubts = append(decision.Doubts, fmt.Errorf("%s looks more than %s worse, but there are too few samples to decide; %s", Label(undecided[0].Row.Package, undecided[0].Row.Title()), t, advice))
	}
	if decision.Gated == 0 && len(d.Changes) > 0 {
		decision.Doubts = append(decision.Doubts, errors.New("no unit in these files can be gated"))
	}
	decision.Rejected = len(decision.Regressions)+len(d.Failed) > 0
	return decision
}

// RequireAll adds a doubt if anything was not compared.
func (d *Decision) RequireAll(missed Missed) {
	if missed != (Missed{}) {
		d.Doubts = append(d.Doubts, fmt.Errorf("%s, which --require-all does not allow", missed))
	}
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
