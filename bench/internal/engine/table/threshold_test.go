package table

import (
	"fmt"
	"strings"
	"testing"
)

func TestThresholdsAsTheyAreTyped(t *testing.T) {
	for text, want := range map[string]string{
		"5%": "5%", "5": "5%", "0.5%": "0.5%", "0": "0%", "0.05": "", "-1%": "", "NaN%": "", "": "",
		"5%,allocs/op=0%": "5%, or 0% in allocs/op", "allocs/op = 0% , 5 %": "5%, or 0% in allocs/op", "ns/op=3%,MB/s=4%": "4% in B/s, or 3% in sec/op",
		"2,5%": "", "5%,": "", "=5%": "", "B/op=": "", "B/op": "", "ns/op=1%,sec/op=2%": "",
	} {
		var got Thresholds
		if err := got.Set(text); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestEachUnitIsHeldToItsOwnThreshold(t *testing.T) {
	d := diff(t, "BenchmarkA 1 100 ns/op 100 allocs/op 1 widgets", "BenchmarkA 1 110 ns/op 101 allocs/op 1 widgets")
	for thresholds, want := range map[string]string{
		"5%": "[sec/op]", "20%": "[]", "20%,allocs/op=0%": "[allocs/op]", "0%,ns/op=10%": "[allocs/op]", "allocs/op=1%": "[]",
		"5%,alloc/op=0%": `"alloc/op", which no benchmark has`, "5%,B/op=0%": "they have allocs/op, sec/op, widgets", "widgets=1%": "which way is worse",
	} {
		decision, err := d.Decide(gate(t, thresholds))
		var units []string
		for _, m := range decision.Regressions {
			units = append(units, m.Unit)
		}
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && fmt.Sprint(units) != want {
			t.Errorf("%s: %v, %v", thresholds, units, err)
		}
	}
}
