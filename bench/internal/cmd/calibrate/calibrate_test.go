package main

import (
	"strings"
	"testing"
)

func TestFindingsAreCounted(t *testing.T) {
	f := findings{
		auto: series{
			quiet: map[string]outcome{"Sleep": {Ratio: 1, Low: 0.99, High: 1.01, method: "turns"}},
			trials: []trial{
				{benchmark: "Sleep", change: slower, outcome: outcome{Ratio: 1.1, Low: 1.09, High: 1.11, Regression: true}},
				// The gate failed, but not for the time.
				{benchmark: "Branch", change: slower, outcome: outcome{Ratio: 1.1, Low: 1.11, High: 1.12}, failed: true},
				{benchmark: "Branch", change: slight, outcome: outcome{Ratio: 1.03, Low: 1.02, High: 1.04, Verdict: "worse"}},
				{benchmark: "Branch", change: comment, outcome: outcome{Ratio: 1, Low: 0.9, High: 1.1}, failed: true},
			},
		},
		turns:     series{trials: []trial{{benchmark: "Lock", change: slight, outcome: outcome{Ratio: 1.03, Low: 0.9, High: 1.2, Verdict: "undecided"}}}},
		benchstat: []trial{{benchmark: "Sleep", change: slower, outcome: outcome{Ratio: 1.21}}},
	}
	var page strings.Builder
	f.write(&page, "a machine")
	for _, want := range []string{
		"machine | 1.0% | – |", "fails | 1 in 2 | 0 in 0 | 0 in 1 |", "slower | 1 in 1 | 0 in 1 |", "code, fails | 1 in 1 |", "ratio | 3 in 4 | 1 in 1 |",
		"| 0.0% | 0.0% | 10.0% |", "| Sleep | turns | 1.0% | – | 1 in 1 |", "| – | – | 0 in 1 | 1 in 1 | 1 in 1 | 2 in 3 |",
	} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("no %s in\n%s", want, page.String())
		}
	}
}

func TestBenchstatFailsOnlyOnASignificantRise(t *testing.T) {
	for row, want := range map[string]bool{"A-2,100,1%,110,1%,+10.00%,p=0.000": true, "A-2,100,9%,110,9%,~,p=0.4": false, "A-2,100,1%,104,1%,+4.00%,p=0.000": false} {
		if got, err := readBenchstat([]byte("goos: linux\n"+row+"\n"), "A"); err != nil || got.Regression != want {
			t.Errorf("%s: %+v, %v", row, got, err)
		}
	}
}
