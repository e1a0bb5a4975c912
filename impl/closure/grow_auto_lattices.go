package closure

import (
	"example.com/gridlab/impl/closure/internal/bitboard"
	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/lattice"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
)

// growLattices returns nil if the seeds lie on more than most lattices.
func growLattices(j *job.Job, most int) (store.Cells, error) {
	s, b := lattice.Of(j.Rule.Legs()), j.Box()
	parts := s.Split(j.Seeds, grid.Point{X: int(j.Outline.X.Low), Y: int(j.Outline.Y.Low)}, most)
	if parts == nil {
		return nil, nil
	}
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
