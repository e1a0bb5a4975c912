package schedule

import (
	"context"
	"errors"
	"slices"

	"example.com/gridlab/bench/internal/engine/subject"
)

const (
	// scouting is how many rounds show which entrants are in a close race.
	scouting = 2
	// closeRatio is how many times the fastest's time such an entrant may take.
	closeRatio = 1.5
)

// ExtraRounds returns how many extra rounds a close race gets in a run of so many rounds.
func (p Pace) ExtraRounds(rounds int) int { return p.Extra * max(rounds-scouting, 0) }

// advance takes a heat's next round, and the extra rounds after it. They are spread over
// the run so that all medians come from the same stretch of time.
func (r *runner) advance(ctx context.Context, h *racing) error {
	h.rounds++
	err := r.race(ctx, h, false)
	if h.rounds == scouting && h.pace.Extra > 0 && err == nil {
		h.close = r.closeRace(live(h.Entrants))
	}
	for i := 0; i < h.pace.Extra && h.rounds > scouting && err == nil; i++ {
		err = r.race(ctx, h, true)
	}
	if errors.Is(err, subject.ErrRestart) {
		return r.start(h)
	}
	return err
}

// closeRace returns the entrants that came near the fastest in any round so far. Controls
// are among them, since they are to show the noise where it can change a verdict.
func (r *runner) closeRace(entrants []*Entrant) []*Entrant {
	trails := func(e *Entrant) bool {
		for round, sample := range e.samples {
			if !slices.ContainsFunc(entrants, func(rival *Entrant) bool {
				return sample.Nanoseconds() > closeRatio*rival.samples[round].Nanoseconds()
			}) {
				return false
			}
		}
		return r.controls[e] == nil
	}
	near := slices.DeleteFunc(slices.Clone(entrants), trails)
	if len(near) == 1 && r.controls[near[0]] == nil {
		return nil
	}
	return near
}
