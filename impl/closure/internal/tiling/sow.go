package tiling

import (
	"slices"

	"example.com/gridlab/impl/closure/internal/bitboard"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// middle estimates the seeds' centre from a sample. Placing a tile there keeps a
// small closure within one window.
func middle(seeds []grid.Point) grid.Point {
	var x, y, samples int64
	for i := 0; i < len(seeds); i += len(seeds)/64 + 1 {
		x, y, samples = x+int64(seeds[i].X), y+int64(seeds[i].Y), samples+1
	}
	return grid.Point{X: int(x / samples), Y: int(y / samples)}
}

// sow puts each seed in every window that holds it, so a sleeping tile never has
// a cell that its neighbours lack.
func (e *engine) sow() error {
	const overlap = tile.Side - tile.Stride
	// second returns the step to the other window that holds a place, or 0.
	second := func(place int) int {
		switch {
		case place < overlap:
			return -1
		case place >= tile.Stride:
			return 1
		}
		return 0
	}
	for i, seed := range e.job.Seeds {
		key, x, y := e.locate(seed)
		e.add(key, x, y)
		dx, dy := second(x), second(y)
		if dx != 0 {
			e.add(tileKey{key.x + int32(dx), key.y}, x-dx*tile.Stride, y)
		}
		if dy != 0 {
			e.add(tileKey{key.x, key.y + int32(dy)}, x, y-dy*tile.Stride)
		}
		if dx != 0 && dy != 0 {
			e.add(tileKey{key.x + int32(dx), key.y + int32(dy)}, x-dx*tile.Stride, y-dy*tile.Stride)
		}
		if i%1024 == 1023 {
			if err := e.Checkpoint(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *engine) add(key tileKey, x, y int) {
	s := e.table.claim(key)
	if s.node == nil {
		cell := uint16(y*tile.Side + x)
		if slices.Contains(s.few[:s.held], cell) {
			return
		}
		if int(s.held) < min(len(s.few), e.job.Rule.Threshold-1) {
			s.few[s.held] = cell
			s.held++
			return
		}
		e.enqueue(e.wake(s))
	}
	s.node.set(x, y)
}

// takeOver cuts a board into windows. The engine's first window must start at the
// board's first cell.
func (e *engine) takeOver(b *bitboard.Board) {
	for top := 0; top < b.Height-2*tile.Reach; top += tile.Stride {
		for left := 0; left < 64*b.Stride-2*tile.Reach; left += tile.Stride {
			var rows [tile.Side]uint64
			var seen uint64
			// The word after a row's last is the next row's first, and is not wanted.
			at, shift, second := 1+top*b.Stride+left>>6, left&63, allCells
			if shift == 0 || left>>6 == b.Stride-1 {
				second = 0
			}
			for y := range min(tile.Side, b.Height-top) {
				rows[y] = b.Cells[at]>>shift | b.Cells[at+1]&second<<(-shift&63)
				seen |= rows[y]
				at += b.Stride
			}
			if seen != 0 {
				n := e.wake(e.table.claim(tileKey{int32(left / tile.Stride), int32(top / tile.Stride)}))
				*tile.Rows(n.window), n.fresh = rows, allCells
				e.enqueue(n)
			}
		}
	}
}
