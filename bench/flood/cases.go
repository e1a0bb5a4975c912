// Package flood holds the benchmark cases of flood fill. Each fills a board's
// largest region, 8-connected, from its first cell in reading order.
package flood

import (
	"errors"
	"math/rand/v2"
	"slices"

	"example.com/gridlab/bench/internal/suite"
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
)

// Core returns the cases and contenders. A case's size is the board's side.
func Core() suite.Core {
	core := suite.Core{Name: "Flood", Package: "example.com/gridlab/bench/flood", Item: "cell", Cases: slices.Concat(
		boards("queen", queen), boards("rooms", rooms), boards("noise", noise), boards("maze", maze), boards("spiral", spiral),
	)}
	for _, c := range flood.Contenders() {
		fill := func(p problem) (*grid.Board, error) { return c.Fill(p.open, p.start, flood.Eight) }
		core.Contenders = append(core.Contenders, suite.NewContender(c.Name, c.Idea, decode, fill, answer))
	}
	core.Contenders = append(core.Contenders, peerContenders()...)
	return core
}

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

type problem struct {
	open  *grid.Board
	start grid.Point
}

// wireProblem is a problem in a form that can be encoded.
type wireProblem struct {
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
	return suite.NewInstance(wireProblem{open.Width(), open.Height(), open.Words(), start}, want, want.Count)
}

func decode(encoded []byte) (problem, error) {
	wire, err := suite.Decode[wireProblem](encoded)
	if err != nil {
		return problem{}, err
	}
	open, err := grid.NewBoard(wire.Width, wire.Height)
	if err == nil {
		copy(open.Words(), wire.Words)
	}
	return problem{open, wire.Start}, err
}

func answer(region *grid.Board) suite.Answer {
	a := suite.Answer{Count: int64(region.Count())}
	a.Mix(region.Words()...)
	return a
}
