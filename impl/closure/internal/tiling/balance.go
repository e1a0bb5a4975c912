package tiling

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// load is what a worker has done in threaded rounds since the plane was last cut.
type load struct {
	rounds, visits int
	busy           time.Duration
}

// speed returns visits a nanosecond. On a shared machine, some CPUs are slower than others.
func (l load) speed() float64 { return float64(l.visits+1) / float64(l.busy+1) }

// roundsPerCut is about how many rounds it costs to cut the plane anew, since tiles then
// move to other CPUs' caches.
const roundsPerCut = 6

// balance cuts the plane into one stretch for each worker, and first adds workers until
// there are this many. The old cuts stay until uneven shares have wasted as much time as
// moving them would cost.
func (e *engine) balance(workers int) {
	byTime := func(a, b *worker) int { return cmp.Compare(a.load.busy, b.load.busy) }
	most, least := slices.MaxFunc(e.workers, byTime).load, slices.MinFunc(e.workers, byTime).load
	if workers <= len(e.workers) && most.busy-least.busy <= roundsPerCut*most.busy/time.Duration(max(most.rounds, 1)) {
		return
	}
	for len(e.workers) < workers {
		e.workers, e.pools = append(e.workers, &worker{kernel: e.Kernel, load: most}), append(e.pools, pool{})
	}
	// The orders are copied so that sorting touches no node that another CPU has cached.
	orders, total := make([]int64, 0, e.queued(0)+e.queued(1)), 0.0
	for _, w := range e.workers {
		for _, n := range slices.Concat(w.queues[:]...) {
			orders = append(orders, n.key.order())
		}
		// A worker that was left idle has no speed of its own to go by.
		if w.load.visits < most.visits/4 {
			w.load = most
		}
		total += w.load.speed()
	}
	slices.Sort(orders)
	e.cuts = e.cuts[:0]
	share := 0.0
	for i, w := range e.workers[1:] {
		share += e.workers[i].load.speed() / total
		cut := orders[min(int(share*float64(len(orders))), len(orders)-1)]
		e.cuts, e.workers[i].end, w.first, w.end = append(e.cuts, cut), cut, cut, math.MaxInt64
	}
	for _, w := range e.workers {
		w.load = load{}
		for colour, queue := range w.queues {
			w.queues[colour] = queue[:0]
			for _, n := range queue {
				e.deliver(n)
			}
		}
	}
}
