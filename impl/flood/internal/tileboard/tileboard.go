// Package tileboard holds a board as tiles, squares of 8×8 cells that take one word
// each, and floods it. Within a tile, a few shifts move every reached cell a step in
// every direction, so a winding path costs little more than a straight one.
//
// The fill goes level by level. A level is the arrivals that the one before it made, so its
// tiles do not wait for each other, and a vector can take several at once.
package tileboard

import (
	"slices"

	"example.com/gridlab/impl/flood/internal/kernel"
)

// Board holds the free cells, which are open and not yet reached, inside a border of
// empty tiles. It keeps its memory from one Load to the next.
type Board struct {
	free        []uint64
	pitch       int
	level, next arrivals
	// rooms holds the free cells of the level's tiles.
	rooms     []uint64
	lastBands []uint64
}

// arrivals lists tiles, each with some cells that touch the region and so are reached next.
type arrivals struct {
	tiles []int32
	cells []uint64
}

func (t *Board) index(x, y int) int { return (y>>3+1)*t.pitch + x>>3 + 1 }

// Arrive adds starts: the cells of one word of a [grid.Board], which begins at column x of row y.
func (t *Board) Arrive(x, y int, cells uint64) {
	for tile := t.index(x, y); cells != 0; tile, cells = tile+1, cells>>8 {
		if cells&0xff != 0 {
			t.level.tiles, t.level.cells = append(t.level.tiles, int32(tile)), append(t.level.cells, cells&0xff<<(y&7*8))
		}
	}
}

// Fill takes off the board every cell that can be reached from the starts. A cell has 4 or 8
// neighbours.
func (t *Board) Fill(neighbours int, k *kernel.Set) {
	diagonal := -uint64(neighbours / 8)
	for count := len(t.level.tiles); count > 0; count = len(t.level.tiles) {
		if need := neighbours*count + kernel.TileBatch; min(cap(t.next.tiles), cap(t.next.cells)) < need {
			t.next = arrivals{make([]int32, max(2*need, 256)), make([]uint64, max(2*need, 256))}
		}
		if count == 1 {
			t.followOne(diagonal)
		} else {
			t.spreadInTiles(k, diagonal)
		}
		t.offerAll(diagonal)
		t.level, t.next = t.next, t.level
	}
}

// spreadInTiles gives each arrival all the cells that it reaches within its tile.
func (t *Board) spreadInTiles(k *kernel.Set, diagonal uint64) {
	count := len(t.level.tiles)
	padded := (count + kernel.TileBatch - 1) &^ (kernel.TileBatch - 1)
	if cap(t.rooms) < padded {
		t.rooms = make([]uint64, max(2*padded, 256))
	}
	rooms, cells, free := t.rooms[:padded], slices.Grow(t.level.cells, padded-count)[:padded], t.free
	clear(rooms[count:])
	for i, tile := range t.level.tiles {
		rooms[i] = free[tile]
	}
	k.Spread(cells, rooms, diagonal)
	t.level.cells = cells[:count]
}

// followOne is spreadInTiles for a level of one, as in a corridor. While the cells reached touch
// just one other tile, and not by a corner, it moves on to that without making a level.
func (t *Board) followOne(diagonal uint64) {
	free, pitch := t.free, t.pitch
	tile, cells := int(t.level.tiles[0]), t.level.cells[0]
	for {
		room := free[tile]
		got := kernel.SpreadStraight(cells&room, room, diagonal)
		wide, tall := got|kernel.Widen(got)&diagonal, got|kernel.Heighten(got)&diagonal
		west, east := tall&kernel.WestColumn<<7&free[tile-1], tall&kernel.EastColumn>>7&free[tile+1]
		north, south := wide<<56&free[tile-pitch], wide>>56&free[tile+pitch]
		step := 0
		switch {
		case got&diagonal&corners != 0 && got<<63&free[tile-pitch-1]|got&0x80<<49&free[tile-pitch+1]|got>>49&0x80&free[tile+pitch-1]|got>>63&free[tile+pitch+1] != 0:
		case west|east|north == 0 && south != 0:
			step, cells = pitch, south
		case west|east|south == 0 && north != 0:
			step, cells = -pitch, north
		case west|north|south == 0 && east != 0:
			step, cells = 1, east
		case east|north|south == 0 && west != 0:
			step, cells = -1, west
		}
		if step == 0 {
			t.level.tiles[0], t.level.cells[0] = int32(tile), got
			return
		}
		free[tile] = room &^ got
		tile += step
	}
}

const corners = 0x8100000000000081

// offerAll takes the level's cells off the board, and makes the next level of those beside them.
func (t *Board) offerAll(diagonal uint64) {
	free, pitch, n := t.free, t.pitch, 0
	tiles, cells := t.next.tiles[:cap(t.next.tiles)], t.next.cells[:cap(t.next.cells)]
	// An offer is kept only if it brings a free cell. The CPU cannot predict that on rough
	// boards, so it is decided without a branch.
	offer := func(tile int, offered uint64) {
		offered &= free[tile]
		tiles[n], cells[n] = int32(tile), offered
		if offered != 0 {
			n++
		}
	}
	for i, at := range t.level.tiles {
		tile := int(at)
		got := t.level.cells[i] & free[tile]
		free[tile] &^= got
		wide, tall := got|kernel.Widen(got)&diagonal, got|kernel.Heighten(got)&diagonal
		offer(tile-1, tall&kernel.WestColumn<<7)
		offer(tile+1, tall&kernel.EastColumn>>7)
		offer(tile-pitch, wide<<56)
		offer(tile+pitch, wide>>56)
		if (got<<63&free[tile-pitch-1]|got&0x80<<49&free[tile-pitch+1]|got>>49&0x80&free[tile+pitch-1]|got>>63&free[tile+pitch+1])&diagonal != 0 {
			offer(tile-pitch-1, got<<63)
			offer(tile-pitch+1, got&0x80<<49)
			offer(tile+pitch-1, got>>49&0x80)
			offer(tile+pitch+1, got>>63)
		}
	}
	t.next = arrivals{tiles[:n], cells[:n]}
}
