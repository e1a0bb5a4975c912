package rounds

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// setUpRounds is how many rounds a heat gets even if their set-up, which is not timed,
// exceeds its budget. With fewer there could hardly be a verdict.
const setUpRounds = 6

// racing is a heat in progress.
type racing struct {
	Heat
	pace Pace
	// elapsed is how long its rounds have taken, and timed how much of that is in samples.
	elapsed, timed time.Duration
	// close is the entrants that take the extra rounds.
	close []*Entrant
}

func newRacing(heat Heat) *racing {
	h := &racing{Heat: heat}
	if heat.Pace != nil {
		h.pace = heat.Pace()
	}
	return h
}

func live(entrants []*Entrant) []*Entrant {
	return slices.DeleteFunc(slices.Clone(entrants), func(e *Entrant) bool { return e.status != "" })
}

// over reports whether the heat ends after so many rounds.
func (h *racing) over(rounds int, decided func([][]results.Sample) bool) bool {
	var samples [][]results.Sample
	for _, e := range live(h.Entrants) {
		samples = append(samples, e.samples)
	}
	if len(samples) == 0 || decided != nil && decided(samples) {
		return true
	}
	if rounds == 0 {
		return false
	}
	spent := h.elapsed
	if rounds < setUpRounds {
		spent = h.timed
	}
	return h.Budget > 0 && spent+spent/time.Duration(rounds) > h.Budget
}

// lane is a place in a round. A control has two, and its second is the repeat.
type lane struct {
	*Entrant
	repeat, inExtra bool
	taken           []results.Sample
	err             error
}

func (l *lane) take(ctx context.Context, slot subject.Slot) {
	if l.err == nil {
		var sample results.Sample
		sample, l.err = l.Sample(ctx, slot)
		l.taken = append(l.taken, sample)
	}
}

// race takes one round of a heat: an extra one of its close race, or one of all its entrants.
func (r *runner) race(ctx context.Context, h *racing, extra bool) error {
	entrants := h.Entrants
	if extra {
		entrants = h.close
	}
	var lanes []*lane
	for _, e := range live(entrants) {
		lanes = append(lanes, &lane{Entrant: e, inExtra: extra})
		if r.controls[e] != nil {
			lanes = append(lanes, &lane{Entrant: e, repeat: true})
		}
	}
	started := time.Now()
	for range max(h.pace.Turns, 1) {
		r.Random.Shuffle(len(lanes), func(i, j int) { lanes[i], lanes[j] = lanes[j], lanes[i] })
		Together(len(lanes), h.pace.Shared, func(i int, slot subject.Slot) { lanes[i].take(ctx, slot) })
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
			sample := results.Mean(l.taken)
			h.timed += time.Duration(sample.Nanoseconds() * float64(sample.Iterations))
			if err := r.record(l, sample); err != nil {
				return err
			}
		}
	}
	return nil
}

// Together calls take for each number below count. If shared is set and the system allows
// it, the calls run at once with a slot on one CPU. Otherwise they run in order.
func Together(count int, shared bool, take func(i int, slot subject.Slot)) {
	slot := subject.Slot{CPU: proc.CurrentCPU(), Others: count - 1, ID: rand.Uint64()}
	var running sync.WaitGroup
	for i := range count {
		if shared && slot.CPU != nil {
			running.Go(func() { take(i, slot) })
		} else {
			take(i, subject.Slot{})
		}
	}
	running.Wait()
}

func (r *runner) record(l *lane, sample results.Sample) error {
	control := r.controls[l.Entrant]
	if l.repeat {
		control.Second = append(control.Second, sample.Nanoseconds())
		return l.Folder.SaveRun()
	}
	if control != nil {
		control.First = append(control.First, sample.Nanoseconds())
	}
	if l.inExtra {
		l.extra = append(l.extra, sample)
		return nil
	}
	l.samples = append(l.samples, sample)
	return l.Folder.Add(sample)
}
