package tiling

import (
	"cmp"
	"math/bits"
	"slices"
	"sync/atomic"

	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// The sides of a tile. Opposite sides differ in the lowest bit.
const (
	west = iota
	east
	north
	south
)

// node is a tile that is awake. It fills one cache line, which it shares with no other.
type node struct {
	window *tile.Window
	near   [4]*node // linked when a cell first crosses that side
	key    tileKey
	fresh  uint64 // rows with new cells, to which the rule has yet to be applied
	// queued stays set for ever once the tile is solid.
	queued atomic.Bool
	// nextOctagon is the number of visits before which no octagon starts here.
	nextOctagon uint32
}

const (
	allCells    = ^uint64(0)
	nodeBytes   = 64
	windowBytes = 8 * int64(len(tile.Window{}))
	// ownColumns are the cells of a row that belong to this tile and no other.
	ownColumns = (1<<tile.Stride - 1) << tile.Reach
)

// Solid tiles share solidWindow, and never write to it.
var solidWindow = func() *tile.Window {
	w := new(tile.Window)
	for y := range tile.Side {
		tile.Rows(w)[y] = allCells
	}
	return w
}()

// plane is the infinite grid as overlapping tiles.
type plane struct {
	table  tileTable
	origin grid.Point // the first cell of the window of tile (0,0)
	// solid stands for every tile that was painted solid while it had no node.
	solid node
	// cuts divides the tiles among the threads, by their order. Each thread's tiles
	// come from its own pool, since a CPU also fetches the memory beside what it reads.
	cuts      []int64
	pools     []pool
	allocated int64
	// These save two allocations.
	firstSlot [1]slot
	firstPool [1]pool
}

// pool allocates nodes and windows in batches, and reuses windows.
type pool struct {
	nodes   []node
	windows []*tile.Window
}

func (p *plane) owner(order int64) (thread int) {
	for _, cut := range p.cuts {
		if order >= cut {
			thread++
		}
	}
	return thread
}

func (p *plane) poolOf(key tileKey) *pool { return &p.pools[p.owner(key.order())] }

func newPlane(origin grid.Point) *plane {
	p := &plane{origin: origin}
	p.table.slots, p.pools = p.firstSlot[:], p.firstPool[:]
	p.solid.window = solidWindow
	p.solid.queued.Store(true)
	return p
}

func (p *plane) bytes() int64 { return p.allocated + p.table.bytes() }

// tileIndex returns the tile that owns a coordinate, counted from the origin, and
// the coordinate's place in that tile's window.
func tileIndex(offset int64) (index int32, place int) {
	// The bias makes the dividend positive, so that division rounds down.
	const bias = 1 << 28
	biased := uint64(offset - tile.Reach + bias*tile.Stride)
	return int32(biased/tile.Stride - bias), int(biased%tile.Stride) + tile.Reach
}

// locate returns the tile that owns a cell, and the cell's place in its window.
func (p *plane) locate(cell grid.Point) (key tileKey, x, y int) {
	key.x, x = tileIndex(int64(cell.X) - int64(p.origin.X))
	key.y, y = tileIndex(int64(cell.Y) - int64(p.origin.Y))
	return key, x, y
}

// corner returns the first cell of a tile's window.
func (p *plane) corner(key tileKey) grid.Point {
	return grid.Point{X: p.origin.X + int(key.x)*tile.Stride, Y: p.origin.Y + int(key.y)*tile.Stride}
}

// wake returns the slot's node, and makes one if the tile was asleep.
func (p *plane) wake(s *slot) *node {
	if s.node != nil {
		return s.node
	}
	from, batch := p.poolOf(s.key), min(max(p.allocated/(2*windowBytes), int64(min(len(p.table.array), 16)), 2), 56)
	if len(from.nodes) == 0 {
		// A larger allocation would start with a header, and so not on a cache line.
		from.nodes = make([]node, min(batch, 512/nodeBytes))
		p.allocated += int64(len(from.nodes)) * nodeBytes
	}
	if len(from.windows) == 0 {
		// Windows pass between threads, and gaps keep one CPU's prefetching off another's.
		spacing := min(len(p.pools), 2)
		windows := make([]tile.Window, batch)
		from.windows = slices.Grow(from.windows, len(windows))
		for i := 0; i < len(windows); i += spacing {
			from.windows = append(from.windows, &windows[i])
		}
		p.allocated += batch * windowBytes
	}
	n, last := &from.nodes[0], len(from.windows)-1
	n.window, n.key = from.windows[last], s.key
	from.nodes, from.windows = from.nodes[1:], from.windows[:last]
	for _, cell := range s.few[:s.held] {
		n.set(int(cell%tile.Side), int(cell/tile.Side))
	}
	s.node, s.held = n, 0
	return n
}

func (n *node) set(x, y int) {
	tile.Rows(n.window)[y&63] |= 1 << (x & 63)
	n.fresh |= 1 << (y & 63)
}

// join makes other the neighbour on one side of n, unless it is nil.
func (n *node) join(side int, other *node) {
	if other != nil {
		n.near[side], other.near[side^1] = other, n
	}
}

// makeSolid gives up the node's window, and returns it cleared.
func (n *node) makeSolid() *tile.Window {
	w := n.window
	n.window = solidWindow
	n.queued.Store(true)
	clear(w[:])
	return w
}

func (s *slot) row(y int) (cells uint64) {
	if s.node != nil {
		return tile.Rows(s.node.window)[y]
	}
	for _, cell := range s.few[:s.held] {
		if int(cell/tile.Side) == y {
			cells |= 1 << (cell % tile.Side)
		}
	}
	return cells
}

func (p *plane) Count() (cells int64) {
	for s := range p.table.all {
		switch {
		case s.node == nil:
			for _, cell := range s.few[:s.held] {
				cells += int64(uint64(ownColumns) >> (cell % tile.Side) & (ownColumns >> (cell / tile.Side)) & 1)
			}
		case s.node.window == solidWindow:
			cells += tile.Stride * tile.Stride
		default:
			for rows := tile.Rows(s.node.window)[tile.Reach:][:tile.Stride]; len(rows) >= 4; rows = rows[4:] {
				cells += int64(bits.OnesCount64(rows[0]&ownColumns) + bits.OnesCount64(rows[1]&ownColumns) +
					bits.OnesCount64(rows[2]&ownColumns) + bits.OnesCount64(rows[3]&ownColumns))
			}
		}
	}
	return cells
}

func (p *plane) Contains(cell grid.Point) bool {
	key, x, y := p.locate(cell)
	// A cell too far away for a tile's key would otherwise alias another.
	corner := p.corner(key)
	return cell == corner.Add(grid.Point{X: x, Y: y}) && p.table.find(key).row(y)>>x&1 != 0
}

func (p *plane) Words(yield func(store.Word) bool) {
	slots := make([]slot, 0, p.table.used+len(p.table.array))
	for s := range p.table.all {
		slots = append(slots, *s)
	}
	slices.SortFunc(slots, func(a, b slot) int { return cmp.Compare(a.key.order(), b.key.order()) })
	for len(slots) > 0 {
		across := 1
		for across < len(slots) && slots[across].key.y == slots[0].key.y {
			across++
		}
		for y := tile.Reach; y < tile.Reach+tile.Stride; y++ {
			for i := range slots[:across] {
				corner, cells := p.corner(slots[i].key), slots[i].row(y)&ownColumns
				if cells != 0 && !yield(store.Word{X: corner.X, Y: corner.Y + y, Cells: cells}) {
					return
				}
			}
		}
		slots = slots[across:]
	}
}
