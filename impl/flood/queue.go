package flood

import "example.com/gridlab/impl/grid"

// Queue is breadth-first search, a cell at a time. Only two levels of the search
// are held, so the queue stays in the cache.
func Queue(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	board, err := unpack(open, start, c)
	if err != nil {
		return nil, err
	}
	cells, pitch := board.cells, board.pitch
	level := append(make([]int32, 0, 1024), int32(board.index(start)))
	next := make([]int32, 0, 1024)
	cells[level[0]] = reached
	visit := func(at int) {
		if cells[at] == unreached {
			cells[at] = reached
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
	return board.region(open), nil
}
