// Package rounds decides which subject is sampled when.
//
// A machine's speed drifts, so subjects that are to be compared are not measured one
// after the other. A run has many rounds, and each round takes one sample of every
// subject. Within a round, the subjects of a heat run back to back in a new random
// order. Drift then hits them alike, and no subject always runs first.
package rounds

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/progress"
)

// Max is the largest number of rounds in a run.
const Max = 10_000

// Entrant is a subject in a run, with the folder that its samples go to.
type Entrant struct {
	subject.Subject
	Folder *results.Folder

	samples []results.Sample
	// status is empty until the subject is dropped.
	status results.Status
}

// Heat is the entrants that are to be compared with each other.
type Heat struct {
	Title    string // for the progress display
	Entrants []*Entrant
}

// Plan is a run that has not started.
type Plan struct {
	Heats  []Heat
	Rounds int
	// Controls holds, for each control, the entrants that could be it, best first. A
	// control is measured twice in each round as if it were two subjects, so any
	// difference between the two is noise.
	Controls [][]*Entrant
	// Random shuffles the heats.
	Random *rand.Rand
}

// runner is the state of a run.
type runner struct {
	Plan
	controls map[*Entrant]*results.Control
	meter    *progress.Meter
	done     int64
}

// Run checks every subject, and then measures in rounds. A subject that is dropped is
// recorded, and the others go on. However the run ends, the folders are closed with all
// that was measured. It returns ctx's error if it was stopped.
func (p Plan) Run(ctx context.Context, notes io.Writer) error {
	r := &runner{Plan: p, meter: progress.New(notes, int64(len(p.entrants())*(p.Rounds+1)))}
	defer r.meter.Clear()
	err := r.check(ctx)
	if err == nil {
		r.chooseControls()
		err = r.measure(ctx)
	}
	return cmp.Or(r.close(err == nil), err)
}

func (p Plan) entrants() (all []*Entrant) {
	for _, heat := range p.Heats {
		all = append(all, heat.Entrants...)
	}
	return all
}

func (r *runner) check(ctx context.Context) error {
	for _, heat := range r.Heats {
		for _, e := range heat.Entrants {
			r.done++
			r.meter.Update(r.done, "checking answers: "+heat.Title)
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
	e.Folder.Run.Outcomes = append(e.Folder.Run.Outcomes, outcome)
	if outcome.Status != results.Skipped {
		r.meter.Note(outcome.String())
	}
	return e.Folder.SaveRun()
}

func (r *runner) chooseControls() {
	r.controls = map[*Entrant]*results.Control{}
	for _, candidates := range r.Controls {
		if i := slices.IndexFunc(candidates, func(e *Entrant) bool { return e.status == "" }); i >= 0 {
			e := candidates[i]
			_, name := e.Name()
			r.controls[e] = &results.Control{Benchmark: name}
			e.Folder.Run.Controls = append(e.Folder.Run.Controls, r.controls[e])
		}
	}
}

// turn is a place in a round. A control has two, and its second is the repeat.
type turn struct {
	*Entrant
	repeat bool
}

func (r *runner) measure(ctx context.Context) error {
	for round := range r.Rounds {
		for _, heat := range r.Heats {
			for _, t := range r.shuffled(heat) {
				if !t.repeat {
					r.done++
				}
				r.meter.Update(r.done, fmt.Sprintf("round %d of %d: %s", round+1, r.Rounds, heat.Title))
				if err := r.take(ctx, t); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (r *runner) shuffled(heat Heat) (turns []turn) {
	for _, e := range heat.Entrants {
		turns = append(turns, turn{e, false})
		if r.controls[e] != nil {
			turns = append(turns, turn{e, true})
		}
	}
	r.Random.Shuffle(len(turns), func(i, j int) { turns[i], turns[j] = turns[j], turns[i] })
	return turns
}

func (r *runner) take(ctx context.Context, t turn) error {
	if t.status != "" {
		return nil
	}
	sample, err := t.Sample(ctx)
	if err != nil {
		return r.settle(t.Entrant, err)
	}
	control := r.controls[t.Entrant]
	if t.repeat {
		control.Second = append(control.Second, sample.Nanoseconds())
		return t.Folder.SaveRun()
	}
	if control != nil {
		control.First = append(control.First, sample.Nanoseconds())
	}
	t.samples = append(t.samples, sample)
	return t.Folder.Add(sample)
}

// close leaves out every sample of a subject that was wrong even once. It keeps the
// plan's order, so that benchstat's first column is not a shuffled one.
func (r *runner) close(complete bool) (err error) {
	kept := map[*results.Folder][]results.Sample{}
	for _, e := range r.entrants() {
		if e.status == results.Wrong {
			e.samples = nil
		}
		kept[e.Folder] = append(kept[e.Folder], e.samples...)
	}
	for folder, samples := range kept {
		folder.Run.Complete = complete
		err = cmp.Or(err, folder.Close(samples))
	}
	return err
}
