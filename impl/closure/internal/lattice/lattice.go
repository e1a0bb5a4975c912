// Package lattice splits a leaper's board into the boards of a shorter leaper.
//
// If both legs are multiples of g, a move keeps x and y the same modulo g. So the board falls
// into g² lattices that never attack each other, and on each the leaper is g times as short.
// If both legs are then odd, a move keeps a cell's colour too. The cells of one colour form a
// lattice that is turned by 45°, on which the (p,q)-leaper is a ((q−p)/2, (q+p)/2)-leaper.
package lattice

import (
	"math/bits"

	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
)

// Splitting is the lattices of one leaper.
type Splitting struct {
	// Short and Long are the leaper's legs on each lattice.
	Short, Long int
	scale       int
	// Turned is true if the lattices lie at 45°.
	Turned bool
}

// Of returns the splitting for legs with 0 ≤ short ≤ long and 0 < long.
func Of(short, long int) Splitting {
	g := long
	for rest := short; rest != 0; {
		g, rest = rest, g%rest
	}
	short, long = short/g, long/g
	if short&long&1 == 0 {
		return Splitting{short, long, g, false}
	}
	return Splitting{(long - short) / 2, (long + short) / 2, g, true}
}

// Stretch returns how many times as wide a shape is on the whole board as on a lattice, at most.
func (s Splitting) Stretch() int {
	if s.Turned {
		return 2 * s.scale
	}
	return s.scale
}

// Part is the seeds of one lattice, in its own coordinates.
type Part struct {
	Seeds []grid.Point
	// origin is the cell that is the lattice's (0,0).
	origin grid.Point
}

// MaxSpan bounds how far seeds that are split may lie from their corner.
const MaxSpan = 1 << 30

// Split returns the lattices that hold a seed, or nil if they number more than most. No
// seed may be left of corner or above it, nor [MaxSpan] or more away.
func (s Splitting) Split(seeds []grid.Point, corner grid.Point, most int) (parts []Part) {
	// The first few seeds mostly show that there is more than one, before room is made for all.
	if few := 8; most == 1 && len(seeds) > few && s.Split(seeds[:few], corner, most) == nil {
		return nil
	}
	// A product with inverse divides any 30 bits by the scale.
	inverse, indexes, index := 1<<40/uint64(s.scale)+1, map[grid.Point]int{}, -1
	for i, seed := range seeds {
		x, _ := bits.Mul64(uint64(seed.X-corner.X)<<24, inverse)
		y, _ := bits.Mul64(uint64(seed.Y-corner.Y)<<24, inverse)
		p := grid.Point{X: int(x), Y: int(y)}
		origin := grid.Point{X: seed.X - s.scale*p.X, Y: seed.Y - s.scale*p.Y}
		if s.Turned {
			colour := (p.X + p.Y) & 1
			origin.X, p = origin.X+colour*s.scale, grid.Point{X: (p.X - colour + p.Y) >> 1, Y: (p.Y - p.X + colour) >> 1}
		}
		if index < 0 || parts[index].origin != origin {
			var known bool
			index, known = indexes[origin]
			if !known && len(parts) == most {
				return nil
			}
			if !known {
				index, indexes[origin] = len(parts), len(parts)
				parts = append(parts, Part{make([]grid.Point, 0, (len(seeds)-i)>>(2*len(parts))), origin})
			}
		}
		parts[index].Seeds = append(parts[index].Seeds, p)
	}
	return parts
}

// step returns the move on the whole board that goes along a row of a lattice.
func (s Splitting) step() grid.Point {
	if s.Turned {
		return grid.Point{X: s.scale, Y: s.scale}
	}
	return grid.Point{X: s.scale}
}

// Restore calls add for each run of a part's cells, with the first cell's place on the whole board.
func (s Splitting) Restore(part Part, cells store.Cells, add func(first, step grid.Point, count int)) {
	for w := range cells.Words {
		for rest := w.Cells; rest != 0; rest &= rest + rest&-rest {
			skip := bits.TrailingZeros64(rest)
			p := grid.Point{X: w.X + skip, Y: w.Y}
			if s.Turned {
				p = grid.Point{X: p.X - p.Y, Y: p.X + p.Y}
			}
			add(part.origin.Add(grid.Point{X: s.scale * p.X, Y: s.scale * p.Y}), s.step(), bits.TrailingZeros64(^(rest >> (skip & 63))))
		}
	}
}
