package schedule

import (
	"testing"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/sys/proc"
)

func TestASampleIsLateIfMuchOfItCameAfterARival(t *testing.T) {
	// Each has the milliseconds at which its timed run began and ended.
	for timed, want := range map[[2]int64]bool{{40, 2400}: false, {500, 2900}: false, {1500, 3900}: true, {1970, 4400}: true, {40, 4000}: true} {
		first, second := &BenchmarkCell{}, &BenchmarkCell{}
		samples := map[*BenchmarkCell]records.Sample{first: {}, second: {}}
		markLate(samples, map[*BenchmarkCell]proc.Period{
			first:  {End: time.UnixMilli(2300), Length: 2260 * time.Millisecond},
			second: {End: time.UnixMilli(timed[1]), Length: time.Duration(timed[1]-timed[0]) * time.Millisecond},
		})
		if samples[first].IsLate || samples[second].IsLate != want {
			t.Errorf("%v: %v and %v", timed, samples[first].IsLate, samples[second].IsLate)
		}
	}
}
