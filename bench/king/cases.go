// Package king holds the benchmark cases of king escape.
package king

import (
	"slices"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/king"
)

// Problem returns the cases and contenders. In every case the queen is at (2,2) and
// the king at (4,3), in the largest region that a board has.
func Problem() suite.Problem {
	withTarget := func(name string, reachable bool, target func(n int) grid.Point) []suite.Case {
		return suite.Sized(name, []int{100, 500, 1000, 10_000}, []int{100, 1000}, func(n int) (suite.Instance, error) {
			p := king.Problem{N: n, Queen: grid.Point{X: 2, Y: 2}, King: grid.Point{X: 4, Y: 3}, Target: target(n)}
			return suite.NewInstance(p, answer(reachable), int64(n)*int64(n))
		})
	}
	problem := suite.Problem{Name: "King", Package: "example.com/gridlab/bench/king", Item: "cell", Trials: trials, Cases: slices.Concat(
		withTarget("full", false, func(n int) grid.Point { return grid.Point{X: 1, Y: n} }),
		withTarget("far", true, func(n int) grid.Point { return grid.Point{X: n - 1, Y: n} }),
		withTarget("near", true, func(int) grid.Point { return grid.Point{X: 5, Y: 8} }),
	)}
	for _, c := range king.Contenders() {
		problem.Contenders = append(problem.Contenders, suite.NewContender(c.Name, c.Idea, suite.Decode[king.Problem], c.CanEscape, answer))
	}
	return problem
}

func answer(yes bool) operation.Answer {
	if yes {
		return operation.Answer{Count: 1}
	}
	return operation.Answer{}
}
