package droplet

import (
	"math/bits"

	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/grid"
)

// Octagon is the cells c with hull.Dot(hull.Normals[i], c) ≤ o[i] for every side i.
type Octagon [8]int64

func (o *Octagon) middle() grid.Point {
	return grid.Point{X: int((o[0] + o[7] - o[3] - o[4]) >> 3), Y: int((o[1] + o[2] - o[5] - o[6]) >> 3)}
}

// Shape is a droplet's cells: those that are on a filled line of every side. No other cell has
// four attackers among them.
type Shape struct {
	Solid Octagon
	// Line Solid[i]+1+j is filled too for each bit j of loose[i].
	loose [8]uint64
}

// looseLines is how far the loose lines reach beyond the solid ones.
const looseLines = 3

// Rows returns a range that holds all the shape's rows.
func (s *Shape) Rows() (top, bottom int64) {
	return -((s.Solid[5] + s.Solid[6] + 2*looseLines) >> 2), (s.Solid[1] + s.Solid[2] + 2*looseLines) >> 2
}

// Columns returns a range that holds the shape's cells in the rows from top to bottom.
func (s *Shape) Columns(top, bottom int64) (left, right int64) {
	o := &s.Solid
	left = -min((o[3]-top)>>1, (o[4]+bottom)>>1, o[2]-2*top, o[5]+2*bottom)
	right = min((o[0]-top)>>1, (o[7]+bottom)>>1, o[1]-2*top, o[6]+2*bottom)
	return left - looseLines, right + looseLines
}

// Crossing returns a bit for each side that cuts into a square.
func (s *Shape) Crossing(left, top, side int64) (sides uint8) {
	right, bottom, o := left+side-1, top+side-1, &s.Solid
	for i, product := range [...]int64{
		2*right + bottom, right + 2*bottom, 2*bottom - left, bottom - 2*left,
		-2*left - top, -left - 2*top, right - 2*top, 2*right - top,
	} {
		sides |= uint8(uint64(o[i]-product) >> 63 << i)
	}
	return sides
}

// Draw sets rows to the shape's cells in the 64 columns from left. Only the given sides count.
func (s *Shape) Draw(rows []uint64, left, top int64, sides uint8) {
	for y := range rows {
		rows[y] = ^uint64(0)
	}
	for ; sides != 0; sides &= sides - 1 {
		i := bits.TrailingZeros8(sides) & 7
		nx, ny := int64(hull.Normals[i].X), int64(hull.Normals[i].Y)
		// The rows are taken from the one that the side cuts most.
		y, step, halve := 0, 1, ^nx&1
		if ny > 0 {
			y, step = len(rows)-1, -1
		}
		room, masks := s.Solid[i]-nx*left-ny*(top+int64(y)), cutOff(s.loose[i], halve)
		// A steep side moves by a cell in every other row, and a shallow one by two in each.
		for turn := range 1 + halve {
			mask, last, first, stride := masks[(room+turn)&halve], (room+turn)>>halve, y+step*int(turn), step<<halve
			if nx > 0 {
				cutRight(rows, first, stride, mask, last, 2-halve)
			} else {
				cutLeft(rows, first, stride, bits.Reverse64(mask), last+63, 2-halve)
			}
		}
	}
}

// cutRight clears the cells of a mask in every stride-th row from y. The mask starts just above
// bit last, and moves up by so many from row to row.
func cutRight(rows []uint64, y, stride int, mask uint64, last, by int64) {
	for ; uint(y) < uint(len(rows)) && last < 0; y, last = y+stride, last+by {
		rows[y] &^= uint64(int64(mask) >> (min(^last, 63) & 63))
	}
	for cut := mask << uint64(last+1); uint(y) < uint(len(rows)) && cut != 0; y, cut = y+stride, cut<<(by&3) {
		rows[y] &^= cut
	}
}

// cutLeft is cutRight in a mirror.
func cutLeft(rows []uint64, y, stride int, mask uint64, last, by int64) {
	for ; uint(y) < uint(len(rows)) && last < 0; y, last = y+stride, last+by {
		rows[y] &= ^mask << (min(^last, 63) & 63)
	}
	for cut := mask >> uint64(last+1); uint(y) < uint(len(rows)) && cut != 0; y, cut = y+stride, cut>>(by&3) {
		rows[y] &^= cut
	}
}

// cutOff returns the cells after a row's last solid one that are not on loose lines. That cell is on
// the last solid line for the first mask, and one line before it for the second. If halve is 1, a
// step along the row crosses two lines.
func cutOff(loose uint64, halve int64) [2]uint64 {
	if halve == 0 {
		return [2]uint64{^loose}
	}
	return [2]uint64{^(loose >> 1 & 1), ^(loose&1 | loose>>1&2)}
}
