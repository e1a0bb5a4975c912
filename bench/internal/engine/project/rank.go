package project

import (
	"context"
	"slices"

	"example.com/gridlab/bench/internal/engine/ranking"
	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/rounds"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// Rank samples the variants of each benchmark in shared rounds. The scheme says which
// names are variants of each other. It returns the folder if one was started.
func (p *Project) Rank(ctx context.Context, command string, scheme ranking.Scheme, destination Destination) (*results.Folder, error) {
	benchmarks, err := p.benchmarks(ctx)
	if err != nil {
		return nil, err
	}
	troubled := idle(benchmarks)
	benchmarks = slices.DeleteFunc(benchmarks, func(b *gotest.Benchmark) bool { return !b.Runs() })
	var names []results.Name
	for _, b := range benchmarks {
		names = append(names, nameOf(b))
	}
	groups, err := ranking.Rivals(names, scheme)
	if err == nil && len(groups) == len(names) && len(troubled) == 0 {
		err = scheme.NoRivals()
	}
	if err != nil {
		return nil, err
	}
	dir, err := destination()
	if err != nil {
		return nil, err
	}
	// A benchmark here gets the time that one side of a comparison does.
	plan, pairs := p.newSampling(len(benchmarks)/2), 0
	run := plan.newRun(command)
	run.Col, run.Notes = scheme.Col, p.notes
	folder, err := results.Create(dir, run)
	if err != nil {
		return nil, err
	}
	if err := folder.Declare(unitsOf(benchmarks)); err != nil {
		return nil, err
	}
	plan.Folders = []*results.Folder{folder}
	plan.addIdle(troubled, folder)
	var candidates []*rounds.Entrant
	for _, group := range groups {
		var entrants []*rounds.Entrant
		for _, i := range group {
			entrants = append(entrants, &rounds.Entrant{Subject: benchmarks[i], Folder: folder})
		}
		plan.add(entrants...)
		pairs += len(group) * (len(group) - 1) / 2
		if len(group) > 1 {
			candidates = append(candidates, entrants...)
		}
	}
	plan.Controls = [][]*rounds.Entrant{candidates}
	if p.Rounds == 0 {
		plan.Decided = func(samples [][]results.Sample) bool { return ranking.Settled(samples, pairs) }
	}
	return folder, plan.Run(ctx, p.Progress)
}
