// Package hull bounds a closure before it is computed. The hull of the seeds is the
// smallest polygon around them whose sides are parallel to the leaper's moves. Package
// closure proves that no cell outside it ever fills.
package hull

import (
	"math"

	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/grid"
)

// Box is a rectangle of the plane.
type Box struct{ Left, Top, Width, Height int64 }

// Fits reports whether the box has at most this many cells, without overflowing.
func (b Box) Fits(cells int64) bool { return b.Width <= cells/b.Height }

// BoxOf returns a box that holds the closure and every cell that it attacks.
func BoxOf(seeds []grid.Point, rule job.Rule) Box {
	short, long := rule.Legs()
	p, q := int64(short), int64(long)
	// The hull's sides are the extremes of qx±py and qy±px.
	a, b := slanted(seeds, q, p)
	c, d := slanted(seeds, p, q)
	d = Range{-d.High, -d.Low}
	// Each pair adds up to 2qx or 2qy. Rounding towards zero cuts off no whole cell.
	left, right := (a.Low+b.Low)/(2*q)-q, (a.High+b.High)/(2*q)+q
	top, bottom := (c.Low+d.Low)/(2*q)-q, (c.High+d.High)/(2*q)+q
	return Box{left, top, right - left + 1, bottom - top + 1}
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

// Rows returns the least and the greatest Y of the seeds.
func Rows(seeds []grid.Point) Range {
	rows := emptyRange
	for _, s := range seeds {
		rows = rows.with(int64(s.Y))
	}
	return rows
}

// Range is the numbers from Low to High, both included.
type Range struct{ Low, High int64 }

var emptyRange = Range{math.MaxInt64, math.MinInt64}

func (e Range) with(v int64) Range { return Range{min(e.Low, v), max(e.High, v)} }

// Normals are the knight's moves in order of angle. Normal i points straight out of side
// i of the knight's hull, an octagon, and that side runs along normal i+2.
var Normals = [8]grid.Point{
	{X: 2, Y: 1}, {X: 1, Y: 2}, {X: -1, Y: 2}, {X: -2, Y: 1},
	{X: -2, Y: -1}, {X: -1, Y: -2}, {X: 1, Y: -2}, {X: 2, Y: -1},
}

// Dot returns the dot product of a and b.
func Dot(a, b grid.Point) int64 { return int64(a.X)*int64(b.X) + int64(a.Y)*int64(b.Y) }
