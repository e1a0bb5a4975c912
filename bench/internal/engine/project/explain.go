package project

import (
	"context"
	"fmt"
	"slices"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/compiler"
	"example.com/gridlab/bench/internal/engine/profiler"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule/shortcut"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/progress"
)

// Profile explains each variant of a benchmark that changed, with files in the result folder.
func (c *Comparison) Profile(ctx context.Context, d *table.Diff, kind subject.ProfileKind) (differences []profiler.Difference, err error) {
	var changed []*sides
	decisions, meter := map[*build.Package][]compiler.Decision{}, c.project.meter
	for _, r := range d.Rows {
		m := c.matches[records.Name{Package: r.Package, Benchmark: r.Name}]
		for i, column := range d.Columns[1:] {
			if slices.ContainsFunc(r.Cell(column.Name).Measures, func(m *table.Measure) bool { return m.Change != nil && m.Change.Significant() }) {
				changed = append(changed, &sides{Match: m, members: m.Sides(c.columns[i+1].Tree), kind: kind, meter: meter, decisions: decisions})
			}
		}
	}
	files := profiler.NewFiles(c.Dir, kind)
	meter.Begin(int64(len(changed)), 0)
	defer meter.Begin(progress.Unknown, 0)
	for i, s := range changed {
		s.doing = fmt.Sprintf("profiling %d of %d: %s", i+1, len(changed), s.members[0].Row.Benchmark)
		meter.Update(int64(i), s.doing)
		difference, err := files.Explain(ctx, s.members[0].Row, s)
		if outcome, dropped := subject.OutcomeOf(s.members[0], err); dropped {
			d.Notes = append(d.Notes, "there is no profile of "+outcome.String())
			continue
		}
		if difference.Variant = s.members[1].Package.Tree.Variant; err != nil {
			return differences, c.project.workshop.Plain(err)
		}
		differences = append(differences, difference)
	}
	return differences, nil
}

// sides are a benchmark in the old column and in another.
type sides struct {
	*shortcut.Match
	members [2]*shortcut.Member
	kind    subject.ProfileKind
	meter   *progress.Meter
	doing   string
	// decisions are shared by all the benchmarks of a package.
	decisions map[*build.Package][]compiler.Decision
}

func (s *sides) Profile(ctx context.Context) (profiles [2]subject.Profile, err error) {
	err = s.meter.During(s.doing, func() (err error) {
		profiles, err = s.ProfileRound(ctx, s.members, s.kind)
		return err
	})
	return profiles, err
}

func (s *sides) Decisions(ctx context.Context) (decisions [2][]compiler.Decision, err error) {
	err = s.meter.During(s.doing, func() (err error) {
		for side := 0; side < len(s.members) && err == nil; side++ {
			p := s.members[side].Package.Package
			if s.decisions[p] == nil {
				s.decisions[p], err = p.Decisions(ctx)
			}
			decisions[side] = s.decisions[p]
		}
		return err
	})
	return decisions, err
}
