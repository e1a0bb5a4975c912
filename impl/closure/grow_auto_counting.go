package closure

import (
	"math"

	"example.com/gridlab/impl/closure/internal/bitboard"
	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/lattice"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/closure/internal/tally"
	"example.com/gridlab/impl/closure/internal/tiling"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

const (
	// bytesPerTally is how much of its box [Dense] clears in the time that a hash table
	// takes for one cell.
	bytesPerTally = 900
	// Several lattices are tried once a closure has so many cells for each seed, and this many more. By
	// then, splitting the seeds costs little beside what has been spent.
	cellsPerSplitSeed, cellsPerSplit = 40, 8000
	// seedsPerLattice is how many seeds repay the cost of starting on a lattice.
	seedsPerLattice = 32
	// Fewer than manySeeds are counted sooner than anything else can be set up.
	manySeeds = 160
	// Tiles have only a portable kernel for these rules. It pays on a field of seeds, whose fronts are rough,
	// and if the box is too large for [Dense].
	cellsPerSlowVisit, slowVisits = 160, 16
	cellsPerSparseSeed, cheapBox  = 100, 30_000
	seedsForTiles                 = 80
	// Most of a window is idle in a box as thin as this.
	thinBox = 24
)

// growByCounting is [Grow] for the rules that have no vector kernel.
func growByCounting(j *job.Job) (store.Cells, error) {
	_, long := j.Rule.Legs()
	bounds, seeds := j.Outline.Bounds(), len(j.Seeds)
	if long <= tile.Reach && min(bounds.Width, bounds.Height) > thinBox && bounds.Fits(cellsPerSparseSeed*int64(seeds)) {
		return tiling.Config{Threaded: true}.Grow(j)
	}
	s, b := lattice.Of(j.Rule.Legs()), j.Box()
	if min(b.Width, b.Height) <= thinBox {
		return countUpTo(j, b, math.MaxInt64)
	}
	reduced := job.Rule{P: s.Short, Q: s.Long, Threshold: j.Rule.Threshold}
	// The cells of a turned lattice go back one at a time, which is no quicker than counting four moves.
	splits := (reduced.IsKnight() || reduced.IsRook() && !s.Turned) && max(b.Width, b.Height) < MaxCoordinate && seeds >= seedsPerLattice
	corner := grid.Point{X: int(j.Outline.X.Low), Y: int(j.Outline.Y.Low)}
	if splits && seeds >= manySeeds && 4*max(bounds.Width, bounds.Height) <= 3*int64(seeds)*int64(s.Stretch()) {
		if parts := s.SplitIfAlone(j.Seeds, corner); parts != nil {
			return growLattices(j, s, parts, b)
		}
	}
	if long <= tile.Reach && !splits && seeds >= seedsForTiles && !b.Fits(cellsPerSparseSeed*int64(seeds)+cheapBox) {
		return growOnTiles(j, cellsPerSlowVisit, slowVisits)
	}
	if splits {
		if cells, err := countUpTo(j, b, cellsPerSplitSeed*int64(seeds)+cellsPerSplit); cells != nil || err != nil {
			return cells, err
		}
		if parts := s.Split(j.Seeds, corner, seeds/seedsPerLattice); parts != nil {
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
	add := func(p, step grid.Point, count int) {
		for ; count > 0; p, count = p.Add(step), count-1 {
			list = append(list, store.WordOf(p))
		}
	}
	var board *bitboard.Board
	var err error
	// A list may need a word for each cell. A board's rows are rounded up to words.
	if (hull.Box{Width: b.Width + b.Width/32 + 128, Height: b.Height}).Fits(min(filled*store.WordBytes*4, j.MaxAllocation()) * 8) {
		board, err = bitboard.New(j, nil, b)
		add = board.AddLine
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
