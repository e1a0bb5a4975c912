package closure

import (
	"math"

	"example.com/gridlab/impl/closure/internal/bitboard"
	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/lattice"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/closure/internal/tally"
	"example.com/gridlab/impl/grid"
)

const (
	// bytesPerTally is how much of its box [Dense] clears in the time that a hash table
	// takes for one cell.
	bytesPerTally = 400
	// Lattices are tried once a closure has so many cells for each seed, and this many more. By
	// then, splitting the seeds costs little beside what has been spent.
	cellsPerSplitSeed, cellsPerSplit = 20, 4000
	// seedsPerLattice is how many seeds repay the cost of starting on a lattice.
	seedsPerLattice = 32
)

// growByCounting is [Grow] for the rules that do not suit tiles.
func growByCounting(j *job.Job) (store.Cells, error) {
	s, b := lattice.Of(j.Rule.Legs()), j.Box()
	// The cells of a turned lattice go back one at a time, which is no quicker than counting four moves.
	if reduced := (job.Rule{P: s.Short, Q: s.Long, Threshold: j.Rule.Threshold}); (reduced.IsKnight() || reduced.IsRook() && !s.Turned) &&
		max(b.Width, b.Height) <= MaxCoordinate && len(j.Seeds) >= seedsPerLattice {
		if cells, err := countUpTo(j, b, cellsPerSplitSeed*int64(len(j.Seeds))+cellsPerSplit); cells != nil || err != nil {
			return cells, err
		}
		corner := grid.Point{X: int(j.Outline.X.Low), Y: int(j.Outline.Y.Low)}
		if parts := s.Split(j.Seeds, corner, len(j.Seeds)/seedsPerLattice); parts != nil {
			return growLattices(j, s, parts, b)
		}
	}
	return countUpTo(j, b, math.MaxInt64)
}

// countUpTo returns nil if the closure has more than about most cells.
func countUpTo(j *job.Job, b hull.Box, most int64) (store.Cells, error) {
	worthDense := int64(math.MaxInt64)
	if b.Fits(j.MaxAllocation()) {
		worthDense = b.Width * b.Height / bytesPerTally
	}
	if int64(len(j.Seeds)) < worthDense {
		if cells, err := tally.Grow(j, min(worthDense, most)); cells != nil || err != nil || most <= worthDense {
			return cells, err
		}
	}
	return growDenseUpTo(j, most)
}

func growLattices(j *job.Job, s lattice.Splitting, parts []lattice.Part, b hull.Box) (store.Cells, error) {
	closures, filled := make([]store.Cells, len(parts)), int64(0)
	for i, part := range parts {
		var err error
		closures[i], err = growAuto(j.Part(job.Rule{P: s.Short, Q: s.Long, Threshold: j.Rule.Threshold}, part.Seeds, filled))
		if err != nil {
			return nil, err
		}
		filled += closures[i].Count()
	}
	var list store.List
	add := func(w store.Word) { list = list.AppendAligned(w) }
	var board *bitboard.Board
	// A list may need a word for each cell.
	var err error
	if b.Fits(min(filled*store.WordBytes*4, j.MaxAllocation()) * 8) {
		board, err = bitboard.New(j, nil, b)
		add = board.Add
	} else {
		err = j.Afford(filled * store.WordBytes)
	}
	for i := 0; i < len(parts) && err == nil; i++ {
		s.Restore(parts[i], closures[i], add)
		err = j.Checkpoint(0, func() int64 { return filled })
	}
	if board != nil {
		return board, err
	}
	return list.Merged(), err
}
