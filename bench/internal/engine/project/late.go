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
func (c *Comparison) confirmCounts(ctx context.Context, gate table.Gate) error {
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
	var unsure []table.Way[gotest.Benchmark]
	for side := range c.trees[1:] {
		unsure = append(unsure, c.unsureCounts(rows, side, gate)...)
	}
	threshold := gate.Thresholds.For(records.UnitStatements).OrDefault()
	return c.project.meter.During("checking the counts at full length", func() error { return c.counter.Confirm(ctx, unsure, threshold) })
}

// unsureCounts returns the benchmarks of a new side that the change reaches, or none if one has failed the gate already.
func (c *Comparison) unsureCounts(rows []row, side int, gate table.Gate) (unsure []table.Way[gotest.Benchmark]) {
	threshold := gate.Thresholds.For(records.UnitStatements)
	for _, r := range rows {
		way, hasWay := c.counter.Judged(r.versions[side])
		if !hasWay || r.reason == "" {
			continue
		}
		if threshold.IsSet && !gate.Allows(r.name.Benchmark) && c.counter.Exceeds(way, threshold.Fraction) {
			return nil
		}
		unsure = append(unsure, way)
	}
	return unsure
}
