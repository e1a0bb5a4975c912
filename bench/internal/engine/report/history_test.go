package report

import (
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/bisect"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/checkout"
)

func TestABranchIsClearedOnlyIfItWasSearched(t *testing.T) {
	for name, c := range map[string]struct {
		isComplete, want bool
		skipped          []checkout.Commit
	}{
		"it was searched":        {isComplete: true, want: true},
		"the search was stopped": {},
		"the step is in a range": {isComplete: true, skipped: []checkout.Commit{{Hash: "broken"}}},
	} {
		h := History{Findings: bisect.Findings{IsComplete: c.isComplete}, Explain: func(bisect.Step) string { return "" }}
		words := h.stepWords([]bisect.Step{{
			Measure: table.Interim("BenchmarkA", records.UnitTime, nil, table.Versions[[]float64]{Old: &[]float64{1}, New: &[]float64{2}}),
			Commit:  checkout.Commit{Hash: "merge", Parents: []string{"trunk", "branch"}}, Skipped: c.skipped,
		}})
		if blame := strings.Join(words.Blame, "; "); strings.Contains(blame, "no step was found in its branch") != c.want {
			t.Errorf("%s: %s", name, blame)
		}
	}
}
