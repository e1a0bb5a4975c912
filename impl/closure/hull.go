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
	a, b, c, d := emptyRange, emptyRange, emptyRange, emptyRange
	for _, s := range seeds {
		x, y := int64(s.X), int64(s.Y)
		a, b, c, d = a.with(q*x+p*y), b.with(q*x-p*y), c.with(q*y+p*x), d.with(q*y-p*x)
	}
	// Each pair adds up to 2qx or 2qy. Rounding towards zero cuts off no whole cell.
	left, right := (a.low+b.low)/(2*q)-q, (a.high+b.high)/(2*q)+q
	top, bottom := (c.low+d.low)/(2*q)-q, (c.high+d.high)/(2*q)+q
	return box{left, top, right - left + 1, bottom - top + 1}
}

type extremes struct{ low, high int64 }

var emptyRange = extremes{math.MaxInt64, math.MinInt64}

func (e extremes) with(v int64) extremes { return extremes{min(e.low, v), max(e.high, v)} }
