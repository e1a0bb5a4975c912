package project

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/engine/table"
)

// A startUp is what each package of a binary took to initialise, in each round.
type startUp []map[string]time.Duration

// seconds returns the time of one package in each round, or for "" that of all.
func (s startUp) seconds(pkg string) (seconds []float64) {
	for _, round := range s {
		var sum time.Duration
		for name, took := range round {
			if name == pkg || pkg == "" {
				sum += took
			}
		}
		seconds = append(seconds, sum.Seconds())
	}
	return seconds
}

func (s startUp) median(pkg string) float64 { return stats.Summarise(s.seconds(pkg)).Center }

// sampleStartUps gives a row to each package whose start-up the change may reach. Unless that is gated, it keeps only those that moved.
func (c *Comparison) sampleStartUps(ctx context.Context, folders []*records.Folder, isGated bool) error {
	for _, lead := range packagesOf(c.columns[1].running) {
		choice := c.choices[lead.Row]
		first := slices.IndexFunc(c.functions, func(f *function) bool { return f.name.Package == lead.Row && f.reason != "" })
		// One shard takes it for all.
		if !choice.StartMayDiffer || first < 0 || !c.shard.Has(lead.Row, c.functions[first].name.Benchmark) {
			continue
		}
		sides, err := c.timeStartUps(ctx, lead.Row)
		if err != nil && isGated {
			return err
		}
		moved := func(s startUp) bool { return !table.AreAlike(records.UnitInit, s.median(""), sides[0].median("")) }
		if sides == nil || !isGated && !slices.ContainsFunc(sides, moved) {
			continue
		}
		for i, side := range sides {
			for round, seconds := range side.seconds("") {
				values := []benchfmt.Value{{Value: records.Rounded(seconds), Unit: records.UnitInit}}
				if err := folders[i].Add(records.Sample{Package: lead.Row, Name: records.StartUp, Round: round + 1, Iterations: 1, Values: values}); err != nil {
					return err
				}
			}
			if moved(side) {
				folders[i].Run.StartUps = append(folders[i].Run.StartUps, blame(lead.Row, sides[0], side))
			}
		}
	}
	return ctx.Err()
}

// timeStartUps returns that of a package on each side, or nil unless all have the package.
func (c *Comparison) timeStartUps(ctx context.Context, row string) ([]startUp, error) {
	// A start mostly takes milliseconds, and then many rounds cost nothing.
	const fewest, most, enough = 5, 20, time.Second
	var packages []*gotest.Package
	for _, column := range c.columns {
		at := slices.IndexFunc(column.running, func(b *gotest.Benchmark) bool { return b.Package.Row == row })
		if at < 0 {
			return nil, nil
		}
		packages = append(packages, column.running[at].Package)
	}
	sides := make([]startUp, len(packages))
	for round, began := 0, time.Now(); round < fewest || round < most && time.Since(began) < enough; round++ {
		for _, i := range rand.Perm(len(sides)) {
			times := packages[i].StartUp(ctx)
			if times == nil {
				return nil, fmt.Errorf("cannot judge %s of %s: in %s its binary does not say how long it took to start", records.UnitInit, row, packages[i].Tree)
			}
			sides[i] = append(sides[i], times)
		}
	}
	return sides, nil
}

// blame names the package that accounts for most of the change in a start-up.
func blame(row string, old, other startUp) records.Blame {
	direction := other.median("") - old.median("")
	share := func(pkg string) float64 { return (other.median(pkg) - old.median(pkg)) * direction }
	packages := slices.Concat(slices.Sorted(maps.Keys(other[0])), slices.Sorted(maps.Keys(old[0])))
	most := slices.MaxFunc(packages, func(a, b string) int { return cmp.Compare(share(a), share(b)) })
	return records.Blame{Package: row, Blamed: most, Old: old.median(most), New: other.median(most)}
}
