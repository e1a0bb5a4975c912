package flood

import "example.com/gridlab/impl/grid"

// Tiles repacks the board into 8×8 tiles of one word each, and spreads the
// region through a queue of tiles. The cost hardly depends on how the walls lie.
func Tiles(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	return tilesWith(portable, open, start, c)
}

func tilesWith(k *kernels, open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	if err := validate(open, start, c); err != nil {
		return nil, err
	}
	region := open.Blank()
	t := toTiles(open, region, k)
	t.fill(t.appendArrivals(nil, start.X&^63, start.Y, 1<<(start.X&63)), c)
	t.toRegion(open, region, k)
	return region, nil
}

// In a tile, byte y is row y and bit x of it is column x.
const (
	westColumn = 0x0101010101010101
	eastColumn = westColumn << 7
)

// tileBoard holds the open cells not yet reached, inside a border of empty tiles.
type tileBoard struct {
	free  []uint64
	pitch int
}

func (t tileBoard) index(x, y int) int { return (y>>3+1)*t.pitch + x>>3 + 1 }

// arrival is a set of cells of one tile that border on the region.
type arrival struct {
	tile  int
	cells uint64
}

// appendArrivals splits the cells of the board's word at (x,y) among their tiles.
func (t tileBoard) appendArrivals(list []arrival, x, y int, cells uint64) []arrival {
	for tile := t.index(x, y); cells != 0; tile, cells = tile+1, cells>>8 {
		if cells&0xff != 0 {
			list = append(list, arrival{tile, cells & 0xff << (y & 7 * 8)})
		}
	}
	return list
}

// fill removes from the free cells all that can be reached from level.
func (t tileBoard) fill(level []arrival, c Connectivity) {
	var next []arrival
	for len(level) > 0 {
		if need := int(c) * len(level); cap(next) < need {
			next = make([]arrival, max(2*need, 256))
		}
		if c == Eight {
			level, next = t.spreadEight(level, next[:cap(next)]), level
		} else {
			level, next = t.spreadFour(level, next[:cap(next)]), level
		}
	}
}

// offer writes an arrival at next[n] and keeps it only if it brings a free cell.
// That is a coin toss on rough boards, so it is decided without a branch.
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

func (t tileBoard) spreadEight(level, next []arrival) []arrival {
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

func (t tileBoard) spreadFour(level, next []arrival) []arrival {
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
