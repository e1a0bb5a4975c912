package plan

import (
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/internal/finite"
)

func onBoard(j *job.Job) Method {
	b, moves := j.Board, j.Rule.Moves()
	switch {
	case 2*int(j.Rule.Needed()) >= len(moves) && j.Box().IsOn(b):
		return Unbounded
	case finite.SuitsWindows(b, moves) && b.Cells()/4 <= j.MaxAllocation() && (fillsInBulk(j) || b.Cells() > j.MaxAllocation()):
		return BoardWindows
	case b.Cells() <= j.MaxAllocation():
		return BoardArray
	}
	return BoardMap
}

// fillsInBulk reports whether a pass over a window is likely to add many cells. If it adds one or
// two, as along the straight edge of a record set, counters are faster.
func fillsInBulk(j *job.Job) bool {
	// The fronts of seeds as dense as this are rough.
	const cellsPerSeed = 40
	isRough := j.Board.Cells() <= cellsPerSeed*int64(len(j.Seeds))
	return j.Rule.IsRook() || j.Rule.Threshold == 1 || isRough && len(j.Rule.Moves()) == 8
}
