package catalog

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule"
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
	plan := lineup.Plan(3, "", &records.Folder{Run: &records.Run{}})
	var controls []string
	for _, candidates := range plan.Controls {
		_, name := candidates[0].Name()
		controls = append(controls, strings.Replace(name, "cpp_dense", "grow_auto", 1))
	}
	if got := fmt.Sprint(controls); got != "[BenchmarkKing/case=far/n=1000/impl=analytic BenchmarkClosure/case=comb/n=10000/impl=grow_auto]" || len(plan.Heats) != 9 {
		t.Errorf("%d heats, with the controls %s", len(plan.Heats), got)
	}
	threads := func(heat int) int { return plan.Heats[heat].Entrants[0].Subject.(*worker.Subject).Threads }
	if threads(7) != 1 || threads(8) != runtime.GOMAXPROCS(0) {
		t.Errorf("King has %d threads, and the large closure %d", threads(7), threads(8))
	}
	if err := plan.Heats[8].Entrants[0].Check(t.Context()); fmt.Sprint(err) != "skipped: "+suite.TooSlowReason {
		t.Errorf("hashmap on ten million cells: %v", err)
	}
}

func TestTheUsualSizeGetsExtraRoundsUnlessTheUserNamesTheirNumber(t *testing.T) {
	shared, extra := schedule.Pace{Pairing: subject.SharedCPU}, schedule.Pace{Pairing: subject.SharedCPU, Extra: 5}
	for count, want := range map[int][]schedule.Pace{0: {shared, extra, {}, extra}, 5: {shared, shared, {}, shared}} {
		groups, _ := Select(Problems(), "King/case=far/n=10+/|King/case=near/n=100/", false)
		lineup, err := NewLineup(groups, subject.Timing{})
		if err != nil {
			t.Fatal(err)
		}
		var paces []schedule.Pace
		for _, heat := range lineup.Plan(count, "", &records.Folder{Run: &records.Run{}}).Heats {
			paces = append(paces, heat.Pace())
		}
		lineup.Close()
		if !slices.Equal(paces, want) {
			t.Errorf("--rounds %d: %v", count, paces)
		}
	}
}
