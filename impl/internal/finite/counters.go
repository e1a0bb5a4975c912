package finite

import "example.com/gridlab/impl/grid"

// Counters counts attackers in one byte a cell. A cell is filled if its counter is Needed or more.
type Counters struct {
	Board
	Cells  []uint8
	Needed uint8
	// Filled counts the cells whose attacks have been made.
	Filled  int64
	moves   []grid.Point
	offsets []int
	reach   int
	stack   []cell
}

type cell struct{ x, y int32 }

// seeded marks the counter of a seed. No count comes near it.
const seeded = 1 << 7

// NewCounters returns an empty board, for a positive threshold.
func NewCounters(b Board, moves []grid.Point, threshold int) *Counters {
	c := &Counters{Board: b, Cells: make([]uint8, b.Cells()), Needed: uint8(min(threshold, len(moves)+1)), moves: moves, reach: reachOf(moves)}
	for _, move := range moves {
		c.offsets = append(c.offsets, move.Y*b.Width+move.X)
	}
	return c
}

// Seed fills a cell, and reports whether it was no seed before.
func (c *Counters) Seed(p grid.Point) (isNew bool) {
	counter := &c.Cells[p.Y*c.Width+p.X]
	if *counter < c.Needed {
		c.stack = append(c.stack, cell{int32(p.X), int32(p.Y)})
	}
	isNew, *counter = *counter < seeded, seeded
	return isNew
}

// Spread makes the attacks of up to most cells, and reports whether that closed the board.
func (c *Counters) Spread(most int) (closed bool) {
	stack, cells, needed, done := c.stack, c.Cells, c.Needed, 0
	// Cells within the inner rectangle attack no cell beyond an edge.
	innerWidth, innerHeight := uint(max(c.Width-2*c.reach, 0)), uint(max(c.Height-2*c.reach, 0))
	for ; len(stack) > 0 && done < most; done++ {
		from := grid.Point{X: int(stack[len(stack)-1].x), Y: int(stack[len(stack)-1].y)}
		stack = stack[:len(stack)-1]
		if uint(from.X-c.reach) < innerWidth && uint(from.Y-c.reach) < innerHeight {
			at := from.Y*c.Width + from.X
			for i, offset := range c.offsets {
				cells[at+offset]++
				if cells[at+offset] == needed {
					stack = append(stack, cell{int32(from.X + c.moves[i].X), int32(from.Y + c.moves[i].Y)})
				}
			}
			continue
		}
		for _, move := range c.moves {
			if p, exists := c.Step(from, move); exists {
				cells[p.Y*c.Width+p.X]++
				if cells[p.Y*c.Width+p.X] == needed {
					stack = append(stack, cell{int32(p.X), int32(p.Y)})
				}
			}
		}
	}
	c.stack, c.Filled = stack, c.Filled+int64(done)
	return len(stack) == 0
}
