package droplet

import (
	"math/bits"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// view is a window of the plane.
type view struct {
	rows *[tile.Side]uint64
	// (x,y) is the first cell whose attackers are all in the window.
	x, y int64
}

func (d *droplet) viewOf(x, y int64) view {
	rows, first := d.Plane.WindowAt(d.centre.Add(grid.Point{X: int(x), Y: int(y)}))
	return view{rows, int64(first.X-d.centre.X) + tile.Reach, int64(first.Y-d.centre.Y) + tile.Reach}
}

// scanOn scans for as long as that moves the side.
func (d *droplet) scanOn(i int, reach int64) (moved bool) {
	s, last := &d.sides[i&7], d.lastLine(i)
	for before := s.solid - 1; before < s.solid && s.solid < last; {
		before = s.solid
		// A row meets every line of a shallow side, and every other line of a steep one.
		var sparks uint64
		if ahead := last - s.solid; directions[i&7].outX != 0 {
			sparks = d.scan(i, s.solid+1, min(ahead, 64), reach)
		} else {
			sparks = spread(d.scan(i, s.solid+1, min((ahead+1)/2, 32), reach)) | spread(d.scan(i, s.solid+2, min(ahead/2, 32), reach))<<1
		}
		moved = s.add(sparks&(1<<uint64(last-s.solid)-1)) || moved
	}
	return moved
}

// spread moves bit i of the lower half to bit 2i.
func spread(b uint64) uint64 {
	b = (b&0xffff0000<<16 | b&0xffff)
	b = (b<<8 | b) & 0x00ff00ff00ff00ff
	b = (b<<4 | b) & 0x0f0f0f0f0f0f0f0f
	b = (b<<2 | b) & 0x3333333333333333
	return (b<<1 | b) & 0x5555555555555555
}

// scan looks at the rows of a line's cells near the anchor. Bit j of the result is set if one has
// a spark j cells further out, for j below count.
func (d *droplet) scan(i int, line, count, reach int64) (sparks uint64) {
	s, way, before, after := &d.sides[i&7], &directions[i&7], &d.sides[(i+7)&7], &d.sides[(i+1)&7]
	low, high := -way.before.moves(line, before), way.after.moves(line, after)
	middle := min(max(s.anchor, low), high)
	low, high = max(low, middle-reach), min(high, middle+reach)
	wanted := ^uint64(0) << (64 - count)
	if way.pattern.east {
		wanted = 1<<count - 1
	}
	for place := low; place <= high && wanted != 0; place++ {
		d.probes++
		x, y := line*way.outX+place*way.alongX-s.view.x, line*way.outY+place*way.alongY-s.view.y
		if uint64(x) >= tile.Stride || uint64(y) >= tile.Stride || s.view.rows == nil {
			x, y = x+s.view.x, y+s.view.y
			s.view = d.viewOf(x, y)
			x, y = x-s.view.x, y-s.view.y
		}
		cells := way.pattern.sparks((*[5]uint64)(s.view.rows[y:]))
		if way.pattern.east {
			cells >>= (x + 2*tile.Reach) & 63
		} else {
			cells <<= (63 - 2*tile.Reach - x) & 63
		}
		cells &= wanted
		if cells == 0 {
			continue
		}
		steps := min(way.before.steps(line, -place, before), way.after.steps(line, place, after), 63) & 63
		if way.pattern.east {
			cells &= ^uint64(0) >> (63 - steps)
		} else {
			cells &= ^uint64(0) << (63 - steps)
		}
		if cells&way.pattern.first != 0 {
			s.anchor = place
		}
		sparks, wanted = sparks|cells, wanted&^cells
	}
	if way.pattern.east {
		return sparks
	}
	return bits.Reverse64(sparks)
}

// pattern finds the sparks of one side in a row.
type pattern struct {
	// east is true if the next lines lie at higher bits. first is the bit of the nearest.
	east  bool
	first uint64
	// far is the row that is two further out. Row other has the attacker that has no mirror image.
	far, other            uint8
	nearShift, otherShift uint64
}

func patternOf(normal grid.Point) pattern {
	p := pattern{east: normal.X > 0, first: 1, far: 4, nearShift: 1}
	if normal.Y < 0 {
		p.far = 0
	}
	if !p.east {
		p.first, p.nearShift = 1<<63, 1<<4
	}
	switch normal.X {
	case 2:
		p.other, p.otherShift = 4-p.far, 1<<1
	case -2:
		p.other, p.otherShift = 4-p.far, 1<<3
	default:
		p.other, p.otherShift = p.far/2+1, 1<<4/p.nearShift
	}
	return p
}

// sparks returns the cells of the middle row that are filled, or attacked by a move that does not
// lead inwards. They come two bits higher, so that every shift is a multiplication.
func (p *pattern) sparks(rows *[5]uint64) uint64 {
	far := rows[p.far]
	return rows[2]<<2 | far<<1 | far<<3 | (rows[1]|rows[3])*p.nearShift | rows[p.other]*p.otherShift
}
