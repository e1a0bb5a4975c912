// Package flood holds the benchmark cases of flood fill. Each fills a board's
// largest region, 8-connected, from its first cell in reading order.
package flood

import (
	"example.com/gridlab/bench/internal/boards"
	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
)

// Problem returns the cases and contenders. A case's size is the board's side.
func Problem() suite.Problem {
	solver := boards.Solver(solved)
	problem := suite.Problem{Name: "Flood", Package: "example.com/gridlab/bench/flood", Item: "cell", Trials: solver.Trials, Cases: solver.Cases(100, 500, 1000, 10_000)}
	for _, c := range flood.Contenders() {
		run := func(in boards.Input) (*grid.Board, error) { return c.Fill(in.Open, in.Start, flood.Eight) }
		problem.Contenders = append(problem.Contenders, suite.NewContender(c.Name, c.Idea, boards.Decode, run, boards.Summary))
	}
	problem.Contenders = append(problem.Contenders, peerContenders()...)
	return problem
}

// FileCase makes a case of a user's map. Its size is the longer side.
func FileCase(name string, open *grid.Board) suite.Case {
	return boards.Solver(solved).FileCase(name, open)
}

func solved(open *grid.Board) (suite.Instance, error) {
	region, in, err := boards.LargestRegion(open)
	if err != nil {
		return suite.Instance{}, err
	}
	want := boards.Summary(region)
	return in.Instance(want, want.Count)
}
