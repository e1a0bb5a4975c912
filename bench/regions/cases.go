// Package regions holds the benchmark cases of finding all the 8-connected regions of a board.
// Regions asks for each one's size and box. Labels asks for each cell's region, in a buffer that
// every contender reuses.
package regions

import (
	"image"

	"example.com/gridlab/bench/internal/boards"
	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/regions"
)

func problemOf(name string, solver boards.Solver) suite.Problem {
	return suite.Problem{Name: name, Package: "example.com/gridlab/bench/regions", Item: "cell", Trials: solver.Trials,
		Cases: append(solver.Cases(100, 1000), solver.Grains()...)}
}

// Problem returns the cases and contenders of Regions. A case's size is the board's side.
func Problem() suite.Problem {
	problem := problemOf("Regions", solved)
	for _, c := range regions.Contenders() {
		find := func(in boards.Input) ([]regions.Region, error) { return c.Find(in.Open, flood.Eight) }
		problem.Contenders = append(problem.Contenders, suite.NewContender(c.Name, c.Idea, boards.Decode, find, answer))
	}
	problem.Contenders = append(problem.Contenders, statsPeers()...)
	return problem
}

// FileCase makes a case of Regions of a user's map. Its size is the longer side.
func FileCase(name string, open *grid.Board) suite.Case {
	return boards.Solver(solved).FileCase(name, open)
}

func solved(open *grid.Board) (suite.Instance, error) {
	var all []regions.Region
	boards.EachRegion(open, func(_ grid.Point, cells func(func(grid.Point))) {
		var r regions.Region
		cells(func(p grid.Point) {
			r = regions.Region{Size: r.Size + 1, Bounds: r.Bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))}
		})
		all = append(all, r)
	})
	return boards.Input{Open: open}.Instance(answer(all), int64(open.Width()*open.Height()))
}

func answer(all []regions.Region) operation.Answer {
	a := operation.Answer{Count: int64(len(all))}
	for _, r := range all {
		a.Mix(uint64(r.Size), uint64(r.Bounds.Min.X), uint64(r.Bounds.Min.Y), uint64(r.Bounds.Max.X), uint64(r.Bounds.Max.Y))
	}
	return a
}
