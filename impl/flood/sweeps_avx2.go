package flood

import (
	"example.com/gridlab/impl/flood/internal/kernel"
	"example.com/gridlab/impl/grid"
)

// sweepsAVX2 is [Sweeps] with AVX2 instructions, which take 256 cells of a row at
// once. Rows too short for a vector get the portable code.
func sweepsAVX2(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	if kernel.AVX2 == nil {
		return nil, errNoAVX2
	}
	return sweepsWith(kernel.Fastest(open), open, start, c)
}
