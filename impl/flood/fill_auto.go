package flood

import (
	"example.com/gridlab/impl/flood/internal/kernel"
	"example.com/gridlab/impl/grid"
)

// Fill returns the cells that can be reached from start through the set cells of
// open. It is the default contender: [Sweeps], with vector instructions where the CPU
// has them. It fails only for a bad argument, with [ErrNilBoard], [ErrBadConnectivity],
// [ErrStartOutside] or [ErrStartBlocked].
func Fill(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	return sweepsWith(kernel.Fastest(open), open, start, c)
}
