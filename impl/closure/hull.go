package closure

import (
	"math"

	"example.com/gridlab/impl/grid"
)

// box is a rectangle of the plane.
type box struct{ left, top, width, height int64 }

// fits reports whether the box has at most this many cells, without overflowing.
func (b box) fits(cells int64) bool { return b.width <= cells/b.height }

// hullBox returns a box that holds the closure and every cell that it attacks.
func hullBox(seeds []grid.Point, rule Rule) box {
	short, long := rule.legs()
	p, q := int64(short), int64(long)
	// The hull's sides are the extremes of qx±py and qy±px.
	a, b := slanted(seeds, q, p)
	c, d := slanted(seeds, p, q)
	d = extremes{-d.high, -d.low}
	// Each pair adds up to 2qx or 2qy. Rounding towards zero cuts off no whole cell.
	left, right := (a.low+b.low)/(2*q)-q, (a.high+b.high)/(2*q)+q
	top, bottom := (c.low+d.low)/(2*q)-q, (c.high+d.high)/(2*q)+q
	return box{left, top, right - left + 1, bottom - top + 1}
}

// slanted returns the extremes of ux+vy and ux-vy. All four sides at once would not
// fit in registers.
func slanted(seeds []grid.Point, u, v int64) (sum, difference extremes) {
	sum, difference = emptyRange, emptyRange
	for _, s := range seeds {
		ux, vy := u*int64(s.X), v*int64(s.Y)
		sum, difference = sum.with(ux+vy), difference.with(ux-vy)
	}
	return sum, difference
}

func rowsOf(seeds []grid.Point) extremes {
	rows := emptyRange
	for _, s := range seeds {
		rows = rows.with(int64(s.Y))
	}
	return rows
}

type extremes struct{ low, high int64 }

var emptyRange = extremes{math.MaxInt64, math.MinInt64}

func (e extremes) with(v int64) extremes { return extremes{min(e.low, v), max(e.high, v)} }
