package flood

import "example.com/gridlab/impl/grid"

// Fill returns the cells that can be reached from start through the set cells of
// open. It fails if start is blocked or off the board. It is [Sweeps], with vector
// instructions where the CPU has them.
func Fill(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	return sweepsWith(fastest(open), open, start, c)
}
