package schedule

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
)

// setUpRounds is how many rounds a heat gets even if their set-up, which is not timed,
// exceeds its budget. With fewer there could hardly be a verdict.
const setUpRounds = 6

// racing is a heat in progress.
type racing struct {
	Heat
	// index is its place in the plan.
	index int
	pace  Pace
	// cpu, if set, is the one for its current round.
	cpu *int
	// rounds is how many it has taken, apart from the extra ones.
	rounds, extra int
	// earlier is how many it took before it became a suspect, and counted is for the progress display.
	earlier, counted int
	// usual is how long one of those took, and repeats how many such make a fresh round.
	usual   time.Duration
	repeats int
	// elapsed is how long its rounds have taken, and timed how much of that is in samples.
	elapsed, timed time.Duration
	// close is the entrants that take the extra rounds.
	close []*Entrant
	// isSampled is true once it has had all its rounds, and isCutShort if the budget left it a suspect.
	isSampled, isCutShort bool
}

// start discards any samples that the heat has, and asks for its pace.
func (r *runner) start(h *racing) error {
	r.count(h, 0)
	wasFresh := h.isFresh()
	*h = racing{Heat: h.Heat, index: h.index}
	for _, e := range h.Entrants {
		if len(e.samples) > 0 || wasFresh {
			if err := e.Folder.Discard(e.Name()); err != nil {
				return err
			}
		}
		e.samples, e.parts = nil, nil
		if control := r.controls[e]; control != nil {
			control.First, control.Second = nil, nil
		}
	}
	if h.Pace != nil {
		h.pace = h.Pace()
	}
	return nil
}

func live(entrants []*Entrant) []*Entrant {
	return slices.DeleteFunc(slices.Clone(entrants), func(e *Entrant) bool { return e.status != "" })
}

// samples returns those of each entrant that has not been dropped.
func (h *racing) samples() (samples [][]records.Sample) {
	for _, e := range live(h.Entrants) {
		samples = append(samples, e.samples)
	}
	return samples
}

// isOver reports whether a heat takes no more rounds.
func (r *runner) isOver(h *racing) bool {
	samples := h.samples()
	if len(samples) == 0 || h.rounds == r.Rounds || r.isShortOfTime(h) || r.Decided != nil && r.Decided(samples) {
		return true
	}
	if h.rounds == 0 {
		return false
	}
	spent := h.elapsed
	if h.rounds < setUpRounds {
		// A benchmark may report a time of its own making, which says nothing of the clock.
		spent = min(h.timed, h.elapsed)
	}
	return h.pace.Budget > 0 && spent+spent/time.Duration(h.rounds) > h.pace.Budget
}

// lane is a place in a round. A control has two, and its second is the repeat.
type lane struct {
	*Entrant
	repeat, inExtra bool
	taken           []records.Sample
	err             error
}

func (l *lane) take(ctx context.Context, slot subject.Slot) {
	if l.err == nil {
		var sample records.Sample
		sample, l.err = l.Sample(ctx, slot)
		l.taken = append(l.taken, sample)
	}
}

// race takes one round of a heat: an extra one of its close race, or one of all its entrants.
func (r *runner) race(ctx context.Context, h *racing, extra bool) error {
	entrants, round := h.Entrants, h.rounds
	if h.isFresh() {
		round += r.Rounds
	}
	if extra {
		h.extra++
		entrants, round = h.close, r.Rounds+h.extra
	}
	var lanes []*lane
	for _, e := range live(entrants) {
		lanes = append(lanes, &lane{Entrant: e, inExtra: extra})
		if r.controls[e] != nil {
			lanes = append(lanes, &lane{Entrant: e, repeat: true})
		}
	}
	started := time.Now()
	turns := max(h.pace.Turns, 1)
	for range turns * max(h.repeats, 1) {
		order := r.Random.Perm(len(lanes))
		r.mu.Unlock()
		subject.TogetherOn(h.cpu, len(lanes), h.pace.Pairing, func(i int, slot subject.Slot) { lanes[order[i]].take(ctx, slot) })
		r.mu.Lock()
	}
	if slices.ContainsFunc(lanes, func(l *lane) bool { return errors.Is(l.err, subject.ErrRestart) }) {
		return subject.ErrRestart
	}
	h.elapsed += time.Since(started)
	for _, l := range lanes {
		// Both lanes of a control may have failed, and once is enough to say so.
		if l.status == "" {
			if err := r.settle(l.Entrant, l.err); err != nil {
				return err
			}
		}
	}
	for _, l := range lanes {
		if l.status == "" {
			sample := records.Mean(l.taken)
			sample.Round, h.timed = round, h.timed+sample.Timed()
			if err := r.record(l, sample, turns); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *runner) record(l *lane, sample records.Sample, turns int) error {
	control := r.controls[l.Entrant]
	if l.repeat {
		control.Second = append(control.Second, sample.Nanoseconds())
		return l.Folder.SaveRun()
	}
	if control != nil {
		control.First = append(control.First, sample.Nanoseconds())
	}
	if !l.inExtra {
		l.samples = append(l.samples, sample)
		for taken := range slices.Chunk(l.taken, turns) {
			part := records.Mean(taken)
			part.Round = sample.Round
			l.parts = append(l.parts, part)
		}
	}
	return l.Folder.Add(sample)
}
