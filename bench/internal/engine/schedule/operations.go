package schedule

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/progress"
)

// A run of built-in operations has these unless the user says otherwise. Some noise sticks to
// a process, so many short samples say more than a few long ones.
const (
	DefaultRounds    = 7
	DefaultBenchtime = 10 * time.Millisecond
)

const (
	// scouting is how many rounds show which cells are in a close race. With one, a disturbed sample would decide.
	scouting = 2
	// closeRatio is how many times the fastest's time such a cell may take. Noise is far smaller.
	closeRatio = 1.5
	// extraRounds follow each later round in a close race, which brings its noise floor below 5%.
	extraRounds = 5
)

// An OperationRow is a row of subjects that are sampled by themselves.
type OperationRow = Row[subject.Subject]

// An OperationCell is one of its cells.
type OperationCell = Cell[subject.Subject]

// Operations is a run of subjects that are sampled by themselves, such as the built-in benchmarks.
type Operations struct {
	Rounds int
	Rows   []*OperationRow
	// Deciding has the rows that are worth extra rounds, since they decide a winner.
	Deciding map[*OperationRow]bool
	// Controls has, for each control, the cells that could have it, best first.
	Controls [][]*OperationCell
	// Folders are all those that the run writes. It closes them.
	Folders []*records.Folder
	// Random orders the samples of each round.
	Random *rand.Rand
}

// Run checks every subject, and then takes the rounds.
func (o Operations) Run(ctx context.Context, meter *progress.Meter) error {
	l := newLoop(o.Rows, o.Folders, Effort{Rounds: o.Rounds}, nil, meter)
	err := o.check(ctx, l)
	if err == nil {
		o.addControls()
		err = l.run(ctx, o)
	}
	return l.close(ctx, err)
}

func (o Operations) check(ctx context.Context, l *loop[subject.Subject]) error {
	l.meter.Begin(int64(len(o.Rows)))
	for i, row := range o.Rows {
		l.meter.Update(int64(i), fmt.Sprintf("checking %d of %d: %s", i+1, len(o.Rows), row.Title))
		for _, c := range row.Cells {
			if err := l.drop(c, c.Subject.Check(ctx)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o Operations) addControls() {
	for _, candidates := range o.Controls {
		best := slices.IndexFunc(candidates, func(c *OperationCell) bool { return !c.isDropped() })
		for _, row := range o.Rows {
			if best >= 0 && slices.Contains(row.Cells, candidates[best]) {
				row.addControl(candidates[best])
			}
		}
	}
}

func (o Operations) take(ctx context.Context, l *loop[subject.Subject], r round[subject.Subject]) error {
	// There is one program, so no round has a layout of its own.
	r.isPlain = false
	for i, row := range r.rows {
		l.announce(r.number, i, len(r.rows), row.Title)
		samples, err := o.sampleTogether(ctx, l, row.live())
		if err != nil {
			return err
		}
		if err := l.store(r, row, samples); err != nil {
			return err
		}
		if err := o.takeExtra(ctx, l, row); err != nil {
			return err
		}
	}
	return l.saveRuns()
}

// takeExtra takes the extra rounds of a close race. They are spread over the run, so that all medians
// come from the same stretch of time, and numbered from above the others.
func (o Operations) takeExtra(ctx context.Context, l *loop[subject.Subject], row *OperationRow) error {
	if !o.Deciding[row] || row.rounds <= scouting {
		return nil
	}
	for i := range extraRounds {
		near := closeRace(row)
		if len(near) < 2 || near[0].Subject.Needs().Large {
			return nil
		}
		number := o.Rounds + (row.rounds-scouting-1)*extraRounds + i + 1
		run := near[0].Folder.Run
		run.Rounds = max(run.Rounds, number)
		samples, err := o.sampleTogether(ctx, l, near)
		if err != nil {
			return err
		}
		if err := row.store(samples, number, false); err != nil {
			return err
		}
	}
	return nil
}

// closeRace returns the cells that came near the fastest in any scouting round. A cell with a
// control is among them, since that is to show the noise where it can change a verdict.
func closeRace(row *OperationRow) []*OperationCell {
	cells := row.live()
	isNear := func(c *OperationCell, round int) bool {
		return !slices.ContainsFunc(cells, func(rival *OperationCell) bool {
			return c.Samples[round].Nanoseconds() > closeRatio*rival.original().Samples[round].Nanoseconds()
		})
	}
	return slices.DeleteFunc(slices.Clone(cells), func(c *OperationCell) bool {
		for round := range scouting {
			if isNear(c, round) {
				return false
			}
		}
		return !slices.ContainsFunc(cells, func(other *OperationCell) bool { return other.repeats == c.original() })
	})
}

// sampleTogether takes one sample of each cell, on one CPU unless they need more of the machine.
func (o Operations) sampleTogether(ctx context.Context, l *loop[subject.Subject], cells []*OperationCell) (map[*OperationCell]records.Sample, error) {
	together := subject.OnOneCPU
	if cells[0].Subject.Needs() != (subject.Needs{}) {
		together = subject.InTurns
	}
	taken, errs := make([]records.Sample, len(cells)), make([]error, len(cells))
	together(o.Random.Perm(len(cells)), func(i int, slot subject.Slot) { taken[i], errs[i] = cells[i].Subject.Sample(ctx, slot) })
	samples := map[*OperationCell]records.Sample{}
	for i, c := range cells {
		if errs[i] == nil {
			samples[c] = taken[i]
		} else if err := l.drop(c, errs[i]); err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
	}
	return samples, nil
}
