package schedule

import (
	"testing"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/records"
)

func TestRoundsGoOnWhileAnyUnitLooksWorseAndIsInDoubt(t *testing.T) {
	side := func(bytes ...float64) (samples []records.Sample) {
		for _, b := range bytes {
			samples = append(samples, records.Sample{Values: []benchfmt.Value{{Value: 100, Unit: "ns/op"}, {Value: b, Unit: "B/op"}}})
		}
		return samples
	}
	goal := Goal{comparisons: 1}
	settled := func(variants ...[]records.Sample) bool { return goal.reached(variants) }
	before := side(10, 10, 10, 10, 10, 10)
	if !settled(before, side(20, 20, 20, 20, 20, 20)) || !settled(before, side(9, 11, 9, 11, 9, 11)) || settled(before, side(9, 19, 9, 19, 9, 19)) || settled(before[:5], before[:5]) {
		t.Fail()
	}
	if settled(before, before, side(9, 19, 9, 19, 9, 19)) {
		t.Error("a third variant must count too")
	}
	if goal.Ranking = true; !settled(before, side(9, 19, 9, 19, 9, 19)) || !settled(before) {
		t.Error("only time decides a ranking")
	}
}
