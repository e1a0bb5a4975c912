package main

import (
	"strings"
	"testing"
)

func TestFindingsAreCounted(t *testing.T) {
	f := findings{
		quiet: []outcome{{Name: "BenchmarkSleep-2", Ratio: 1, Low: 0.99, High: 1.01}},
		trials: []trial{
			{benchmark: "Sleep", truth: 1.1, ours: outcome{Ratio: 1.1, Low: 1.09, High: 1.11, Regression: true}, theirs: outcome{Ratio: 1.21}},
			// The gate failed, but not for the time.
			{benchmark: "Branch", truth: 1.1, ours: outcome{Ratio: 1.1, Low: 1.11, High: 1.12}, failed: true, theirs: outcome{Ratio: 1.21}},
			{benchmark: "Branch", truth: 1, ours: outcome{Ratio: 1, Low: 0.9, High: 1.1}, failed: true, theirs: outcome{Ratio: 1}},
		},
	}
	var page strings.Builder
	f.write(&page, "a machine")
	for _, want := range []string{"| 2% | 1.0% |", "| 19 in 20 | 1 in 2 | 0 in 2 |", "1 in 20 | 1 in 1 | 0 in 1 |", "| 90% | 2 in 3 |", "| 0.0% | 10.0% |", "| Branch | – | – | 0 in 1 | 1 in 1 | 1 in 2 |"} {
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
