package tally

import (
	"errors"
	"testing"

	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/grid"
)

// Under the classic rule, a diagonal fills its square.
func TestADiagonalFillsItsSquareWithinTheLimits(t *testing.T) {
	const side = 90
	j := &job.Job{Rule: job.Rule{Q: 1, Threshold: 2}, MemoryLimit: 1 << 20, Context: t.Context()}
	for i := range 2 * side {
		j.Seeds = append(j.Seeds, grid.Point{X: i / 2, Y: -i / 2})
	}
	if cells, err := Grow(j, side*side); err != nil || cells.Count() != side*side || !cells.Contains(grid.Point{X: side - 1}) || cells.Contains(grid.Point{X: side}) {
		t.Errorf("got %v", err)
	}
	if cells, err := Grow(j, side); cells != nil || err != nil {
		t.Errorf("past its most cells: %v", err)
	}
	j.MemoryLimit = 20_000
	if _, err := Grow(j, side*side); !errors.Is(err, job.ErrMemoryLimit) {
		t.Errorf("past its memory: %v", err)
	}
}
