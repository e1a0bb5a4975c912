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

// Part is the seeds of one lattice, in its own coordinates.
type Part struct {
	Seeds []grid.Point
	// origin is the cell that is the lattice's (0,0).
	origin grid.Point
}

// Split returns the lattices that hold a seed, or nil if they number more than most. No
// seed may be left of corner or above it.
func (s Splitting) Split(seeds []grid.Point, corner grid.Point, most int) (parts []Part) {
	scale, indexes, index := uint32(s.scale), map[grid.Point]int{}, -1
	for i, seed := range seeds {
		x, y := uint32(seed.X-corner.X), uint32(seed.Y-corner.Y)
		origin, p := corner.Add(grid.Point{X: int(x % scale), Y: int(y % scale)}), grid.Point{X: int(x / scale), Y: int(y / scale)}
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

// Restore calls add with the cells of the whole board for those of a part's lattice.
func (s Splitting) Restore(part Part, cells store.Cells, add func(store.Word)) {
	// A full word spreads over several words with this pattern.
	var spread uint64
	for x := 0; x < 64; x += s.scale {
		spread |= 1 << x
	}
	perWord := bits.OnesCount64(spread)
	for w := range cells.Words {
		for w.Cells != 0 {
			skip := bits.TrailingZeros64(w.Cells)
			p, count := grid.Point{X: w.X + skip, Y: w.Y}, 1
			if s.Turned {
				p = grid.Point{X: p.X - p.Y, Y: p.X + p.Y}
			} else {
				count = min(bits.TrailingZeros64(^(w.Cells >> skip)), perWord)
			}
			add(store.Word{X: part.origin.X + s.scale*p.X, Y: part.origin.Y + s.scale*p.Y, Cells: spread & (2<<(s.scale*(count-1)) - 1)})
			w.Cells &^= (1<<count - 1) << skip
		}
	}
}
