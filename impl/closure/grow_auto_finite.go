package closure

import (
	"math"

	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/finite"
)

func growInWindows(j *job.Job) (store.Cells, error) {
	const visitsPerCheckpoint = 1 << 10
	w, err := finite.NewWindows(j.Board, j.Rule.Moves(), j.Rule.Threshold)
	if err != nil {
		return nil, err
	}
	w.Seed(j.Seeds)
	for err == nil && !w.Spread(visitsPerCheckpoint, math.MaxInt64) {
		err = j.Checkpoint(0, func() int64 { return w.Filled })
	}
	return packed{w.Cells, w.Filled}, err
}

// packed is a closure as the set cells of a board.
type packed struct {
	board  *grid.Board
	filled int64
}

func (p packed) Count() int64                  { return p.filled }
func (p packed) Contains(cell grid.Point) bool { return p.board.Has(cell) }

func (p packed) Words(yield func(store.Word) bool) {
	stride := p.board.Stride()
	for i, cells := range p.board.Words() {
		if cells != 0 && !yield(store.Word{X: i % stride * 64, Y: i / stride, Cells: cells}) {
			return
		}
	}
}
