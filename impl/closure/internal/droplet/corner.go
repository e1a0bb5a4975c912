package droplet

import (
	"math/bits"
	"slices"

	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

const (
	// A patch reaches so far from its corner.
	patchReach = 8
	patchSide  = 2 * patchReach
	patchCells = 1<<patchSide - 1
)

// patch is a copy of the cells around a corner, between two empty rows at each end.
type patch struct {
	rows      [patchSide + 2*tile.Reach]uint64
	left, top int64
}

// closeCorners applies the rule cell by cell around some corners, until that fills a line. Just
// outside a corner, two seeds and two cells of the droplet can make a spark. It returns the
// sides that may then move. If it heeds the plane, cells that were filled already count as sparks too.
func (d *droplet) closeCorners(corners uint8, heedsPlane bool) (todo uint8) {
	for ; corners != 0; corners &= corners - 1 {
		i := bits.TrailingZeros8(corners)
		s, next := &d.sides[i&7], &d.sides[(i+1)&7]
		// Both numbers only rise, so their sum tells whether the corner has changed.
		state := 8*(s.solid+next.solid) + int64(s.loose()+next.loose())
		if s.solid+looseLines >= s.limit && next.solid+looseLines >= next.limit || state == s.closedAt {
			continue
		}
		s.closedAt = state
		if d.closeCorner(i, heedsPlane) {
			d.lively, d.cornerSparks, todo = d.lively|1<<i, d.cornerSparks+1, todo|neighbours(i)|neighbours(i+1)
		}
	}
	return todo
}

// closeCorner works on the corner between side i and the next.
func (d *droplet) closeCorner(i int, heedsPlane bool) (moved bool) {
	d.probes += probesPerPatch
	s, line := &directions[i], d.sides[i].solid
	place := s.after.moves(line, &d.sides[(i+1)&7])
	p := patch{left: line*s.outX + place*s.alongX - patchReach, top: line*s.outY + place*s.alongY - patchReach}
	d.copyPlane(&p)
	take := func(y int, cells uint64) {
		for ; cells != 0; cells &= cells - 1 {
			cell := grid.Point{X: int(p.left) + bits.TrailingZeros64(cells), Y: int(p.top) + y}
			first, second := d.takeSpark(i, cell), d.takeSpark((i+1)&7, cell)
			moved = moved || first || second
			d.addToIndex([]grid.Point{cell}, grid.Point{}, 0)
		}
	}
	// A droplet alone fills no further cell.
	grown := false
	for y, own := range d.draw(&p) {
		others := p.rows[y+tile.Reach] &^ own
		p.rows[y+tile.Reach] |= own & patchCells
		if heedsPlane {
			take(y, others)
		}
		grown = grown || others != 0
	}
	for grown && !moved {
		grown = false
		for y := 0; y < patchSide && !moved; y++ {
			near := (*[5]uint64)(p.rows[y:])
			far1, far2, near1, near2 := near[0]^near[4], near[0]&near[4], near[1]^near[3], near[1]&near[3]
			gain := tile.FourOfEight(far1<<1, far2<<1, far1>>1, far2>>1, near1<<2, near2<<2, near1>>2, near2>>2) &^ near[2] & patchCells
			near[2] |= gain
			take(y, gain)
			grown = grown || gain != 0
		}
	}
	return moved
}

func (d *droplet) copyPlane(p *patch) {
	var last view
	for _, spot := range [...][2]int64{{0, 0}, {patchSide - 1, 0}, {0, patchSide - 1}, {patchSide - 1, patchSide - 1}} {
		x, y := p.left+spot[0], p.top+spot[1]
		if last.rows != nil && uint64(x-last.x) < tile.Stride && uint64(y-last.y) < tile.Stride {
			continue
		}
		last = d.viewOf(x, y)
		dx, dy := p.left-last.x+tile.Reach, p.top-last.y+tile.Reach
		for row := max(-dy, 0); row < min(tile.Side-dy, patchSide); row++ {
			p.rows[row+tile.Reach] |= last.rows[row+dy] >> (max(dx, 0) & 63) << (max(-dx, 0) & 63) & patchCells
		}
	}
}

// draw returns the droplet's own cells in a patch's rows.
func (d *droplet) draw(p *patch) (own [patchSide]uint64) {
	s := d.shape(grid.Point{})
	s.Draw(own[:], p.left, p.top, s.Crossing(p.left, p.top, patchSide))
	return own
}

// takeSpark fills the line of a filled cell, if side i may have it next.
func (d *droplet) takeSpark(i int, cell grid.Point) bool {
	s, line := &d.sides[i], hull.Dot(hull.Normals[i], cell)
	onFilled := func(j int) bool { return d.sides[j&7].has(hull.Dot(hull.Normals[j&7], cell)) }
	return line > s.solid && line <= min(s.solid+3, d.lastLine(i)) && onFilled(i+7) && onFilled(i+1) && s.add(1<<(line-s.solid-1))
}

// isSolidAround reports whether the 9×9 square round the centre is filled.
func (d *droplet) isSolidAround() bool {
	const side, cells = 9, 1<<9 - 1
	p := patch{left: -side / 2, top: -side / 2}
	d.copyPlane(&p)
	return !slices.ContainsFunc(p.rows[tile.Reach:][:side], func(row uint64) bool { return row&cells != cells })
}
