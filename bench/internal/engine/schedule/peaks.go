package schedule

import (
	"context"
	"math"
	"slices"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/table"
)

// Peaks says whether a run measures the peak memory of its rows.
type Peaks int

// The choices.
const (
	NoPeaks Peaks = iota
	// BriefPeaks are taken in short runs, and only for as long as the sides seem to differ.
	BriefPeaks
	// FullPeaks are taken in every round, for as many iterations as go test would take.
	FullPeaks
)

const (
	// briefPart of go test's iterations adds less than a tenth to a round.
	briefPart = 10
	// A brief peak is not taken if every side needs longer than slowStart for its brief first run. A set-up
	// that is slow on one side alone is likely to hold more memory.
	slowStart = 200 * time.Millisecond
)

// takePeaks gives the cells of a row their values for this round. Each runs by itself, so that no earlier benchmark's
// memory counts. All run equally often, since a leak grows with that.
func (b *Benchmarks) takePeaks(ctx context.Context, row *BenchmarkRow) {
	if b.Peaks == NoPeaks {
		return
	}
	cells, iterations := row.live(), math.MaxInt
	for _, c := range cells {
		iterations = min(iterations, c.Subject.FullIterations())
	}
	if b.Peaks == BriefPeaks {
		hasQuickSide := slices.ContainsFunc(cells, func(c *BenchmarkCell) bool { return c.Subject.Discovered().Elapsed <= slowStart })
		if !hasQuickSide || row.rounds >= stats.MinRounds && !peaksDiffer(cells) {
			return
		}
		iterations = max(iterations/briefPart, 1)
	}
	peaks := map[*BenchmarkCell]int64{}
	for _, c := range cells {
		if peaks[c] = c.Subject.Peak(ctx, iterations); peaks[c] == 0 {
			return
		}
	}
	for c, peak := range peaks {
		sample := row.besides[c]
		sample.Values = append(slices.Clone(sample.Values), benchfmt.Value{Value: float64(peak), Unit: records.UnitPeakBytes})
		row.besides[c] = sample
	}
}

func peaksDiffer(cells []*BenchmarkCell) bool {
	latest := func(c *BenchmarkCell) float64 { return c.Samples[len(c.Samples)-1].Value(records.UnitPeakBytes) }
	return slices.ContainsFunc(cells, func(c *BenchmarkCell) bool {
		return !table.AreAlike(records.UnitPeakBytes, latest(c), latest(cells[0]))
	})
}
