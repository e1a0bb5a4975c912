// Package tileboard holds a board as tiles, squares of 8×8 cells that take one word
// each, and floods it. Within a tile, a few shifts move every reached cell a step in
// every direction, so a winding path costs little more than a straight one.
package tileboard

const allCells = ^uint64(0)

// In a tile, byte y is row y and bit x of it is column x.
const (
	westColumn = 0x0101010101010101
	eastColumn = westColumn << 7
)

// Board holds the free cells, which are open and not yet reached, inside a border of
// empty tiles. It keeps its memory from one Load to the next.
type Board struct {
	free  []uint64
	pitch int
	// level is the arrivals that are due, and next is room for those that they make.
	level, next []arrival
	lastBands   []uint64
}

func (t *Board) index(x, y int) int { return (y>>3+1)*t.pitch + x>>3 + 1 }

// arrival is some cells of one tile that touch the region, and so are reached next.
type arrival struct {
	tile  int
	cells uint64
}

// Arrive adds starts: the cells of one word of a [grid.Board], which begins at column x of row y.
func (t *Board) Arrive(x, y int, cells uint64) {
	for tile := t.index(x, y); cells != 0; tile, cells = tile+1, cells>>8 {
		if cells&0xff != 0 {
			t.level = append(t.level, arrival{tile, cells & 0xff << (y & 7 * 8)})
		}
	}
}

// Fill takes off the board the cells that can be reached from the starts, and reports whether it
// has finished. It pauses after about so many visits to a tile. A cell has 4 or 8 neighbours.
func (t *Board) Fill(neighbours, visits int) (done bool) {
	level, next := t.level, t.next
	for len(level) > 0 && visits > 0 {
		visits -= len(level)
		if need := neighbours * len(level); cap(next) < need {
			next = make([]arrival, max(2*need, 256))
		}
		if neighbours == 8 {
			level, next = t.spreadEight(level, next[:cap(next)]), level
		} else {
			level, next = t.spreadFour(level, next[:cap(next)]), level
		}
	}
	t.level, t.next = level, next
	return len(level) == 0
}

// offer writes an arrival at next[n], and keeps it only if it brings a free cell. The
// CPU cannot predict that on rough boards, so it is decided without a branch.
func offer(next []arrival, n int, free []uint64, tile int, cells uint64) int {
	cells &= free[tile]
	next[n] = arrival{tile, cells}
	kept := 0
	if cells != 0 {
		kept = 1
	}
	return n + kept
}

func widen(cells uint64) uint64 { return cells | cells<<1&^westColumn | cells>>1&^eastColumn }

func heighten(cells uint64) uint64 { return cells | cells<<8 | cells>>8 }

func (t *Board) spreadEight(level, next []arrival) []arrival {
	free, pitch, n := t.free, t.pitch, 0
	for _, a := range level {
		room := free[a.tile]
		got := a.cells & room
		if got == 0 {
			continue
		}
		if room == allCells {
			got = allCells
		}
		for before := uint64(0); got != before && got != room; {
			before = heighten(widen(got)) & room
			got = heighten(widen(before)) & room
		}
		free[a.tile] = room &^ got
		wide, tall := widen(got), heighten(got)
		n = offer(next, n, free, a.tile-1, tall&westColumn<<7)
		n = offer(next, n, free, a.tile+1, tall&eastColumn>>7)
		n = offer(next, n, free, a.tile-pitch, wide<<56)
		n = offer(next, n, free, a.tile+pitch, wide>>56)
		n = offer(next, n, free, a.tile-pitch-1, got<<63)
		n = offer(next, n, free, a.tile-pitch+1, got&0x80<<49)
		n = offer(next, n, free, a.tile+pitch-1, got>>49&0x80)
		n = offer(next, n, free, a.tile+pitch+1, got>>63)
	}
	return next[:n]
}

func (t *Board) spreadFour(level, next []arrival) []arrival {
	free, pitch, n := t.free, t.pitch, 0
	for _, a := range level {
		room := free[a.tile]
		got := a.cells & room
		if got == 0 {
			continue
		}
		if room == allCells {
			got = allCells
		}
		for before := uint64(0); got != before && got != room; {
			before = (widen(got) | heighten(got)) & room
			got = (widen(before) | heighten(before)) & room
		}
		free[a.tile] = room &^ got
		n = offer(next, n, free, a.tile-1, got&westColumn<<7)
		n = offer(next, n, free, a.tile+1, got&eastColumn>>7)
		n = offer(next, n, free, a.tile-pitch, got<<56)
		n = offer(next, n, free, a.tile+pitch, got>>56)
	}
	return next[:n]
}
