package project

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/gate"
	"example.com/gridlab/bench/internal/engine/profiler"
	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/rounds"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// Comparison is two revisions whose benchmarks have been sampled.
type Comparison struct {
	// Dir is the result folder.
	Dir     string
	project *Project
	matches []*gotest.Match
}

// Compare samples the benchmarks of two revisions in paired rounds. The new one is the
// working tree if it is "". A benchmark's rounds end early once it is clear which side of
// the threshold it lies on. It returns a comparison if a folder was started.
func (p *Project) Compare(ctx context.Context, command, oldRevision, newRevision string, threshold float64, destination Destination) (*Comparison, error) {
	m, err := p.pair(ctx, [2]string{oldRevision, newRevision})
	if err != nil {
		return nil, p.plain(err)
	}
	dir, err := destination()
	if err != nil {
		return nil, err
	}
	plan := p.newSampling(len(m.pairs))
	before, after, err := results.CreateSides(dir, plan.newRun(command))
	if err != nil {
		return nil, err
	}
	plan.Folders, after.Run.Notes = []*results.Folder{oldSide: before, newSide: after}, slices.Concat(p.notes, m.notes)
	var units [2]benchfmt.UnitMetadataMap
	for side, folder := range plan.Folders {
		folder.Run.Machine.Commit, folder.Run.Unmatched = m.labels[side], m.unmatched[side]
		plan.addIdle(m.idle[side], folder)
		units[side] = unitsOf(m.side(side))
		if err := folder.Declare(units[side]); err != nil {
			return nil, err
		}
	}
	c := &Comparison{Dir: dir, project: p}
	for _, pair := range m.pairs {
		c.matches = append(c.matches, plan.add(&rounds.Entrant{Subject: pair[oldSide], Folder: before}, &rounds.Entrant{Subject: pair[newSide], Folder: after}))
	}
	plan.Decided = func(samples [][]results.Sample) bool {
		return len(samples) < 2 || p.Rounds == 0 && gate.Settled(samples[oldSide], samples[newSide], threshold, len(m.pairs), units[newSide], units[oldSide])
	}
	return c, p.plain(plan.Run(ctx, p.Progress))
}

// Profile profiles both sides of each benchmark that changed, into the result folder.
func (c *Comparison) Profile(ctx context.Context, d *gate.Diff, kind subject.ProfileKind) (differences []profiler.Difference, err error) {
	files := profiler.NewFiles(c.Dir, kind)
	for _, m := range c.matches {
		pair := m.Benchmarks
		name := nameOf(pair[newSide])
		if !slices.ContainsFunc(d.Rows, func(row *gate.Row) bool {
			return row.Changed() && row.Package == name.Package && row.Name == name.Benchmark
		}) {
			continue
		}
		var recorded [2]subject.Profile
		var errs [2]error
		if kind == subject.CPU {
			// A CPU profile takes only 100 samples a second.
			m.ProfiledRuns = 3
		}
		_ = c.project.meter.During("profiling "+name.Benchmark, func() error {
			subject.Together(len(pair), m.Pairing(), func(side int, slot subject.Slot) {
				recorded[side], errs[side] = pair[side].Profile(ctx, kind, slot)
			})
			return nil
		})
		if outcome, dropped := subject.OutcomeOf(pair[newSide], cmp.Or(errs[:]...)); dropped {
			d.Notes = append(d.Notes, "there is no profile of "+outcome.String())
			continue
		}
		if err := cmp.Or(errs[:]...); err != nil {
			return differences, err
		}
		difference, err := files.WriteDifference(name, recorded[oldSide], recorded[newSide])
		if err != nil {
			return differences, err
		}
		differences = append(differences, difference)
	}
	return differences, nil
}
