package closure

import (
	"context"
	"math"
	"math/bits"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// Octagon runs the tiles until a solid patch forms, grows that as an octagon by
// whole lines, paints it, and lets the tiles finish. The work is in proportion to
// the octagon's perimeter. It knows only the knight rule.
func Octagon(ctx context.Context, seeds []grid.Point, opts Options) (*Set, error) {
	return run(ctx, seeds, opts, func(j *job) (storage, error) {
		if !j.Rule.isKnight() {
			return nil, errKnightOnly
		}
		return tiling{kernel: tile.Fastest(), octagons: true}.grow(j)
	})
}

// Work is counted in visits to a tile. These are rough rates of exchange.
const (
	visitsBeforeOctagons = 32 // a small closure is done sooner than that
	probesPerVisit       = 16
	paintedRowsPerVisit  = 4 // what the tiles would have paid for the same rows
)

// tryOctagons starts an octagon in each tile of the last round that is still
// growing round a solid patch. An attempt that costs more than it saves delays the
// next by the difference, so failures take at most half the time.
func (e *engine) tryOctagons(round []*node) error {
	for _, n := range round {
		if e.visits < e.nextOctagon {
			break
		}
		if n.fresh == 0 || e.visits < int64(n.nextOctagon) || n.window == solidWindow {
			continue
		}
		x, y, found := solidPatch(tile.Rows(n.window))
		if !found {
			continue
		}
		corner := e.corner(n.key)
		d := newDroplet(e, grid.Point{X: corner.X + x, Y: corner.Y + y})
		if err := d.expand(); err != nil {
			return err
		}
		cost := d.probes/probesPerVisit + 1
		rows, tiles, err := e.paint(&d.bounds, e.visits+cost)
		if err != nil {
			return err
		}
		e.nextOctagon = e.visits + cost + tiles - rows/paintedRowsPerVisit
	}
	return nil
}

// solidPatch returns the centre of a filled 9×9 square, which holds the smallest
// regular octagon that can grow. It tries only every fifth row.
func solidPatch(rows *[tile.Side]uint64) (x, y int, found bool) {
	for y := 4; y+4 < tile.Side; y += 5 {
		columns := rows[y]
		for dy := 1; dy <= 4; dy++ {
			columns &= rows[y-dy] & rows[y+dy]
		}
		columns &= columns >> 1
		columns &= columns >> 2
		columns &= columns >> 4
		if columns &= columns >> 1; columns != 0 {
			return bits.TrailingZeros64(columns) + 4, y, true
		}
	}
	return 0, 0, false
}

// paint fills the octagon in every window that it meets. It returns how many rows
// of tiles that changed, and how many tiles it met. None of those will start
// another octagon before the given number of visits.
func (e *engine) paint(o *octagon, nextOctagon int64) (rows, tiles int64, err error) {
	// The windows that hold a coordinate own the cells within Reach of it.
	span := func(low, high int64, origin int) (first, last int32) {
		first, _ = tileIndex(low - int64(origin) - tile.Reach)
		last, _ = tileIndex(high - int64(origin) + tile.Reach)
		return first, last
	}
	top, bottom := o.rows()
	firstBand, lastBand := span(top, bottom, e.origin.Y)
	for band := firstBand; band <= lastBand; band++ {
		s := o.slice(int64(e.corner(tileKey{y: band}).Y))
		if s.left > s.right {
			continue
		}
		first, last := span(s.left, s.right, e.origin.X)
		for key := (tileKey{first, band}); key.x <= last; key.x++ {
			rows += e.paintTile(key, &s, nextOctagon)
			if tiles++; tiles%1024 == 0 {
				if err := e.checkpoint(); err != nil {
					return 0, 0, err
				}
			}
		}
	}
	return rows, tiles, nil
}

func (e *engine) paintTile(key tileKey, band *slice, nextOctagon int64) (rows int64) {
	s, left := e.table.claim(key), int64(e.corner(key).X)
	if s.node != nil && s.node.window == solidWindow {
		return 0
	}
	if band.solidLeft <= left && left+tile.Side-1 <= band.solidRight {
		if s.node == nil {
			s.node, s.held = &e.solid, 0
		} else {
			pool := e.poolOf(key)
			pool.windows = append(pool.windows, s.node.makeSolid())
		}
		return tile.Side
	}
	wasEmpty := s.node == nil && s.held == 0
	n := e.wake(s)
	n.nextOctagon = uint32(min(nextOctagon, math.MaxUint32))
	cells, changed := tile.Rows(n.window), uint64(0)
	for y := range cells {
		from, to := max(band.from[y]-left, 0), min(band.to[y]-left, tile.Side-1)
		if from > to {
			continue
		}
		if gain := allCells << (from & 63) & (allCells >> (^to & 63)) &^ cells[y]; gain != 0 {
			cells[y] |= gain
			changed |= 1 << y
		}
	}
	// An octagon is closed, so a window that holds nothing else has no work to do.
	if n.fresh |= changed; wasEmpty {
		n.fresh = 0
	} else if n.fresh != 0 {
		e.enqueue(n)
	}
	return int64(bits.OnesCount64(changed))
}
