package seed

import (
	"math/bits"
	"slices"

	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

var knightMoves = closure.Knight().Moves()

// rim marks the two columns, or rows, at each edge of a window. A closure that
// reaches them might have gone on outside the window.
const rim = uint64(3) | 3<<(tile.Side-2)

// shape is a few seeds with their closure, which fits in one 64×64 window of package
// tile. Adding a seed starts from that closure, and so evaluates only what the seed
// changes.
type shape struct {
	window tile.Window
	seeds  []grid.Point // in the window's coordinates
}

// outline is what the search knows of a closure without keeping it.
type outline struct {
	cells         int
	columns, rows uint64 // those that hold a cell
	fingerprint   uint64 // the same wherever in the window the closure lies
}

func (o outline) touchesRim() bool { return (o.columns|o.rows)&rim != 0 }

func addSeed(w *tile.Window, p grid.Point) {
	tile.Rows(w)[p.Y] |= 1 << p.X
	tile.Fastest().Close(w, 1<<p.Y)
}

func outlineOf(w *tile.Window) (o outline) {
	rows := tile.Rows(w)
	for y, row := range rows {
		if row != 0 {
			o.cells += bits.OnesCount64(row)
			o.columns |= row
			o.rows |= 1 << y
		}
	}
	left := bits.TrailingZeros64(o.columns) & 63
	for _, row := range rows[bits.TrailingZeros64(o.rows):bits.Len64(o.rows)] {
		high, low := bits.Mul64(o.fingerprint^row>>left^0x243f6a8885a308d3, 0x9e3779b97f4a7c15)
		o.fingerprint = high ^ low
	}
	return o
}

// shapeOf closes seeds from scratch.
func shapeOf(seeds ...grid.Point) *shape {
	s := &shape{seeds: slices.Clone(seeds)}
	for _, p := range seeds {
		tile.Rows(&s.window)[p.Y] |= 1 << p.X
	}
	tile.Fastest().Close(&s.window, ^uint64(0))
	return s
}

// with returns the shape with one more seed.
func (s *shape) with(p grid.Point) *shape {
	grown := &shape{s.window, append(slices.Clip(s.seeds), p)}
	addSeed(&grown.window, p)
	return grown
}

// centre moves the shape to the middle of its window.
func (s *shape) centre() {
	o := outlineOf(&s.window)
	shift := func(used uint64) int { return (bits.LeadingZeros64(used) - bits.TrailingZeros64(used)) / 2 }
	dx, dy := shift(o.columns), shift(o.rows)
	old := *tile.Rows(&s.window)
	for y, row := range old {
		tile.Rows(&s.window)[(y+dy)&63] = bits.RotateLeft64(row, dx)
	}
	for i := range s.seeds {
		s.seeds[i] = s.seeds[i].Add(grid.Point{X: dx, Y: dy})
	}
}

// fromCentre returns seeds as counted from the middle of their window.
func fromCentre(seeds []grid.Point) (moved []grid.Point) {
	for _, p := range seeds {
		moved = append(moved, p.Add(grid.Point{X: -tile.Side / 2, Y: -tile.Side / 2}))
	}
	return moved
}

// openings returns where another seed may help: the empty cells that attack an
// empty cell with at least the given number of attackers. A seed that is itself
// attacked takes two from the boundary for each attacker, so it may have at most
// waste of them.
func (s *shape) openings(attackers, waste int) []grid.Point {
	var nearlyFilled tile.Window
	filled := tile.Rows(&s.window)
	for y := range filled {
		tile.Rows(&nearlyFilled)[y] = tile.Attacked(&s.window, y, knightMoves, attackers) &^ filled[y]
	}
	var cells []grid.Point
	for y := range filled {
		row := tile.Attacked(&nearlyFilled, y, knightMoves, 1) &^ filled[y]
		if row != 0 {
			row &^= tile.Attacked(&s.window, y, knightMoves, waste+1)
		}
		for ; row != 0; row &= row - 1 {
			cells = append(cells, grid.Point{X: bits.TrailingZeros64(row), Y: y})
		}
	}
	return cells
}
