package flood

import (
	"example.com/gridlab/impl/flood/internal/kernel"
	"example.com/gridlab/impl/flood/internal/sweep"
	"example.com/gridlab/impl/grid"
)

// Sweeps passes down and up the board, a row of words at a time, and visits only
// the rows next to a change. If the passes gain too little, as in a maze, the method of
// [Tiles] goes on. A region that winds through much of the board is finished by labelling
// all its runs, as package regions does.
func Sweeps(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	return sweepsWith(kernel.Portable, open, start, c)
}

func sweepsWith(k *kernel.Set, open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error) {
	open, err := prepare(open, start, c)
	if err != nil {
		return nil, err
	}
	region, first := open.Blank(), start.Y*open.Stride()
	kernel.FillRun(open.Words()[first:][:open.Stride()], region.Words()[first:], start.X)
	new(sweep.Space).Spread(k, open, region, []grid.Point{start}, start.Y, start.Y, int(c))
	return region, nil
}
