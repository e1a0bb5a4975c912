package closure

import (
	"math"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// normals are the knight's moves in order of angle. They are also the outward
// normals of an octagon's sides, and side i runs along normal i+2.
var normals = [8]grid.Point{
	{X: 2, Y: 1}, {X: 1, Y: 2}, {X: -1, Y: 2}, {X: -2, Y: 1},
	{X: -2, Y: -1}, {X: -1, Y: -2}, {X: 1, Y: -2}, {X: 2, Y: -1},
}

func dot(a, b grid.Point) int64 { return int64(a.X)*int64(b.X) + int64(a.Y)*int64(b.Y) }

// octagon is the cells c with dot(normals[i], c) ≤ o[i] for every side i.
type octagon [8]int64

// twelfths is the length of a side, in twelfths of a move. Pushing the side out
// by one line takes five from it.
func (o *octagon) twelfths(side int) int64 {
	before, after := cornerWeights(side)
	return after*o[(side+7)&7] + before*o[(side+1)&7] - 5*o[side&7]
}

// cornerWeights returns how many lines of the sides before and after it one move
// along a side crosses: 4 at a corner on an axis, and 3 at one on a diagonal.
func cornerWeights(side int) (before, after int64) {
	return 4 - int64(side&1), 3 + int64(side&1)
}

// rows returns a range that holds all the octagon's rows.
func (o *octagon) rows() (top, bottom int64) { return -((o[5] + o[6]) >> 2), (o[1] + o[2]) >> 2 }

// slice is the part of an octagon in the rows of one window.
type slice struct {
	from, to              [tile.Side]int64 // each row's columns, both included
	left, right           int64            // the columns that some row has
	solidLeft, solidRight int64            // the columns that every row has
}

func (o *octagon) slice(top int64) slice {
	s := slice{left: math.MaxInt64, right: math.MinInt64, solidLeft: math.MinInt64, solidRight: math.MaxInt64}
	for i := range tile.Side {
		y := top + int64(i)
		from := -min((o[3]-y)>>1, (o[4]+y)>>1, o[2]-2*y, o[5]+2*y)
		to := min((o[0]-y)>>1, (o[7]+y)>>1, o[1]-2*y, o[6]+2*y)
		s.from[i], s.to[i] = from, to
		s.solidLeft, s.solidRight = max(s.solidLeft, from), min(s.solidRight, to)
		if from <= to {
			s.left, s.right = min(s.left, from), max(s.right, to)
		}
	}
	return s
}
