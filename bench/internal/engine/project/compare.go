package project

import (
	"cmp"
	"context"
	"slices"
	"time"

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
	pairs   [][2]*gotest.Benchmark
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
	var folders [2]*results.Folder
	folders[oldSide], folders[newSide], err = results.CreateSides(dir, p.newRun(command))
	if err != nil {
		return nil, err
	}
	folders[newSide].Run.Notes = slices.Concat(p.notes, m.notes)
	plan := p.plan(folders[:]...)
	for side, folder := range folders {
		folder.Run.Machine.Commit, folder.Run.Unmatched = m.labels[side], m.unmatched[side]
		plan.Heats = append(plan.Heats, p.idleHeats(m.idle[side], folder)...)
	}
	for _, pair := range m.pairs {
		plan.Heats = append(plan.Heats, p.heat(&rounds.Entrant{Subject: pair[oldSide], Folder: folders[oldSide]}, &rounds.Entrant{Subject: pair[newSide], Folder: folders[newSide]}))
	}
	plan.Decided = func(samples [][]results.Sample) bool {
		return len(samples) < 2 || p.Rounds == 0 && gate.Settled(samples[oldSide], samples[newSide], threshold, len(m.pairs))
	}
	return &Comparison{dir, p, m.pairs}, p.plain(plan.Run(ctx, p.Progress))
}

// Profile profiles both sides of each benchmark that changed, into the result folder.
func (c *Comparison) Profile(ctx context.Context, d *gate.Diff, kind subject.ProfileKind) (differences []profiler.Difference, err error) {
	// A CPU profile takes only 100 samples a second.
	length := map[subject.ProfileKind]time.Duration{subject.CPU: 4 * time.Second, subject.Memory: time.Second / 2}[kind]
	files := profiler.NewFiles(c.Dir, kind)
	for _, pair := range c.pairs {
		name := nameOf(pair[newSide])
		if !slices.ContainsFunc(d.Rows, func(row *gate.Row) bool {
			return row.Changed() && row.Package == name.Package && row.Name == name.Benchmark
		}) {
			continue
		}
		var recorded [2]subject.Profile
		var errs [2]error
		shared, _ := gotest.Match(pair[:])
		_ = c.project.meter.During("profiling "+name.Benchmark, func() error {
			rounds.Together(len(pair), shared, func(side int, slot subject.Slot) {
				pair[side].Length.Usual = length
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
