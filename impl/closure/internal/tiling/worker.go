package tiling

import "example.com/gridlab/impl/internal/tile"

// worker visits the tiles of one stretch of the plane, a colour at a time, and notes
// what it must leave until after the round.
type worker struct {
	kernel *tile.Kernel
	// Its tiles have an order from first up to, but not including, end.
	first, end int64
	// queues holds its tiles that have work to do, by their chessboard colour.
	queues   [2][]*node
	round    []*node // the tiles that it visited last
	foreign  []*node // woken tiles of other workers
	unlinked []border
	load     load
	freed    []*tile.Window
	_        [64]byte // keeps two workers off one cache line
}

func (w *worker) push(n *node) {
	if order := n.key.order(); order < w.first || order >= w.end {
		w.foreign = append(w.foreign, n)
		return
	}
	colour := (n.key.x + n.key.y) & 1
	w.queues[colour] = append(w.queues[colour], n)
}

// withRoom spares a list its first few doublings.
func withRoom[T border | *tile.Window](list []T) []T {
	if list == nil {
		return make([]T, 0, 4)
	}
	return list
}

type border struct {
	from *node
	side int
}

// claim reports whether the caller is the one who must queue n.
func (n *node) claim() bool { return !n.queued.Load() && n.queued.CompareAndSwap(false, true) }

func (n *node) beside(side int) *tile.Window {
	if other := n.near[side]; other != nil {
		return other.window
	}
	return tile.Empty
}

func (w *worker) visitAll(colour int) {
	w.round, w.queues[colour] = w.queues[colour], w.round[:0]
	for _, n := range w.round {
		if n.window != solidWindow {
			w.visit(n)
		}
	}
}

// visit takes in the neighbours' cells, applies the rule, and wakes the neighbours
// that now lack a cell. A diagonal neighbour hears by way of one of the four.
func (w *worker) visit(n *node) {
	const overlap = tile.Side - tile.Stride
	rows, above, below := tile.Rows(n.window), tile.Rows(n.beside(north)), tile.Rows(n.beside(south))
	fresh := n.fresh | w.kernel.Absorb(n.window, n.beside(west), n.beside(east))
	for y := range overlap {
		if gain := above[tile.Stride+y] &^ rows[y]; gain != 0 {
			rows[y] |= gain
			fresh |= 1 << y
		}
		if gain := below[y] &^ rows[tile.Stride+y]; gain != 0 {
			rows[tile.Stride+y] |= gain
			fresh |= 1 << (tile.Stride + y)
		}
	}
	n.fresh = w.kernel.Advance(n.window, fresh)

	var lackedAbove, lackedBelow uint64
	for y := range overlap {
		lackedAbove |= rows[y] &^ above[tile.Stride+y]
		lackedBelow |= rows[tile.Stride+y] &^ below[y]
	}
	owed := [4]bool{north: lackedAbove != 0, south: lackedBelow != 0}
	owed[west], owed[east] = w.kernel.Owes(n.window, n.beside(west), n.beside(east))
	for side, other := range &n.near {
		switch {
		case !owed[side]:
		case other == nil:
			w.unlinked = append(withRoom(w.unlinked), border{n, side})
		case other.claim():
			w.push(other)
		}
	}
	switch {
	case rows[0]&rows[tile.Side-1] == allCells && *n.window == *solidWindow:
		w.freed = append(withRoom(w.freed), n.makeSolid())
	case n.fresh != 0:
		w.push(n)
	default:
		n.queued.Store(false)
	}
}
