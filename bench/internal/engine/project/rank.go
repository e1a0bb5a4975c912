package project

import (
	"context"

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
	plan := schedule.NewBenchmarks(p.Effort, schedule.Goal{Ranking: true}, len(names), p.meter)
	run := p.describe(records.NewRun(p.Command), plan, c)
	run.Col = scheme.Col
	folder, err := records.Create(dir, run)
	if err != nil {
		return nil, err
	}
	if err := plan.AddColumn(folder, c.units, c.troubled); err != nil {
		return nil, err
	}
	for _, row := range rows {
		var cells []schedule.Cell
		for _, i := range row {
			cells = append(cells, schedule.Cell{Benchmark: c.running[i], Folder: folder})
		}
		plan.AddRow(cells)
	}
	return folder, plan.Run(ctx, p.meter)
}
