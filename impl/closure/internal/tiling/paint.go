package tiling

import (
	"math"
	"math/bits"

	"example.com/gridlab/impl/closure/internal/droplet"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// Work is counted in visits to a tile. These rough figures convert other work to visits.
const (
	probesPerVisit      = 16
	paintedRowsPerVisit = 4 // what the tiles would have paid for the same rows
)

// costBeforeOctagons is in the units of [tile.Kernel.Cost]. An octagon that stops at once costs about
// as much, so a closure that ends just then takes a little over twice as long as on tiles alone.
const costBeforeOctagons = 1120

// tryOctagons starts an octagon in each tile of the last round that is still
// growing around a solid patch. An attempt that costs more than it saves delays the
// next by the difference, so failures take at most half the time.
func (e *engine) tryOctagons(round []*node) error {
	for _, n := range round {
		if e.visits < e.nextOctagon {
			break
		}
		if n.fresh == 0 || e.visits < int64(n.nextOctagon) || n.window == solidWindow {
			continue
		}
		if e.isThin() {
			e.Octagons, e.Patience = false, e.Patience/4
			break
		}
		x, y, found := solidPatch(tile.Rows(n.window))
		if !found {
			continue
		}
		corner := e.corner(n.key)
		setting := droplet.Setting{Plane: e, Seeds: e.job.Seeds, Hull: e.job.Outline.Octagon(), IndexBytes: e.job.MaxAllocation() / 4}
		octagon, probes, err := setting.Grow(corner.Add(grid.Point{X: x, Y: y}))
		if err != nil {
			return err
		}
		cost := probes/probesPerVisit + 1
		rows, tiles, err := e.paint(&octagon, e.visits+cost)
		if err != nil {
			return err
		}
		e.nextOctagon = e.visits + cost + tiles - rows/paintedRowsPerVisit
	}
	return nil
}

// isThin reports whether the hull is too narrow in some direction for an octagon's lines to get long.
func (e *engine) isThin() bool {
	const leastLines = 300
	// The bounds may settle that without another pass over the seeds.
	if b := e.job.Outline.Bounds(); b.Width+b.Height+min(b.Width, b.Height) < leastLines {
		return true
	}
	o := e.job.Outline.Octagon()
	return min(o[0]+o[4], o[1]+o[5], o[2]+o[6], o[3]+o[7]) < leastLines
}

// WindowAt implements [droplet.Plane].
func (e *engine) WindowAt(cell grid.Point) (rows *[tile.Side]uint64, corner grid.Point) {
	key, _, _ := e.locate(cell)
	rows, corner = tile.Rows(tile.Empty), e.corner(key)
	if s := e.table.find(key); s.used {
		rows = tile.Rows(e.wake(s).window)
	}
	return rows, corner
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
		columns &= columns >> 1
		if columns != 0 {
			return bits.TrailingZeros64(columns) + 4, y, true
		}
	}
	return 0, 0, false
}

// paint fills the octagon in every window that it meets. It returns how many rows
// of tiles that changed, and how many tiles it met. None of those will start
// another octagon before the given number of visits.
func (e *engine) paint(o *droplet.Shape, nextOctagon int64) (rows, tiles int64, err error) {
	// The windows that hold a coordinate own the cells within Reach of it.
	span := func(low, high int64, origin int) (first, last int32) {
		first, _ = tileIndex(low - int64(origin) - tile.Reach)
		last, _ = tileIndex(high - int64(origin) + tile.Reach)
		return first, last
	}
	top, bottom := o.Rows()
	firstBand, lastBand := span(top, bottom, e.origin.Y)
	for band := firstBand; band <= lastBand; band++ {
		y := int64(e.corner(tileKey{y: band}).Y)
		left, right := o.Columns(y, y+tile.Side-1)
		first, last := span(left, right, e.origin.X)
		for key := (tileKey{first, band}); key.x <= last; key.x++ {
			rows += e.paintTile(key, o, nextOctagon)
			tiles++
			if tiles%1024 == 0 {
				if err := e.Checkpoint(); err != nil {
					return 0, 0, err
				}
			}
		}
	}
	return rows, tiles, nil
}

func (e *engine) paintTile(key tileKey, o *droplet.Shape, nextOctagon int64) (rows int64) {
	corner := e.corner(key)
	sides := o.Crossing(int64(corner.X), int64(corner.Y), tile.Side)
	if sides == 0 {
		return e.paintSolid(e.table.claim(key))
	}
	var painted [tile.Side]uint64
	o.Draw(painted[:], int64(corner.X), int64(corner.Y), sides)
	if painted == [tile.Side]uint64{} {
		return 0
	}
	s := e.table.claim(key)
	if s.node != nil && s.node.window == solidWindow {
		return 0
	}
	wasEmpty := s.node == nil && s.held == 0
	n := e.wake(s)
	n.nextOctagon = uint32(min(nextOctagon, math.MaxUint32))
	cells, changed := tile.Rows(n.window), uint64(0)
	// A droplet alone fills no further cell, so a window with nothing else has no work.
	if wasEmpty {
		*cells = painted
		return tile.Side / 2
	}
	for y, row := range &painted {
		if row&^cells[y] != 0 {
			cells[y] |= row
			changed |= 1 << y
		}
	}
	n.fresh |= changed
	if n.fresh != 0 {
		e.enqueue(n)
	}
	return int64(bits.OnesCount64(changed))
}

func (e *engine) paintSolid(s *slot) (rows int64) {
	switch {
	case s.node == nil:
		s.node, s.held = &e.solid, 0
	case s.node.window == solidWindow:
		return 0
	default:
		pool := e.poolOf(s.key)
		pool.windows = append(pool.windows, s.node.makeSolid())
	}
	return tile.Side
}
