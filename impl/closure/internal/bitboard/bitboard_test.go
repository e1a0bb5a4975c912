package bitboard

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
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
	outline := hull.Survey(seeds)
	for _, kernel := range []Kernel{Portable, Fastest()} {
		board, err := New(j, seeds, outline.Box(1, 2))
		if err != nil {
			t.Fatal(err)
		}
		board.MarkSeeds(outline.Y)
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

func TestTransposingTwiceGivesTheSameCells(t *testing.T) {
	random, j := rand.New(rand.NewPCG(1, 2)), &job.Job{MemoryLimit: 1 << 30}
	for trial := range 40 {
		box := hull.Box{Left: -70, Top: 9, Width: 1 + random.Int64N(200), Height: 1 + random.Int64N(200)}
		var seeds []grid.Point
		for i := range int(box.Width * box.Height) {
			if trial%4 == 0 || random.IntN(3) == 0 {
				seeds = append(seeds, grid.Point{X: int(box.Left) + i%int(box.Width), Y: int(box.Top) + i/int(box.Width)})
			}
		}
		turned, _ := NewTransposed(j, seeds, box)
		if back := turned.Transposed(); back.Count() != int64(len(seeds)) || slices.ContainsFunc(seeds, func(p grid.Point) bool { return !back.Contains(p) }) {
			t.Fatalf("%v: %d cells of %d", box, back.Count(), len(seeds))
		}
	}
}

func TestSownHoldsTheSeedsWhateverTheRoom(t *testing.T) {
	seeds := []grid.Point{{X: -3, Y: 7}, {X: 96, Y: 16}}
	for words := range 64 {
		board := Sown(make([]uint64, words), seeds, hull.Box{Left: -3, Top: 7, Width: 100, Height: 10})
		if board.Count() != 2 || !board.Contains(seeds[0]) || !board.Contains(seeds[1]) {
			t.Errorf("with room for %d words: got %d cells, or the wrong ones", words, board.Count())
		}
	}
}
