package closure

import (
	"math"

	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/finite"
)

// growFinite is [Grow] on a box or a torus.
func growFinite(j *job.Job) (store.Cells, error) {
	b, moves := j.Board, j.Rule.Moves()
	switch {
	case 2*int(j.Rule.Needed()) >= len(moves) && j.Box().IsOn(b):
		j.Board = finite.Board{}
		return growAuto(j)
	case finite.SuitsWindows(b, moves) && b.Cells()/4 <= j.MaxAllocation() && (fillsInBulk(j) || b.Cells() > j.MaxAllocation()):
		return growInWindows(j)
	case b.Cells() <= j.MaxAllocation():
		return growDenseFinite(j)
	}
	return growHashMap(j)
}

// fillsInBulk reports whether a pass over a window is likely to add many cells. If it adds one or
// two, as along the straight edge of a record set, counters are faster.
func fillsInBulk(j *job.Job) bool {
	// The fronts of seeds as dense as this are rough.
	const cellsPerSeed = 40
	isRough := j.Board.Cells() <= cellsPerSeed*int64(len(j.Seeds))
	return j.Rule.IsRook() || j.Rule.Threshold == 1 || isRough && len(j.Rule.Moves()) == 8
}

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
