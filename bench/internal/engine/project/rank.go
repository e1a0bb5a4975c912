package project

import (
	"context"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/table"
)

// Rank samples the variants of each benchmark in shared rounds. The scheme says which
// names are variants of each other. It returns the folder if one was started.
func (p *Project) Rank(ctx context.Context, scheme table.Scheme) (*records.Folder, error) {
	c, err := p.here(ctx)
	if err != nil {
		return nil, err
	}
	var names []records.Name
	for _, b := range c.running {
		names = append(names, b.Row)
	}
	rows, err := table.Rivals(names, scheme)
	if err == nil && len(rows) == len(names) && len(c.troubled) == 0 {
		err = scheme.NoRivals()
	}
	if err != nil {
		return nil, err
	}
	dir, err := p.Destination()
	if err != nil {
		return nil, err
	}
	described := p.describe(records.NewRun(p.Command), c)
	described.Col = scheme.Col
	folder, err := records.Create(dir, described)
	if err != nil {
		return nil, err
	}
	run := &schedule.Benchmarks{Effort: p.Effort, Method: p.Method, AreContenders: true, Goal: schedule.Ranking{Folder: folder, Scheme: scheme}}
	if err := folder.Declare(c.units); err != nil {
		return nil, err
	}
	var all []*schedule.BenchmarkCell
	for _, b := range slices.Concat(c.troubled, c.running) {
		all = append(all, &schedule.BenchmarkCell{Subject: b, Folder: folder})
	}
	run.AddColumn(folder, all)
	for _, row := range rows {
		var cells []*schedule.BenchmarkCell
		for _, i := range row {
			cells = append(cells, &schedule.BenchmarkCell{Subject: c.running[i], Folder: folder})
		}
		run.AddRow(cells...)
	}
	return folder, run.Run(ctx, p.meter)
}
