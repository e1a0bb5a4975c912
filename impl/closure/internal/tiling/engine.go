// Package tiling computes a closure on overlapping tiles, which package closure explains
// with a picture. Each tile works on a window of 64×64 cells. A tile sleeps while it has
// too few cells to need a window, and is solid once its window is full.
//
// A visit to a tile copies in its neighbours' cells, applies the rule, and queues the
// neighbours that now lack a cell. The tiles are coloured like a chessboard, and a round
// visits all the queued tiles of one colour. Rounds go on until no tile is queued.
//
//   - plane.go and table.go store the tiles, and sow.go puts the first cells in them.
//   - engine.go runs the rounds, and worker.go makes the visits.
//   - crew.go and balance.go share a round among threads.
//   - paint.go starts octagons, and copies them into the tiles.
package tiling

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"example.com/gridlab/impl/closure/internal/bitboard"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// Config says how to run the tiles.
type Config struct {
	// Kernel is used for the knight rule. Other rules get kernels of their own.
	Kernel *tile.Kernel
	// Threaded shares large rounds among GOMAXPROCS threads.
	Threaded bool
	// Octagons grows solid patches with package droplet, under the knight rule.
	Octagons bool
	// GiveUp, if set, is asked after Patience visits, and each time that their number has
	// doubled. If it says yes, the computation fails with [ErrGaveUp]. It is asked sooner once
	// it is clear that no octagon will help. cost is that of the visits so far; see [tile.Kernel.Cost].
	Patience int64
	GiveUp   func(cells, cost int64) bool
}

// engine is the state of one computation on tiles.
type engine struct {
	*plane
	Config
	job     *job.Job
	workers []*worker
	crew    *crew
	visits  int64
	// nextOctagon is the number of visits before which no octagon is tried.
	nextOctagon int64
	// own is the first worker's memory. A small closure would spend much of its time allocating it.
	own struct {
		workers [1]*worker
		lists   [3][8]*node
		worker  worker
	}
}

// ErrGaveUp means that [Config.GiveUp] stopped the computation.
var ErrGaveUp = errors.New("the tiles do not pay")

// visitsPerCheckpoint keeps checkpoints cheap when rounds are tiny.
const visitsPerCheckpoint = 256

// Grow returns the closure of the job's seeds. It declines leaps longer than [tile.Reach].
func (c Config) Grow(j *job.Job) (store.Cells, error) {
	if _, long := j.Rule.Legs(); long > tile.Reach {
		return nil, fmt.Errorf("%w: tiles allow for leaps of at most %d", grid.ErrDeclined, tile.Reach)
	}
	e, err := c.sown(j)
	if err != nil {
		return nil, err
	}
	return e.finish()
}

// GrowFrom returns the closure of the cells of a board.
func (c Config) GrowFrom(j *job.Job, board *bitboard.Board) (store.Cells, error) {
	e := c.start(j, grid.Point{X: board.Left, Y: board.Top})
	e.table.makeArray(int64(64*board.Stride/tile.Stride+1), int64(board.Height/tile.Stride+1))
	e.takeOver(board)
	return e.finish()
}

// start returns an engine without cells, whose tile (0,0) has its window at origin.
func (c Config) start(j *job.Job, origin grid.Point) *engine {
	if !j.Rule.IsKnight() {
		c.Kernel, c.Octagons = tile.FastestFor(j.Rule.Moves(), int(j.Rule.Needed())), false
	}
	e := &engine{plane: newPlane(origin), Config: c, job: j, nextOctagon: costBeforeOctagons / c.Kernel.Cost}
	own := &e.own
	own.worker = worker{
		kernel: c.Kernel, first: math.MinInt64, end: math.MaxInt64,
		queues: [2][]*node{own.lists[0][:0], own.lists[1][:0]}, round: own.lists[2][:0],
	}
	own.workers[0], e.workers = &own.worker, own.workers[:]
	return e
}

// finish runs rounds until no tile has work to do.
func (e *engine) finish() (_ store.Cells, err error) {
	defer e.dismissCrew()
	var checked, reviewed int64
	for colour := 0; err == nil && e.queued(0)+e.queued(1) > 0; colour ^= 1 {
		e.runRound(colour)
		for i := 0; e.Octagons && err == nil && i < len(e.workers); i++ {
			err = e.tryOctagons(e.workers[i].round)
		}
		if err == nil && e.visits-checked >= visitsPerCheckpoint {
			checked, err = e.visits, e.Checkpoint()
		}
		if err == nil && e.GiveUp != nil && e.visits >= max(e.Patience, 2*reviewed) {
			reviewed = e.visits
			if e.GiveUp(e.Count(), e.visits*e.Kernel.Cost) {
				err = ErrGaveUp
			}
		}
	}
	return e.plane, cmp.Or(err, e.job.Afford(e.bytes()))
}

// Checkpoint passes the engine's memory and count to [job.Job.Checkpoint].
func (e *engine) Checkpoint() error { return e.job.Checkpoint(e.bytes(), e.Count) }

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
	n.join(side, other)
	e.enqueue(other)
}
