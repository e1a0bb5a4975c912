package schedule

import (
	"fmt"
	"time"

	"example.com/gridlab/bench/internal/sys/progress"
)

// tally is what the progress display counts: each entrant's check, and then each of its rounds.
type tally struct {
	meter *progress.Meter
	done  int64
	// open is how many heats the current round has, and begun how many of them have begun it.
	open, begun int
}

// beginCounting expects so many steps of each of the heats' entrants, and more work later.
func (r *runner) beginCounting(heats []*racing, steps int, later time.Duration) {
	total := 0
	for _, h := range heats {
		total += steps * len(h.Entrants)
	}
	r.done = 0
	r.meter.Begin(int64(total), later)
}

func (r *runner) estimate(heats []*racing) (total Estimate) {
	for i := 0; i < len(heats) && r.Estimate != nil; i++ {
		one := r.Estimate(heats[i].index)
		total = Estimate{total.Rounds + one.Rounds, total.Review + one.Review}
	}
	return total
}

// announce shows that a heat's next round begins.
func (r *runner) announce(h *racing) {
	round := fmt.Sprintf("confirming, round %d", h.rounds+1)
	if r.begun++; !h.isFresh() {
		r.count(h, h.rounds)
		round = fmt.Sprintf("round %d of %d", h.rounds+1, r.Rounds)
	}
	r.meter.Update(r.done, fmt.Sprintf("%s, %d of %d: %s", round, r.begun, r.open, h.Title))
}

// count sets how many rounds of a heat the progress display takes as done.
func (r *runner) count(h *racing, rounds int) {
	r.done, h.counted = r.done+int64(len(h.Entrants)*(rounds-h.counted)), rounds
}
