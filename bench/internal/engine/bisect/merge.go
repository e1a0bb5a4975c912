package bisect

import (
	"context"
	"slices"
)

// enterMerges searches the branches of each merge that is a step. Their steps take its place if they
// account for it. Otherwise the merge itself is to blame, or the change is spread over the branch.
func (l *line) enterMerges(ctx context.Context) error {
	for place, merge := range l.commits {
		var series []Series
		var steps []*step
		for _, s := range l.followed {
			all := l.leads[s].steps
			if i := slices.IndexFunc(all, func(one step) bool { return one.span == span{place - 1, place} }); i >= 0 && len(merge.Parents) > 1 {
				series, steps = append(series, s), append(steps, &all[i])
			}
		}
		if len(series) == 0 {
			continue
		}
		branches, err := l.lab.Branches(ctx, merge, l.commits[place-1].Hash)
		for i := 0; i < len(branches) && err == nil; i++ {
			branch := l.newLine(branches[i])
			l.branches = append(l.branches, branch)
			for _, s := range series {
				branch.tasks = append(branch.tasks, task{kind: surveying, Series: s, span: branch.whole(), least: l.least})
			}
			err = branch.search(ctx)
			for at, s := range series {
				steps[at].within = append(steps[at].within, branch.stepsOf(s)...)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isExplained reports whether the steps within a merge leave little of its change.
func (s step) isExplained(least float64) bool {
	ratio := 1.0
	for _, inner := range s.within {
		ratio *= inner.Change.Ratio
	}
	// A count that was 0 has a ratio of ∞ in both.
	return len(s.within) > 0 && (ratio == s.Change.Ratio || sizeOf(ratio/s.Change.Ratio) <= max(least, s.size()/2))
}
