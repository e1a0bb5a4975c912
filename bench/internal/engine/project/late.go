package project

import (
	"context"
	"maps"
	"slices"

	"example.com/gridlab/bench/internal/engine/count"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// gatesCounts reports whether a verdict may rest on counts alone.
func (c *Comparison) gatesCounts() bool { return c.counter != nil && c.counter.Purpose != count.Beside }

// countFirst takes the first counts of some rows, for [Project.lateCounts] to check.
func (p *Project) countFirst(ctx context.Context, counter *count.Counter, rows []count.Row) error {
	return p.meter.During("counting "+human.Plural(len(rows), "benchmark"), func() error { return counter.Count(ctx, rows) })
}

// lateCounts returns the benchmarks whose counts do not hold at full length.
func (p *Project) lateCounts(ctx context.Context, counter *count.Counter, ways []table.Way[gotest.Benchmark], threshold float64) (late []table.Way[gotest.Benchmark], err error) {
	err = p.meter.During("checking the counts at full length", func() (err error) {
		late, err = counter.Late(ctx, ways, threshold)
		return err
	})
	return late, err
}

// confirmCounts keeps brief counts from misjudging a change whose effect shows only after many iterations.
func (c *Comparison) confirmCounts(ctx context.Context, gate table.Gate) error {
	if !c.gatesCounts() {
		return nil
	}
	rows := slices.DeleteFunc(slices.Clone(c.rows), c.isMeaningless)
	var counted []count.Row
	for _, r := range rows {
		counted = append(counted, count.Row{Benchmarks: r.benchmarks()})
	}
	if err := c.project.countFirst(ctx, c.counter, counted); err != nil {
		return err
	}
	threshold := gate.Thresholds.For(records.UnitStatements)
	reached := c.reachedCounts(rows)
	// One failure that holds decides a gate, so the other counts need no check.
	failure := slices.IndexFunc(reached, func(w table.Way[gotest.Benchmark]) bool {
		return threshold.IsSet && !gate.Allows(w.New.Row.Benchmark) && c.counter.Exceeds(w, threshold.Fraction)
	})
	if failure >= 0 {
		late, err := c.project.lateCounts(ctx, c.counter, reached[failure:failure+1], threshold.Fraction)
		if err != nil || len(late) == 0 {
			return err
		}
	}
	late, err := c.project.lateCounts(ctx, c.counter, reached, threshold.OrDefault())
	c.counter.Lengthen(late)
	return err
}

// reachedCounts returns the ways by which the counts are judged, of the rows that the change reaches.
func (c *Comparison) reachedCounts(rows []row) (reached []table.Way[gotest.Benchmark]) {
	for _, r := range rows {
		for _, v := range r.versions[:len(c.trees)-1] {
			if judged, hasWay := c.counter.Judged(v); hasWay && r.reason != "" {
				reached = append(reached, judged)
			}
		}
	}
	return reached
}

// confirmCounts does the same for each version of a benchmark and the one before it.
func (in *inquiry) confirmCounts(ctx context.Context, counter *count.Counter, rows []*versionRow) error {
	var counted []count.Row
	for _, r := range rows {
		counted = append(counted, count.Row{Benchmarks: slices.Collect(maps.Keys(r.cells))})
	}
	if err := in.project.countFirst(ctx, counter, counted); err != nil {
		return err
	}
	var neighbours []table.Way[gotest.Benchmark]
	for _, r := range rows {
		for _, v := range r.benchmarks {
			if judged, hasWay := counter.Judged(v); hasWay {
				neighbours = append(neighbours, judged)
			}
		}
	}
	late, err := in.project.lateCounts(ctx, counter, neighbours, in.above)
	counter.Lengthen(late)
	return err
}
