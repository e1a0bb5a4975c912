package table

import (
	"testing"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/records"
)

func TestALookMovesByHalfTheThreshold(t *testing.T) {
	for _, c := range []struct {
		thresholds, unit string
		old, other       float64
		want             bool
	}{
		{"5%", "ns/op", 100, 102, false}, {"5%", "ns/op", 100, 103, true}, {"5%", "ns/op", 100, 96, false}, {"5%", "ns/op", 100, 94, true},
		{"1%", "ns/op", 100, 101, true}, {"5%", "allocs/op", 0, 1, true}, {"5%", "B/op", 16, 20, false}, {"5%", "stmts/op", 1000, 1003, true},
		{"5%", "MB/s", 100, 104, false}, {"5%", "peak-bytes", 40e6, 46e6, false}, {"peak-bytes=20%", "peak-bytes", 40e6, 46e6, true},
		{"peak-bytes=20%", "ns/op", 100, 100, true},
	} {
		var g Gate
		if err := g.Thresholds.Set(c.thresholds); err != nil {
			t.Fatal(err)
		}
		sample := func(value float64) records.Sample {
			return records.Sample{Values: []benchfmt.Value{{Value: value, Unit: c.unit}}}
		}
		if g.Moved(sample(c.old), sample(c.other)) != c.want {
			t.Errorf("%+v", c)
		}
	}
}
