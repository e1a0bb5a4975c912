package project

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/compiler"
	"example.com/gridlab/bench/internal/engine/profiler"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/schedule"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/progress"
)

// Profile explains each variant of a benchmark that changed, with files in the result folder.
func (c *Comparison) Profile(ctx context.Context, d *table.Diff, kind subject.ProfileKind) (differences []profiler.Difference, err error) {
	var changed []*sides
	decisions, meter := map[*build.Package][]compiler.Decision{}, c.project.meter
	for _, r := range d.Rows {
		if r.Name == records.StartUp {
			continue
		}
		sampled := c.rows[slices.IndexFunc(c.rows, func(sampled row) bool { return sampled.name == r.Base.Name })]
		for i, column := range d.Columns[1:] {
			measures := r.Cell(column.Name).Measures
			at := slices.IndexFunc(measures, func(m *table.Measure) bool { return m.Change != nil && m.Change.Significant() })
			if at < 0 {
				continue
			}
			if way, hasWay := sampled.versions[i].Way(cmp.Or(measures[at].Tests, table.OwnTests)); hasWay {
				profilers := [2]*gotest.Profiler{way.Old.Profiler(), way.New.Profiler()}
				s := &sides{profilers: profilers, method: c.project.Method, kind: kind, meter: meter, decisions: decisions}
				if m := measures[at]; m.Unit == records.UnitTime {
					s.timeChange = (m.Change.Ratio - 1) * m.Base.Center * float64(time.Second)
				}
				changed = append(changed, s)
			}
		}
	}
	files := profiler.NewFiles(c.Dir, kind)
	meter.Begin(int64(len(changed)))
	defer meter.Begin(progress.Unknown)
	for i, s := range changed {
		s.doing = fmt.Sprintf("profiling %d of %d: %s", i+1, len(changed), s.profilers[0].Row.Benchmark)
		meter.Update(int64(i), s.doing)
		difference, err := files.Explain(ctx, s.profilers[0].Row, s)
		if outcome, dropped := subject.OutcomeOf(s.profilers[0], err); dropped {
			d.Notes = append(d.Notes, "there is no profile of "+outcome.String())
			continue
		}
		if difference.Variant = s.profilers[1].Package.Tree.Variant; err != nil {
			return differences, c.project.workshop.Plain(err)
		}
		difference.SetAgainst(s.timeChange)
		differences = append(differences, difference)
	}
	return differences, nil
}

// sides are a benchmark in the old column and in another.
type sides struct {
	profilers  [2]*gotest.Profiler
	areChecked bool
	method     schedule.Method
	kind       subject.ProfileKind
	meter      *progress.Meter
	doing      string
	// timeChange is in nanoseconds, and 0 unless it is significant.
	timeChange float64
	// decisions are shared by all the benchmarks of a package.
	decisions map[*build.Package][]compiler.Decision
}

func (s *sides) Profile(ctx context.Context) (profiles [2]subject.Profile, err error) {
	err = s.meter.During(s.doing, func() (err error) {
		for i := 0; i < len(s.profilers) && !s.areChecked; i++ {
			if err := s.profilers[i].Check(ctx); err != nil {
				return err
			}
		}
		s.areChecked = true
		profiles, err = schedule.ProfileRound(ctx, s.profilers, s.kind, s.method)
		return err
	})
	return profiles, err
}

func (s *sides) Decisions(ctx context.Context) (decisions [2][]compiler.Decision, err error) {
	err = s.meter.During(s.doing, func() (err error) {
		for side := 0; side < len(s.profilers) && err == nil; side++ {
			p := s.profilers[side].Package.Package
			if s.decisions[p] == nil {
				s.decisions[p], err = p.Decisions(ctx)
			}
			decisions[side] = s.decisions[p]
		}
		return err
	})
	return decisions, err
}
