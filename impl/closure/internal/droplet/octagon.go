package droplet

import (
	"math"

	"example.com/gridlab/impl/internal/tile"
)

// Octagon is the cells c with hull.Dot(hull.Normals[i], c) ≤ o[i] for every side i.
type Octagon [8]int64

// twelfths is the length of a side, in twelfths of a move. Pushing the side out
// by one line takes five from it.
func (o *Octagon) twelfths(side int) int64 {
	before, after := cornerWeights(side)
	return after*o[(side+7)&7] + before*o[(side+1)&7] - 5*o[side&7]
}

// cornerWeights returns how many lines of the sides before and after it one move
// along a side crosses: 4 at a corner on an axis, and 3 at one on a diagonal.
func cornerWeights(side int) (before, after int64) {
	return 4 - int64(side&1), 3 + int64(side&1)
}

// Rows returns a range that holds all the octagon's rows.
func (o *Octagon) Rows() (top, bottom int64) { return -((o[5] + o[6]) >> 2), (o[1] + o[2]) >> 2 }

// Slice is the part of an octagon in the rows of one window.
type Slice struct {
	From, To              [tile.Side]int64 // each row's columns, both included
	Left, Right           int64            // the columns that some row has
	SolidLeft, SolidRight int64            // the columns that every row has
}

// Slice returns the part of the octagon in the 64 rows from top on.
func (o *Octagon) Slice(top int64) Slice {
	s := Slice{Left: math.MaxInt64, Right: math.MinInt64, SolidLeft: math.MinInt64, SolidRight: math.MaxInt64}
	for i := range tile.Side {
		y := top + int64(i)
		from := -min((o[3]-y)>>1, (o[4]+y)>>1, o[2]-2*y, o[5]+2*y)
		to := min((o[0]-y)>>1, (o[7]+y)>>1, o[1]-2*y, o[6]+2*y)
		s.From[i], s.To[i] = from, to
		s.SolidLeft, s.SolidRight = max(s.SolidLeft, from), min(s.SolidRight, to)
		if from <= to {
			s.Left, s.Right = min(s.Left, from), max(s.Right, to)
		}
	}
	return s
}
