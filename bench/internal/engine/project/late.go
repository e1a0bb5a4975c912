package project

import (
	"context"
	"slices"

	"example.com/gridlab/bench/internal/engine/count"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// gatesCounts reports whether a verdict may rest on counts alone.
func (c *Comparison) gatesCounts() bool { return c.counter != nil && c.counter.Purpose != count.Beside }

// confirmCounts takes the first counts, and keeps those from passing a change that shows only after many iterations.
func (c *Comparison) confirmCounts(ctx context.Context, thresholds table.Thresholds) error {
	if !c.gatesCounts() {
		return nil
	}
	rows := slices.DeleteFunc(slices.Clone(c.rows), c.isMeaningless)
	var counted []count.Row
	for _, r := range rows {
		counted = append(counted, count.Row{Benchmarks: r.benchmarks()})
	}
	err := c.project.meter.During("counting "+human.Plural(len(rows), "benchmark"), func() error { return c.counter.Count(ctx, counted) })
	if err != nil {
		return err
	}
	var reached []table.Way[gotest.Benchmark]
	for _, r := range rows {
		for _, v := range r.versions {
			if way, hasWay := c.counter.Judged(v); hasWay && r.reason != "" {
				reached = append(reached, way)
			}
		}
	}
	threshold := thresholds.For(records.UnitStatements).OrDefault()
	return c.project.meter.During("checking the counts at full length", func() error { return c.counter.Confirm(ctx, reached, threshold) })
}
