package closure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// Tiled covers the plane with overlapping 64×64 tiles, made where cells appear,
// and visits those with work to do. Solid tiles share one window, so a large
// closure costs well under a bit a cell. It declines leaps longer than 2.
func Tiled(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, tiling{kernel: tile.Portable}.grow)
}

func tiledAVX2(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, vectorTiles("AVX2", tile.AVX2))
}

func tiledAVX512(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, vectorTiles("AVX-512", tile.AVX512))
}

func vectorTiles(name string, kernel *tile.Kernel) method {
	return func(j *job) (storage, error) {
		if kernel == nil {
			return nil, errNoInstructions(name)
		}
		if !j.Rule.isKnight() {
			return nil, errKnightOnly
		}
		return tiling{kernel: kernel}.grow(j)
	}
}

// tiling says how to run the tiles.
type tiling struct {
	kernel   *tile.Kernel // for the knight rule
	threaded bool
	octagons bool
	// giveUp, if set, is asked each time that the number of visits has doubled.
	giveUp func(cells, visits int64) bool
}

// engine is the state of one computation on tiles.
type engine struct {
	*plane
	tiling
	job     *job
	workers []*worker
	crew    *crew
	visits  int64
	// nextOctagon is the number of visits before which no octagon is tried.
	nextOctagon int64
}

var errGaveUp = errors.New("the tiles do not pay")

// visitsPerCheckpoint keeps checkpoints cheap when rounds are tiny.
const visitsPerCheckpoint = 256

func (t tiling) grow(j *job) (storage, error) {
	if _, long := j.Rule.legs(); long > tile.Reach {
		return nil, fmt.Errorf("%w: tiles allow for leaps of at most %d", grid.ErrDeclined, tile.Reach)
	}
	e := t.start(j, middle(j.seeds))
	if err := e.sow(); err != nil {
		return nil, err
	}
	return e.finish()
}

func (t tiling) start(j *job, centre grid.Point) *engine {
	if !j.Rule.isKnight() {
		t.kernel, t.octagons = tile.ForRule(j.Rule.Moves(), int(j.Rule.needed())), false
	}
	return &engine{
		plane: newPlane(centre), tiling: t, job: j,
		workers: []*worker{{kernel: t.kernel, first: math.MinInt64, end: math.MaxInt64}}, nextOctagon: visitsBeforeOctagons,
	}
}

// finish runs rounds until no tile has work to do.
func (e *engine) finish() (_ storage, err error) {
	defer e.dismissCrew()
	checked, reviewed := int64(0), int64(visitsPerCheckpoint/2)
	for colour := 0; err == nil && e.queued(0)+e.queued(1) > 0; colour ^= 1 {
		e.runRound(colour)
		for i := 0; e.octagons && err == nil && i < len(e.workers); i++ {
			err = e.tryOctagons(e.workers[i].round)
		}
		if err == nil && e.visits-checked >= visitsPerCheckpoint {
			checked, err = e.visits, e.checkpoint()
		}
		if err == nil && e.giveUp != nil && e.visits >= 2*reviewed {
			if reviewed = e.visits; e.giveUp(e.count(), e.visits) {
				err = errGaveUp
			}
		}
	}
	return e.plane, cmp.Or(err, e.job.afford(e.bytes()))
}

func (e *engine) checkpoint() error { return e.job.checkpoint(e.bytes(), e.count) }

func (e *engine) queued(colour int) (tiles int) {
	for _, w := range e.workers {
		tiles += len(w.queues[colour])
	}
	return tiles
}

func (e *engine) enqueue(n *node) {
	if n.claim() {
		e.deliver(n)
	}
}

func (e *engine) deliver(n *node) { e.workers[e.owner(n.key.order())].push(n) }

// runRound visits the queued tiles of one colour, and then does what the workers
// may not: it changes the table, the pools and each other's queues.
func (e *engine) runRound(colour int) {
	e.visits += int64(e.queued(colour))
	e.visitRound(colour)
	for i, w := range e.workers {
		for _, n := range w.foreign {
			e.deliver(n)
		}
		for _, border := range w.unlinked {
			e.link(border.from, border.side)
		}
		e.pools[i].windows = append(e.pools[i].windows, w.freed...)
		w.foreign, w.unlinked, w.freed = w.foreign[:0], w.unlinked[:0], w.freed[:0]
	}
}

// link joins n to the tile on one side of it, and queues that tile.
func (e *engine) link(n *node, side int) {
	step := [...]tileKey{west: {-1, 0}, east: {1, 0}, north: {0, -1}, south: {0, 1}}[side]
	other := e.wake(e.table.claim(tileKey{n.key.x + step.x, n.key.y + step.y}))
	n.near[side], other.near[side^1] = other, n
	e.enqueue(other)
}
