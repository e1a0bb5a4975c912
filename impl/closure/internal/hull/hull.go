// Package hull bounds a closure before it is computed. The hull of the seeds is the
// smallest polygon around them whose sides are parallel to the leaper's moves. Package
// closure proves that no cell outside it ever fills.
package hull

import (
	"math"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/finite"
)

// Box is a rectangle of the plane.
type Box struct{ Left, Top, Width, Height int64 }

// IsOn reports whether all the box's cells are on a board.
func (b Box) IsOn(board finite.Board) bool {
	return board.Width == 0 || b.Left >= 0 && b.Top >= 0 && b.Left+b.Width <= int64(board.Width) && b.Top+b.Height <= int64(board.Height)
}

// Transposed returns the box with x and y exchanged.
func (b Box) Transposed() Box { return Box{b.Top, b.Left, b.Height, b.Width} }

// Fits reports whether the box has at most this many cells, without overflowing.
func (b Box) Fits(cells int64) bool { return b.Width <= cells/b.Height }

// Outline is the extremes of some seeds.
type Outline struct {
	X, Y Range
	// sides is the last result of [Outline.sums], for the leaper with these legs.
	sides [4]Range
	legs  [2]int64
	seeds []grid.Point
}

// Survey measures at least one seed.
func Survey(seeds []grid.Point) Outline {
	if o, ok := surveyByVector(seeds); ok {
		return o
	}
	left, right, top, bottom := seeds[0].X, seeds[0].X, seeds[0].Y, seeds[0].Y
	// Pairs halve the loop's own cost. Going backwards, an odd seed out is the first, which is counted already.
	for i := len(seeds) - 1; i > 0; i -= 2 {
		a, b := seeds[i], seeds[i-1]
		left, right, top, bottom = min(left, a.X, b.X), max(right, a.X, b.X), min(top, a.Y, b.Y), max(bottom, a.Y, b.Y)
	}
	return Outline{X: Range{int64(left), int64(right)}, Y: Range{int64(top), int64(bottom)}, seeds: seeds}
}

// Bounds returns the smallest box that holds the seeds.
func (o *Outline) Bounds() Box { return Box{o.X.Low, o.Y.Low, o.X.Length(), o.Y.Length()} }

// sums returns the extremes of qx+py, qy+px, qx−py and qy−px, which are the hull's sides.
func (o *Outline) sums(p, q int64) [4]Range {
	if legs := [2]int64{p, q}; o.legs != legs {
		a, c := slanted(o.seeds, q, p)
		b, d := slanted(o.seeds, p, q)
		o.sides, o.legs = [4]Range{a, b, c, {-d.High, -d.Low}}, legs
	}
	return o.sides
}

// Box returns a box that holds the closure and every cell that it attacks, for a leaper
// with these legs.
func (o *Outline) Box(short, long int) Box {
	q, s := int64(long), o.sums(int64(short), int64(long))
	// Each pair adds up to 2qx or 2qy. Rounding towards zero cuts off no whole cell.
	left, right := (s[0].Low+s[2].Low)/(2*q)-q, (s[0].High+s[2].High)/(2*q)+q
	top, bottom := (s[1].Low+s[3].Low)/(2*q)-q, (s[1].High+s[3].High)/(2*q)+q
	return Box{left, top, right - left + 1, bottom - top + 1}
}

// Octagon returns the knight's hull: the greatest product of a seed with each of [Normals].
func (o *Outline) Octagon() [8]int64 {
	s := o.sums(1, 2)
	return [8]int64{s[0].High, s[1].High, s[3].High, -s[2].Low, -s[0].Low, -s[1].Low, -s[3].Low, s[2].High}
}

// slanted returns the extremes of ux+vy and ux-vy. It is called twice, since the
// extremes of all four sums at once would not fit in registers.
func slanted(seeds []grid.Point, u, v int64) (sum, difference Range) {
	sum, difference = emptyRange, emptyRange
	for _, s := range seeds {
		ux, vy := u*int64(s.X), v*int64(s.Y)
		sum, difference = sum.with(ux+vy), difference.with(ux-vy)
	}
	return sum, difference
}

// Range is the numbers from Low to High, both included.
type Range struct{ Low, High int64 }

var emptyRange = Range{math.MaxInt64, math.MinInt64}

// Length returns how many numbers the range holds.
func (e Range) Length() int64 { return e.High - e.Low + 1 }

func (e Range) with(v int64) Range { return Range{min(e.Low, v), max(e.High, v)} }

// Normals are the knight's moves in order of angle. Normal i points straight out of side
// i of the knight's hull, an octagon, and that side runs along normal i+2.
var Normals = [8]grid.Point{
	{X: 2, Y: 1}, {X: 1, Y: 2}, {X: -1, Y: 2}, {X: -2, Y: 1},
	{X: -2, Y: -1}, {X: -1, Y: -2}, {X: 1, Y: -2}, {X: 2, Y: -1},
}

// Dot returns the dot product of a and b.
func Dot(a, b grid.Point) int64 { return int64(a.X)*int64(b.X) + int64(a.Y)*int64(b.Y) }
