package flood

import (
	"example.com/gridlab/impl/flood/internal/byteboard"
	"example.com/gridlab/impl/grid"
)

// Scanline fills a horizontal run at a time, and searches the rows above and
// below it for more runs.
func Scanline(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	open, err := prepare(open, start, c)
	if err != nil {
		return nil, err
	}
	board, err := byteboard.Unpack(open)
	if err != nil {
		return nil, err
	}
	// A stretch is the cells [from,to) to search, and the step that led to their row.
	type stretch struct{ from, to, step int32 }
	cells, slack := board.Cells, int32(c.slack())
	first, pitch := int32(board.Index(start)), int32(board.Pitch)
	stack := append(make([]stretch, 0, 256), stretch{first - pitch, first - pitch + 1, -pitch}, stretch{first, first + 1, pitch})
	for len(stack) > 0 {
		s := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for at := s.from; at < s.to; at++ {
			if cells[at] != byteboard.Unreached {
				continue
			}
			left := at
			for ; cells[left-1] == byteboard.Unreached; left-- {
				cells[left-1] = byteboard.Reached
			}
			for ; cells[at] == byteboard.Unreached; at++ {
				cells[at] = byteboard.Reached
			}
			from, to := left-slack, at+slack
			if from < s.from {
				stack = append(stack, stretch{from - s.step, s.from - s.step, -s.step})
			}
			if to > s.to {
				stack = append(stack, stretch{s.to - s.step, to - s.step, -s.step})
			}
			stack = append(stack, stretch{from + s.step, to + s.step, s.step})
		}
	}
	return board.Region(open), nil
}
