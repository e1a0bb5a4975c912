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

// lengthenCounts keeps a brief count from passing a change that shows only after many iterations. It takes the
// first counts, since a benchmark whose count has risen past the threshold needs no longer run.
func (c *Comparison) lengthenCounts(ctx context.Context, thresholds table.Thresholds) error {
	if !c.gatesCounts() {
		return nil
	}
	meter := c.project.meter
	rows := slices.DeleteFunc(slices.Clone(c.rows), c.isMeaningless)
	var counted []count.Row
	for _, r := range rows {
		counted = append(counted, count.Row{Benchmarks: r.benchmarks()})
	}
	if err := meter.During("counting "+human.Plural(len(rows), "benchmark"), func() error { return c.counter.Count(ctx, counted) }); err != nil {
		return err
	}
	unsure := c.passingSoFar(rows, thresholds.For(records.UnitStatements).OrDefault())
	for _, p := range packagesOf(unsure) {
		own := slices.DeleteFunc(slices.Clone(unsure), func(b *gotest.Benchmark) bool { return b.Package != p })
		if err := meter.During("observing "+p.ImportPath+" at full length", func() error { return c.counter.Lengthen(ctx, p, own) }); err != nil {
			return err
		}
	}
	return nil
}

// passingSoFar returns the new sides' benchmarks that the change reaches, and whose counts are within a threshold.
func (c *Comparison) passingSoFar(rows []row, threshold float64) (passing []*gotest.Benchmark) {
	for _, r := range rows {
		for _, v := range r.versions {
			way, hasWay := c.counter.Judged(v)
			if hasWay && r.reason != "" && c.counter.Trouble(way.New) == nil && c.counter.Statements(way.New) <= (1+threshold)*c.counter.Statements(way.Old) {
				passing = append(passing, way.New)
			}
		}
	}
	return passing
}
