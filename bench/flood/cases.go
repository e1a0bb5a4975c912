// Package flood holds the benchmark cases of flood fill. Each fills a board's
// largest region, 8-connected, from its first cell in reading order.
package flood

import (
	"errors"
	"math/rand/v2"
	"slices"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
)

// Problem returns the cases and contenders. A case's size is the board's side.
func Problem() suite.Problem {
	problem := suite.Problem{Name: "Flood", Package: "example.com/gridlab/bench/flood", Item: "cell", Trials: trials, Cases: slices.Concat(
		boards("queen", queen), boards("rooms", rooms), boards("noise", noise), boards("maze", maze), boards("spiral", spiral),
	)}
	for _, c := range flood.Contenders() {
		run := func(p fill) (*grid.Board, error) { return c.Fill(p.open, p.start, flood.Eight) }
		problem.Contenders = append(problem.Contenders, suite.NewContender(c.Name, c.Idea, decode, run, answer))
	}
	problem.Contenders = append(problem.Contenders, peerContenders()...)
	return problem
}

// Core is an older name for [Problem].
func Core() suite.Problem { return Problem() }

// FileCase makes a case of a user's map. Its size is the longer side.
func FileCase(name string, open *grid.Board) suite.Case {
	return suite.Case{Name: name, N: max(open.Width(), open.Height()), Build: func() (suite.Instance, error) { return solved(open) }}
}

func boards(name string, draw func(*grid.Board, *rand.Rand)) []suite.Case {
	return suite.Sized(name, []int{100, 500, 1000, 10_000}, []int{1000}, func(n int) (suite.Instance, error) {
		open, err := grid.NewBoard(n, n)
		if err != nil {
			return suite.Instance{}, err
		}
		draw(open, rand.New(rand.NewPCG(1, uint64(n))))
		return solved(open)
	})
}

type fill struct {
	open  *grid.Board
	start grid.Point
}

// wireFill is a fill in a form that can be encoded.
type wireFill struct {
	Width, Height int
	Words         []uint64
	Start         grid.Point
}

func solved(open *grid.Board) (suite.Instance, error) {
	region, start := largestRegion(open)
	want := answer(region)
	if want.Count == 0 {
		return suite.Instance{}, errors.New("the map has no open cell")
	}
	return suite.NewInstance(wireFill{open.Width(), open.Height(), open.Words(), start}, want, want.Count)
}

func decode(encoded []byte) (fill, error) {
	wire, err := suite.Decode[wireFill](encoded)
	if err != nil {
		return fill{}, err
	}
	open, err := grid.NewBoard(wire.Width, wire.Height)
	if err == nil {
		copy(open.Words(), wire.Words)
	}
	return fill{open, wire.Start}, err
}

func answer(region *grid.Board) operation.Answer {
	a := operation.Answer{Count: int64(region.Count())}
	a.Mix(region.Words()...)
	return a
}
