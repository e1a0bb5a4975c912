package tiling

import (
	"slices"

	"example.com/gridlab/impl/closure/internal/bitboard"
	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// The tiles of the seeds' bounding box must hold so many on average to repay an array of
// slots, or to repay sowing on a board first.
const seedsForArray, seedsForBoard = 8, 64

// maxBoardTiles keeps that board in the cache, where sowing needs no checkpoint.
const maxBoardTiles = 1 << 12

// sown returns an engine that holds the job's seeds. Their bounding box lies in the middle of
// as few tiles as can hold it, which keeps a small closure within those.
func (c Config) sown(j *job.Job) (*engine, error) {
	b := j.Outline.Bounds()
	across, down := (b.Width-1)/tile.Stride+1, (b.Height-1)/tile.Stride+1
	origin := grid.Point{X: int(b.Left - (across*tile.Stride-b.Width)/2 - tile.Reach), Y: int(b.Top - (down*tile.Stride-b.Height)/2 - tile.Reach)}
	e := c.start(j, origin)
	if across*down > int64(len(j.Seeds)/seedsForArray)+1 {
		return e, e.sow()
	}
	if err := j.Afford(across * down * slotBytes); err != nil {
		return nil, err
	}
	e.table.makeArray(across, down)
	if across*down > int64(len(j.Seeds)/seedsForBoard) || across*down > min(maxBoardTiles, j.MaxAllocation()/(8*windowBytes)) {
		return e, e.sowArray()
	}
	e.sowBoard(hull.Box{Left: int64(origin.X), Top: int64(origin.Y), Width: across*tile.Stride + 2*tile.Reach, Height: down*tile.Stride + 2*tile.Reach})
	return e, e.Checkpoint()
}

// sowBoard sows on a board and cuts that up. A small one stays on the stack, since
// allocating it would take a tenth of a small closure's time.
func (e *engine) sowBoard(box hull.Box) {
	var room [512]uint64
	board := bitboard.Sown(room[:], e.job.Seeds, box)
	e.takeOver(&board)
}

// sowArray puts each seed only in the tile that owns it, and leaves the rims to the first visits.
func (e *engine) sowArray() error {
	const seedsPerCheckpoint = 1 << 13
	t := &e.table
	for seeds := e.job.Seeds; len(seeds) > 0; {
		batch := seeds[:min(len(seeds), seedsPerCheckpoint)]
		seeds = seeds[len(batch):]
		for batch = e.sowAwake(batch); len(batch) > 0; batch = e.sowAwake(batch) {
			key, _, _ := e.locate(batch[0])
			e.wake(t.claim(key))
		}
		if err := e.Checkpoint(); err != nil {
			return err
		}
	}
	e.startArray()
	return nil
}

// startArray joins the tiles of the array, and queues them.
func (e *engine) startArray() {
	t := &e.table
	for i := range t.array {
		n := t.array[i].node
		if n == nil {
			continue
		}
		if n.key.x > 0 {
			n.join(west, t.array[i-1].node)
		}
		if n.key.y > 0 {
			n.join(north, t.array[i-int(t.across)].node)
		}
		n.fresh = tile.Occupied(n.window)
		e.enqueue(n)
	}
}

// sowAwake sows seeds up to the first whose tile has no window, and returns the rest.
func (e *engine) sowAwake(seeds []grid.Point) []grid.Point {
	array, across, left, top := e.table.array, uint64(e.table.across), e.origin.X+tile.Reach, e.origin.Y+tile.Reach
	for i, seed := range seeds {
		x, y := uint64(uint32(seed.X-left)), uint64(uint32(seed.Y-top))
		// This divides any 32 bits by the stride.
		const inverse, shift = 1<<37/tile.Stride + 1, 37
		column, row := x*inverse>>shift, y*inverse>>shift
		n := array[row*across+column].node
		if n == nil {
			return seeds[i:]
		}
		tile.Rows(n.window)[(y-row*tile.Stride+tile.Reach)&63] |= 1 << ((x - column*tile.Stride + tile.Reach) & 63)
	}
	return nil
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

// takeOver cuts a board into the windows of the array. The first must start at the board's
// first cell.
func (e *engine) takeOver(b *bitboard.Board) {
	for i := range e.table.array {
		key := tileKey{int32(uint32(i) % e.table.across), int32(uint32(i) / e.table.across)}
		var rows [tile.Side]uint64
		if b.Cut(&rows, int(key.x)*tile.Stride, int(key.y)*tile.Stride) {
			*tile.Rows(e.wake(e.table.claim(key)).window) = rows
		}
	}
	e.startArray()
}
