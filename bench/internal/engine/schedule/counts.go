package schedule

import (
	"context"
	"slices"

	"example.com/gridlab/bench/internal/engine/count"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/human"
)

func countRow(row *BenchmarkRow) count.Row {
	r := count.Row{Samples: row.rounds}
	for _, c := range row.live() {
		r.Benchmarks = append(r.Benchmarks, c.Subject)
	}
	return r
}

// count gives the rows of a round their counts. If the run takes no times, those are the round's samples.
func (b *Benchmarks) count(ctx context.Context, l *loop[*gotest.Benchmark], r round[*gotest.Benchmark]) error {
	var rows []count.Row
	for _, row := range r.rows {
		rows = append(rows, countRow(row))
	}
	if err := l.meter.During("counting "+human.Plural(len(rows), "benchmark"), func() error { return b.Counter.Count(ctx, rows) }); err != nil {
		return err
	}
	for _, row := range r.rows {
		if err := b.takeCounts(ctx, l, r, row); err != nil {
			return err
		}
	}
	if r.number == 1 && b.Counted != nil {
		b.Counted()
	}
	return nil
}

func (b *Benchmarks) takeCounts(ctx context.Context, l *loop[*gotest.Benchmark], r round[*gotest.Benchmark], row *BenchmarkRow) error {
	for _, c := range row.live() {
		if err := l.drop(c, b.notCounted(c)); err != nil {
			return err
		}
	}
	counts := b.Counter.Samples(countRow(row))
	for i, sample := range counts {
		row.besides[row.live()[i]] = sample
	}
	if b.takesTimes() || len(counts) < 2 {
		return nil
	}
	b.takePeaks(ctx, row)
	describe(row, "counts", "")
	return l.store(r, row, row.besides)
}

// notCounted skips a cell that lacks the counts which the run needs. It has not failed, since it ran well without counters.
func (b *Benchmarks) notCounted(c *BenchmarkCell) error {
	if trouble := b.Counter.Trouble(c.Subject); trouble != nil && b.Counter.Purpose != count.Beside {
		return &subject.Dropped{Status: records.Skipped, Reason: "it cannot be counted: " + trouble.Reason}
	}
	return nil
}

func (b *Benchmarks) takesTimes() bool { return b.Counter == nil || b.Counter.Purpose != count.Alone }

// withBesides adds to a cell's timed sample its count and its peak from the same round, if it has those.
func withBesides(sample records.Sample, row *BenchmarkRow, c *BenchmarkCell) records.Sample {
	sample.Values = slices.Concat(sample.Values, row.besides[c].Values)
	return sample
}
