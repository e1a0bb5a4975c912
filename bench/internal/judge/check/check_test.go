package check

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/seed"
)

func TestTheJudgesLimitsAreExact(t *testing.T) {
	apart := func(n int) (points []grid.Point) {
		for i := range n {
			points = append(points, grid.Point{X: 100 * i})
		}
		return points
	}
	for _, c := range []struct {
		n      int
		answer []grid.Point
		fault  string
	}{
		{10, apart(10), ""}, // exactly the ten that are required
		{11, apart(11), "has 11 cells"},
		{3, apart(2), "count of knights is 2"},
		{3, apart(4), "count of knights is 4"},
		{1, []grid.Point{{X: MaxCoordinate, Y: -MaxCoordinate}}, ""},
		{1, []grid.Point{{Y: MaxCoordinate + 1}}, "out of range"},
		{1, []grid.Point{{X: -MaxCoordinate - 1}}, "out of range"},
		{3, append(apart(2), grid.Point{}), "(0,0) is a duplicate"},
	} {
		v, err := Knights(t.Context(), c.n, c.answer, closure.Options{})
		if err != nil || (v.Fault == "") != (c.fault == "") || !strings.Contains(v.Fault, c.fault) {
			t.Errorf("%v for n=%d: %+v, %v", c.answer, c.n, v, err)
		}
	}
}

func TestOnlyTheRecordIsAHundredPercent(t *testing.T) {
	for _, n := range []int{50, 1000, 1013} {
		record, err := Cells(t.Context(), seed.Best, n)
		if err != nil {
			t.Fatal(err)
		}
		for cells, want := range map[int64]string{record - 1: `^99\.\d\d% .*\d$`, record: `^100\.00% .*\d$`, record + 1: `a new record$`} {
			if got, err := ShareOfRecord(t.Context(), n, cells); err != nil || !regexp.MustCompile(want).MatchString(got) {
				t.Errorf("%d cells for n=%d: %s, %v", cells, n, got, err)
			}
		}
	}
}

func TestWhatAJudgeTakesAndWhatOnlyCheckTakes(t *testing.T) {
	const both, lenient, neither = 2, 1, 0
	for text, takers := range map[string]int{
		"1 2\n-3 4\n": both, "1 2 -3 4": both, "\ufeff 1\r\n2\t-3\n\n4": both,
		"1,2\n-3,4": lenient, "2\n1 2\n-3 4": lenient, "+1 2\n-3 4": lenient, "01 2\n-3 4": lenient, "1.0 2\n-3 4": lenient, "1 2\n\u22123 4": lenient,
		"1\u00a02\n-3 4": lenient, "Answer:\n1 2\n-3 4": lenient, "1 2 -3 4 # mine": lenient, "\xff\xfe1\x00 \x002\x00 \x00-\x003\x00 \x004\x00": lenient,
		"1 2 -3": neither, "1 2\n-3 x": neither, "1 2\n-3 99999999999999999999": neither,
	} {
		for _, strict := range []bool{false, true} {
			a, err := Read("f", strings.NewReader(text), strict)
			taken, warned := err == nil && a.Fault == "", strings.Contains(fmt.Sprint(a.Notes), "a judge")
			if taken != (takers == both || takers == lenient && !strict) || taken && (fmt.Sprint(a.Points) != "[(1,2) (-3,4)]" || warned != (takers == lenient)) {
				t.Errorf("%q, strict %v: %+v, %v", text, strict, a, err)
			}
		}
	}
}
