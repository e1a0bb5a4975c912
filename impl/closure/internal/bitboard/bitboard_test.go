package bitboard

import (
	"errors"
	"math"
	"testing"

	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/grid"
)

// Two solid rows grow into a rhombus, in which each row is four cells shorter than the
// last. They are long enough for the changes to cross from one chunk to the next.
func TestTwoRowsGrowIntoARhombus(t *testing.T) {
	const length = 4200
	var seeds []grid.Point
	for i := range 2 * length {
		seeds = append(seeds, grid.Point{X: i / 2, Y: i % 2})
	}
	want := int64(0)
	for cells := int64(length); cells > 0; cells -= 4 {
		want += 2 * cells
	}
	j := &job.Job{Rule: job.Rule{P: 1, Q: 2, Threshold: 4}, MemoryLimit: 1 << 30}
	for _, kernel := range []Kernel{Portable, Fastest()} {
		board, err := New(j, seeds, hull.BoxOf(seeds, j.Rule))
		if err != nil {
			t.Fatal(err)
		}
		board.MarkSeeds(hull.Rows(seeds))
		for step := 1; !board.Closed(); step = -step {
			board.Sweep(kernel, step)
		}
		if board.Count() != want {
			t.Errorf("got %d cells, want %d", board.Count(), want)
		}
	}
}

func TestNewDeclinesWhatNoMachineHolds(t *testing.T) {
	for _, side := range []int64{1 << 24, 1 << 32} {
		if _, err := New(&job.Job{MemoryLimit: math.MaxInt64}, nil, hull.Box{Width: side, Height: side}); !errors.Is(err, grid.ErrDeclined) {
			t.Errorf("side %d: got %v", side, err)
		}
	}
}
