package catalog

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/worker"
)

func TestThePlanOfTheFullSuite(t *testing.T) {
	groups, err := Select(Problems(), "King/case=(far|near)|Closure/case=comb/n=10000/", false)
	if err != nil {
		t.Fatal(err)
	}
	lineup, err := NewLineup(groups, subject.Timing{})
	if err != nil {
		t.Fatal(err)
	}
	defer lineup.Close()
	plan := lineup.Operations(3, "", &records.Folder{Run: &records.Run{}})
	var controls []string
	for _, candidates := range plan.Controls {
		_, name := candidates[0].Subject.Name()
		controls = append(controls, strings.Replace(name, "cpp_dense", "grow_auto", 1))
	}
	if got := fmt.Sprint(controls); got != "[BenchmarkKing/case=far/n=1000/impl=analytic BenchmarkClosure/case=comb/n=10000/impl=grow_auto]" || len(plan.Rows) != 9 {
		t.Errorf("%d rows, with the controls %s", len(plan.Rows), got)
	}
	threads := func(row int) int { return plan.Rows[row].Cells[0].Subject.(*worker.Subject).Threads }
	if threads(7) != 1 || threads(8) != runtime.GOMAXPROCS(0) {
		t.Errorf("King has %d threads, and the large closure %d", threads(7), threads(8))
	}
	if err := plan.Rows[8].Cells[0].Subject.Check(t.Context()); fmt.Sprint(err) != "skipped: "+suite.TooSlowReason {
		t.Errorf("hashmap on ten million cells: %v", err)
	}
}

func TestTheUsualSizeGetsExtraRoundsUnlessTheUserNamesTheirNumber(t *testing.T) {
	for count, want := range map[int][]bool{0: {false, true, false, true}, 5: {false, false, false, false}} {
		groups, _ := Select(Problems(), "King/case=far/n=10+/|King/case=near/n=100/", false)
		lineup, err := NewLineup(groups, subject.Timing{})
		if err != nil {
			t.Fatal(err)
		}
		var deciding, large []bool
		operations := lineup.Operations(count, "", &records.Folder{Run: &records.Run{}})
		for i, row := range operations.Rows {
			input, _ := lineup.loader(groups[i])()
			deciding, large = append(deciding, operations.Deciding[row]), append(large, input.Large)
		}
		lineup.Close()
		if !slices.Equal(deciding, want) || !slices.Equal(large, []bool{false, false, true, false}) {
			t.Errorf("--rounds %d: deciding %v, large %v", count, deciding, large)
		}
	}
}
