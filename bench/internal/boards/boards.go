// Package boards holds the boards that Flood, Paint, Regions and Labels share, and a reference
// that finds their regions. Regions are 8-connected throughout.
package boards

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/impl/grid"
)

// Solver turns a board into an instance of some problem.
type Solver func(open *grid.Board) (suite.Instance, error)

// Cases returns a case for each kind of board. Its size is the board's side.
func (solve Solver) Cases(sizes ...int) []suite.Case {
	sized := func(name string, draw func(*grid.Board, *rand.Rand)) []suite.Case {
		return solve.drawn(name, draw, sizes...)
	}
	return slices.Concat(sized("queen", queen), sized("rooms", rooms), sized("noise", noise), sized("maze", maze), sized("spiral", spiral))
}

// GrainSize is the side of the boards of [Solver.Grains].
const GrainSize = 2048

// Grains returns random boards of square grains, from fine to coarse and from sparse to full. The sizes
// are those of the granularity test in the benchmark YACCLAB (Grana and others, 2016).
func (solve Solver) Grains() (cases []suite.Case) {
	for _, side := range []int{1, 4, 16} {
		for _, percent := range []int{10, 50, 90} {
			cases = append(cases, solve.drawn(fmt.Sprintf("grain%d_%d", side, percent), grains(side, percent), GrainSize)...)
		}
	}
	return cases
}

func (solve Solver) drawn(name string, draw func(*grid.Board, *rand.Rand), sizes ...int) []suite.Case {
	return suite.Sized(name, sizes, []int{suite.UsualSize}, func(n int) (suite.Instance, error) {
		open, err := grid.NewBoard(n, n)
		if err != nil {
			return suite.Instance{}, err
		}
		draw(open, rand.New(rand.NewPCG(1, uint64(n))))
		return solve(open)
	})
}

// FileCase makes a case of a user's map. Its size is the longer side.
func (solve Solver) FileCase(name string, open *grid.Board) suite.Case {
	return suite.Case{Name: name, N: max(open.Width(), open.Height()), Build: func() (suite.Instance, error) { return solve(open) }}
}

// Input is a board, and a cell of it for the problems that start from one.
type Input struct {
	Open  *grid.Board
	Start grid.Point
}

// wire is an Input in a form that can be encoded.
type wire struct {
	Width, Height int
	Words         []uint64
	Start         grid.Point
}

// Instance encodes the input for [Decode].
func (in Input) Instance(want operation.Answer, items int64) (suite.Instance, error) {
	return suite.NewInstance(wire{in.Open.Width(), in.Open.Height(), in.Open.Words(), in.Start}, want, items)
}

// Decode returns the input of an instance.
func Decode(encoded []byte) (Input, error) {
	w, err := suite.Decode[wire](encoded)
	if err != nil {
		return Input{}, err
	}
	open, err := grid.NewBoard(w.Width, w.Height)
	copy(open.Words(), w.Words)
	return Input{open, w.Start}, err
}

// Bytes returns the board with one byte a cell: 1 if it is open, and otherwise 0.
func Bytes(open *grid.Board) grid.Bytes {
	cells := grid.Bytes{Pix: make([]byte, open.Width()*open.Height()), Width: open.Width(), Height: open.Height(), Stride: open.Width()}
	// The sizes are the same.
	_ = open.DrawBytes(cells, 1)
	return cells
}

// Summary returns the answer that stands for a set of cells.
func Summary(region *grid.Board) operation.Answer {
	a := operation.Answer{Count: int64(region.Count())}
	a.Mix(region.Words()...)
	return a
}
