package flood

import (
	"example.com/gridlab/impl/flood/internal/byteboard"
	"example.com/gridlab/impl/grid"
)

// Queue is breadth-first search, a cell at a time. It holds only the cells at the
// current distance from the start and at the next, so the queue stays in the cache.
func Queue(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	open, err := prepare(open, start, c)
	if err != nil {
		return nil, err
	}
	board, err := byteboard.Unpack(open)
	if err != nil {
		return nil, err
	}
	cells, pitch := board.Cells, board.Pitch
	level := append(make([]int32, 0, 1024), int32(board.Index(start)))
	next := make([]int32, 0, 1024)
	cells[level[0]] = byteboard.Reached
	visit := func(at int) {
		if cells[at] == byteboard.Unreached {
			cells[at] = byteboard.Reached
			next = append(next, int32(at))
		}
	}
	for len(level) > 0 {
		for _, cell := range level {
			at := int(cell)
			visit(at - 1)
			visit(at + 1)
			visit(at - pitch)
			visit(at + pitch)
			if c == Eight {
				visit(at - pitch - 1)
				visit(at - pitch + 1)
				visit(at + pitch - 1)
				visit(at + pitch + 1)
			}
		}
		level, next = next, level[:0]
	}
	return board.Region(open), nil
}
