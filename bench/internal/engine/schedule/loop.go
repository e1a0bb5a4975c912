package schedule

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/progress"
)

// A sampler takes the samples of one round, and gives them to [loop.store].
type sampler[S subject.Named] interface {
	take(ctx context.Context, l *loop[S], r round[S]) error
}

// A round is what a sampler is asked for.
type round[S subject.Named] struct {
	// number counts from 1.
	number int
	// isPlain asks for the layout that go test gives.
	isPlain bool
	rows    []*Row[S]
}

// A loop is the state of a run.
type loop[S subject.Named] struct {
	allowance
	all     []*Row[S]
	folders []*records.Folder
	// needsRivals ends a row that has only one cell left.
	needsRivals bool
	// goal may be nil if the number of rounds is set.
	goal     Goal
	standing Standing
	// gate says how far a look must move.
	gate table.Gate
	// taken counts the rounds that have ended.
	taken int
	display
}

func newLoop[S subject.Named](rows []*Row[S], folders []*records.Folder, effort Effort, goal Goal, meter *progress.Meter) *loop[S] {
	comparison, _ := goal.(Comparison)
	return &loop[S]{allowance: allowance{Effort: effort, rows: len(rows)}, all: rows, folders: folders, goal: goal, gate: comparison.Gate, display: display{meter: meter}}
}

// run takes rounds until no row is in doubt, or the time is up. A cell that is dropped is recorded,
// and the others go on. It returns ctx's error if it is stopped.
func (l *loop[S]) run(ctx context.Context, s sampler[S]) error {
	l.begin(l.Rounds * l.rows)
	for r := (round[S]{number: 1, rows: l.due()}); len(r.rows) > 0; r.number++ {
		r.isPlain = l.standing.WantsPlain || slices.ContainsFunc(r.rows, func(row *Row[S]) bool { return row.rounds == 0 })
		isFurther := !slices.ContainsFunc(r.rows, l.hasUsualTime)
		began, suspensions := time.Now(), proc.Suspensions()

		if err := s.take(ctx, l, r); err != nil {
			return err
		}
		if proc.Suspensions() == suspensions {
			l.charge(r.rows, time.Since(began), isFurther)
		}
		if err := l.judge(); err != nil {
			return err
		}
		l.taken = r.number
		// The looks that have ended take no share of the time.
		l.rows = max(len(slices.DeleteFunc(slices.Clone(l.all), (*Row[S]).isStill)), 1)
		r.rows = l.due()
		l.showRound(r.number, l.standing, len(r.rows))
	}
	return nil
}

// due returns the rows that the next round is for.
func (l *loop[S]) due() []*Row[S] {
	return slices.DeleteFunc(l.open(), func(row *Row[S]) bool {
		switch {
		case row.needsRetry:
			return false
		case l.Rounds > 0:
			return row.rounds >= l.Rounds
		case row.rounds < stats.MinRounds:
			return l.standing.HasFailed && l.taken >= stats.MinRounds
		}
		return l.standing.HasFailed || !l.allows(row.doubt(l.standing.Review), row.spending())
	})
}

// open returns the rows that have cells enough for another round.
func (l *loop[S]) open() []*Row[S] {
	return slices.DeleteFunc(slices.Clone(l.all), func(row *Row[S]) bool {
		left := len(row.live())
		return left == 0 || left == 1 && l.needsRivals || row.isStill()
	})
}

func (r *Row[S]) spending() spending { return spending{len(r.live()), r.rounds, r.spent} }

// hasUsualTime reports whether a row would get another round even if it were no suspect.
func (l *loop[S]) hasUsualTime(row *Row[S]) bool {
	return row.rounds == 0 || l.allows(table.Open, row.spending())
}

// charge shares out the time of a round among the rows that it was for. That includes linking, and
// the benchmarks that had to run before them.
func (l *loop[S]) charge(rows []*Row[S], elapsed time.Duration, isFurther bool) {
	for _, row := range rows {
		row.spent += elapsed / time.Duration(len(rows))
	}
	if isFurther {
		l.further += elapsed
	} else {
		l.usual += elapsed
	}
}

// store keeps a row's samples from a round, and shows them.
func (l *loop[S]) store(r round[S], row *Row[S], samples map[*Cell[S]]records.Sample) error {
	row.rounds++
	row.besides = nil
	if row.Look != nil && row.rounds == 1 && !l.moved(row, samples) {
		row.Look.IsStill = true
		return nil
	}
	for c, sample := range samples {
		c.Samples = append(c.Samples, sample)
	}
	if err := row.store(samples, r.number, r.isPlain); err != nil {
		return err
	}
	if l.goal == nil || !l.wantsTable() {
		return nil
	}
	standing, err := l.goal.Judge()
	l.showTable(standing)
	return err
}

// moved reports whether any cell of a look differs from its first.
func (l *loop[S]) moved(row *Row[S], samples map[*Cell[S]]records.Sample) bool {
	cells := row.live()
	return slices.ContainsFunc(cells[1:], func(c *Cell[S]) bool { return l.gate.Moved(samples[cells[0]], samples[c]) })
}

// drop takes a cell out of the run if err asks for that, and returns any other error.
func (l *loop[S]) drop(c *Cell[S], err error) error {
	outcome, isDropped := subject.OutcomeOf(c.Subject, err)
	if !isDropped {
		return err
	}
	c = c.original()
	if c.isDropped() {
		return nil
	}
	c.Dropped = err
	if outcome.Status != records.Skipped && c.Crossing == "" {
		l.meter.Note(outcome.String())
	}
	switch {
	case c.Folder == nil:
		return nil
	case c.Crossing != "":
		return c.Folder.Discard(c.name(), c.Crossing)
	}
	outcome.IsReached = c.IsReached
	return c.Folder.Drop(outcome)
}

func (l *loop[S]) judge() (err error) {
	if l.goal != nil {
		l.standing, err = l.goal.Judge()
	}
	return err
}

// saveRuns writes the methods and the controls, which are not among the samples.
func (l *loop[S]) saveRuns() (err error) {
	for _, folder := range l.folders {
		err = errors.Join(err, folder.SaveRun())
	}
	return err
}

// close ends a run that stopped with some error, which may be nil. The folders are closed with all
// that was measured. Running out of budget is no error: it names the rows that are left unjudged.
func (l *loop[S]) close(ctx context.Context, stopped error) error {
	l.end()
	var unjudged []records.Name
	if stopped != nil && len(l.folders) > 0 && errors.Is(context.Cause(ctx), ErrOutOfTime) {
		stopped = l.judge()
		for _, row := range l.due() {
			if row.rounds < stats.MinRounds || row.needsRetry || row.doubt(l.standing.Review) == table.Suspect {
				unjudged = append(unjudged, row.Cells[0].name())
			}
		}
	}
	var errClose error
	for _, folder := range l.folders {
		folder.Run.OutOfTime = unjudged
		for _, row := range l.all {
			folder.Run.Rounds = max(folder.Run.Rounds, row.rounds)
		}
		errClose = errors.Join(errClose, folder.Close(stopped == nil && len(unjudged) == 0))
	}
	return cmp.Or(errClose, stopped)
}
