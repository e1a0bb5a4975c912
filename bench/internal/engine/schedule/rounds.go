// Package schedule decides which subject is sampled when, how, and for how long.
//
// A machine's speed drifts, so subjects that are to be compared, called a heat, are not
// measured one after the other. A run has many rounds, and each round takes one sample
// of every subject, in a new random order and paired as tightly as the heat allows.
//
// A [Plan] takes those rounds. [Benchmarks] makes the plan for a user's benchmarks, and
// [Operations] gives the pace of built-in ones. A [Goal] says when a heat has had enough, and
// package shortcut how a user's benchmarks may be run.
package schedule

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/progress"
)

// Max is the largest number of rounds in a run.
const Max = 10_000

// Entrant is a subject in a run, with the folder that its samples go to.
type Entrant struct {
	subject.Subject
	Folder *records.Folder

	// samples leaves out those of extra rounds.
	samples []records.Sample
	// parts has them as they were before a round's repeats were joined, each as long as its pace says.
	parts []records.Sample
	// status is empty until the subject is dropped.
	status records.Status
}

// Heat is the entrants that are to be compared with each other.
type Heat struct {
	Title    string // for the progress display
	Entrants []*Entrant
	// Pace, if set, is asked once the entrants are checked, and whenever the heat starts
	// again. By default they take one turn.
	Pace func() Pace
}

// Pace is how a heat takes its rounds.
type Pace struct {
	Pairing subject.Pairing
	// Beside is true if it shares a CPU, and other heats may use the others meanwhile.
	Beside bool
	// Budget, if set, ends the heat before its rounds would take longer than this.
	Budget time.Duration
	// Further is the budget for its fresh rounds, if it is a suspect.
	Further time.Duration
	// Turns, if above 1, makes a round's sample the mean of that many shorter ones.
	Turns int
	// Extra is how many more rounds the entrants in a close race take after each round of
	// the whole heat, once [scouting] rounds have shown who they are.
	Extra int
}

// Plan is a run that has not started.
type Plan struct {
	Heats  []Heat
	Rounds int
	// Controls holds, for each control, the entrants that could be it, best first. A
	// control is measured twice in each round as if it were two subjects, so any
	// difference between the two is noise.
	Controls [][]*Entrant
	// Cores has the CPUs on which heats may run side by side.
	Cores []int
	// Random shuffles the heats.
	Random *rand.Rand
	// Folders are all those that the run writes. It closes them.
	Folders []*records.Folder
	// Prepare, if set, is called before each round with the subjects that are still in
	// the run. Nothing is being timed meanwhile.
	Prepare func(ctx context.Context, round int, subjects []subject.Subject) error
	// Decided, if set, ends a heat early. It is asked before each round, with the samples
	// of each entrant that has not been dropped.
	Decided func(samples [][]records.Sample) bool
	// Confirm, if set, has a gate that picks suspects when every heat has ended. Those take fresh
	// rounds, which are numbered from above Rounds.
	Confirm *Goal
	// Review, if set, is called after that, with each heat's samples by its index.
	// The heats that it returns lose their samples, start again, and are reviewed again.
	Review func(ctx context.Context, samples map[int][][]records.Sample) (again []int, err error)
	// Budget needs the next two: how long a heat should take, and whether the review has accepted
	// its samples.
	Budget    Budget
	Estimate  func(heat int) Estimate
	IsChecked func(heat int) bool
}

// Estimate is how long the rounds of a heat should take, and their review.
type Estimate struct{ Rounds, Review time.Duration }

// runner is the state of a run.
type runner struct {
	Plan
	// mu is held by each heat that is taking a round, except while it waits for its samples.
	mu       sync.Mutex
	controls map[*Entrant]*records.Control
	tally
	// prepared counts the calls of Prepare.
	prepared int
	// suspects counts those so far, and confirmBy is when the time for the latest is up.
	suspects  int
	confirmBy time.Time
	phases    phases
}

// Run checks every subject, and then measures in rounds. A subject that is dropped is
// recorded, and the others go on. However the run ends, the folders are closed with all
// that was measured. It returns ctx's error if it was stopped, other than by its budget.
func (p Plan) Run(ctx context.Context, meter *progress.Meter) error {
	r := &runner{Plan: p, tally: tally{meter: meter}}
	defer meter.Begin(progress.Unknown, 0)
	var heats []*racing
	for i, heat := range r.Heats {
		heats = append(heats, &racing{Heat: heat, index: i})
	}
	err := r.check(ctx, heats)
	if err == nil {
		r.chooseControls()
		err = r.measure(ctx, heats)
	}
	if err != nil && errors.Is(context.Cause(ctx), ErrOutOfTime) {
		err = nil
	}
	var unjudged []records.Name
	if err == nil && p.Budget != (Budget{}) {
		unjudged = r.outOfTime(heats)
	}
	var errClose error
	for _, folder := range p.Folders {
		folder.Run.OutOfTime = unjudged
		errClose = errors.Join(errClose, folder.Close(err == nil && len(unjudged) == 0))
	}
	return cmp.Or(errClose, err)
}

func (r *runner) check(ctx context.Context, heats []*racing) error {
	if later := r.estimate(heats); r.Estimate != nil {
		r.beginCounting(heats, 1, later.Rounds+later.Review)
	} else {
		r.beginCounting(heats, 1+r.Rounds, 0)
	}
	for i, heat := range heats {
		for _, e := range heat.Entrants {
			r.meter.Update(r.done, fmt.Sprintf("checking %d of %d: %s", i+1, len(heats), heat.Title))
			r.done++
			if err := r.settle(e, e.Check(ctx)); err != nil {
				return err
			}
		}
	}
	return nil
}

// settle drops e if err asks for that, and returns any other error.
func (r *runner) settle(e *Entrant, err error) error {
	outcome, dropped := subject.OutcomeOf(e, err)
	if !dropped {
		return err
	}
	e.status = outcome.Status
	if outcome.Status != records.Skipped {
		r.meter.Note(outcome.String())
	}
	return e.Folder.Drop(outcome)
}

func (r *runner) chooseControls() {
	r.controls = map[*Entrant]*records.Control{}
	for _, candidates := range r.Controls {
		if i := slices.IndexFunc(candidates, func(e *Entrant) bool { return e.status == "" }); i >= 0 {
			e := candidates[i]
			_, name := e.Name()
			r.controls[e] = &records.Control{Benchmark: name}
			e.Folder.Run.Controls = append(e.Folder.Run.Controls, r.controls[e])
		}
	}
}

func (r *runner) measure(ctx context.Context, all []*racing) error {
	for open := all; len(open) > 0; {
		if err := r.sample(ctx, open); err != nil || r.Review == nil {
			return err
		}
		samples := map[int][][]records.Sample{}
		for _, h := range open {
			samples[h.index] = nil
			for _, e := range live(h.Entrants) {
				samples[h.index] = append(samples[h.index], e.parts)
			}
		}
		again, err := r.Review(ctx, samples)
		if err != nil {
			return err
		}
		open = nil
		for _, i := range again {
			open = append(open, all[i])
		}
	}
	return nil
}

// sample starts heats, takes their rounds, and confirms the suspects among them.
func (r *runner) sample(ctx context.Context, heats []*racing) error {
	for _, h := range heats {
		if err := r.start(h); err != nil {
			return err
		}
	}
	review := r.estimate(heats).Review
	if r.beginCounting(heats, r.Rounds, review); r.Budget != (Budget{}) {
		r.phases = r.Budget.phases(reviewMargin * review)
	}
	if err := r.takeRounds(ctx, heats); err != nil {
		return err
	}
	err := r.confirm(ctx, heats)
	for _, h := range heats {
		h.isSampled = err == nil
	}
	return err
}

// takeRounds goes on until all the heats are over.
func (r *runner) takeRounds(ctx context.Context, heats []*racing) (err error) {
	for ; ; r.prepared++ {
		if heats, err = r.withoutEnded(heats); err != nil || len(heats) == 0 {
			return err
		}
		var subjects []subject.Subject
		for _, h := range heats {
			for _, e := range live(h.Entrants) {
				subjects = append(subjects, e.Subject)
			}
		}
		if started := time.Now(); r.Prepare != nil {
			if err := r.Prepare(ctx, r.prepared, subjects); err != nil {
				return err
			}
			setRepeats(heats, time.Since(started))
		}
		r.open, r.begun = len(heats), 0
		if err := r.advanceAll(ctx, heats); err != nil {
			return err
		}
	}
}

func (r *runner) withoutEnded(heats []*racing) (open []*racing, err error) {
	for _, h := range heats {
		switch {
		case !h.isFresh() && r.isOver(h):
			r.count(h, r.Rounds)
		case h.isFresh() && r.isConfirmed(h):
			err = errors.Join(err, r.markConfirmed(h))
		case h.isFresh() && h.rounds >= stats.MinSamples && isPast(r.phases.fresh):
			h.isCutShort, err = true, errors.Join(err, r.markConfirmed(h))
		default:
			open = append(open, h)
		}
	}
	return open, err
}
