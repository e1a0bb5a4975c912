// Package closure holds the benchmark cases of the knight percolation closure.
package closure

import (
	"context"
	"iter"
	"slices"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/seed"
)

// threadedFrom is the number of seeds from which a case is given every CPU.
const threadedFrom = 10_000

// task is the input of one operation.
type task struct {
	Seeds []grid.Point
	Rule  closure.Rule
}

// Problem returns the cases and contenders. A case's size is its number of seeds.
func Problem() suite.Problem {
	sizes, defaults, usual := []int{100, 500, 1000, 10_000}, []int{100, 1000}, []int{1000}
	knight := closure.Knight()
	problem := suite.Problem{Name: "Closure", Package: "example.com/gridlab/bench/closure", Item: "cell", Trials: trials, Cases: slices.Concat(
		suite.Sized("comb", sizes, defaults, constructed(seed.Comb, knight, 11_112_223)),
		suite.Sized("upright", sizes, usual, constructed(mapped(seed.Comb, transposed), knight, 11_112_223)),
		suite.Sized("cross", sizes, defaults, constructed(seed.Cross, knight, 16_659_998)),
		[]suite.Case{{
			Name: "cross", N: 100_000, Full: true,
			TooSlow: []string{"dense", "bitsliced", "bitsliced_avx2", "tiled", "cpp_dense"},
			Build:   func() (suite.Instance, error) { return constructed(seed.Cross, knight, 1_666_599_998)(100_000) },
		}},
		suite.Sized("record", sizes, usual, constructed(seed.Best, knight, 16_666_669)),
		suite.Sized("long", sizes, usual, constructed(mapped(seed.Cross, doubled), closure.Rule{P: 2, Q: 4, Threshold: 4}, 16_659_998)),
		suite.Sized("random", sizes, defaults, func(n int) (suite.Instance, error) { return solved(task{square(n, 1), knight}) }),
		suite.Sized("critical", sizes, usual, func(n int) (suite.Instance, error) { return solved(task{square(n, takingOver), knight}) }),
		suite.Sized("scattered", sizes, defaults, func(n int) (suite.Instance, error) { return solved(task{scattered(n), knight}) }),
	)}
	for i, c := range problem.Cases {
		problem.Cases[i].Threaded = c.N >= threadedFrom
		if c.N > suite.UsualSize && !slices.Contains([]string{"random", "critical", "scattered"}, c.Name) {
			problem.Cases[i].TooSlow = append(problem.Cases[i].TooSlow, "hashmap")
		}
	}
	for _, c := range closure.Contenders() {
		grow := func(t task) (*closure.Set, error) {
			return c.Grow(context.Background(), t.Seeds, closure.Options{Rule: t.Rule})
		}
		summarise := func(set *closure.Set) operation.Answer {
			a := answer(set.Runs())
			if a.Count != set.Count() {
				return operation.Answer{Count: set.Count(), Digest: ^a.Digest}
			}
			return a
		}
		problem.Contenders = append(problem.Contenders, suite.NewContender(c.Name, c.Idea, suite.Decode[task], grow, summarise))
	}
	problem.Contenders = append(problem.Contenders, peerContenders()...)
	return problem
}

// FileCase makes a case of a user's seeds.
func FileCase(name string, seeds []grid.Point) suite.Case {
	return suite.Case{Name: name, N: len(seeds), Threaded: len(seeds) >= threadedFrom, Build: func() (suite.Instance, error) {
		if isTooLarge(seeds) {
			return suite.Instance{}, errTooLarge
		}
		return solved(task{seeds, closure.Knight()})
	}}
}

// constructed builds a construction. Above the usual size the reference would be
// slow, so the expected answer is the known count alone.
func constructed(construct func(int) ([]grid.Point, error), rule closure.Rule, largeCount int64) func(int) (suite.Instance, error) {
	return func(n int) (suite.Instance, error) {
		seeds, err := construct(n)
		if err != nil {
			return suite.Instance{}, err
		}
		if n <= suite.UsualSize {
			return solved(task{seeds, rule})
		}
		return suite.NewInstance(task{seeds, rule}, operation.Answer{Count: largeCount}, largeCount)
	}
}

func solved(t task) (suite.Instance, error) {
	want, err := reference(t.Seeds, t.Rule)
	if err != nil {
		return suite.Instance{}, err
	}
	return suite.NewInstance(t, want, want.Count)
}

// answer summarises a set from its maximal runs in reading order.
func answer(runs iter.Seq[closure.Run]) (a operation.Answer) {
	for run := range runs {
		a.Count += int64(run.Right - run.Left + 1)
		a.Mix(uint64(run.Y), uint64(run.Left), uint64(run.Right))
	}
	return a
}

// runsOf joins cells that come in reading order.
func runsOf(cells iter.Seq[grid.Point]) iter.Seq[closure.Run] {
	var runs []closure.Run
	for p := range cells {
		if last := len(runs) - 1; last >= 0 && runs[last].Y == p.Y && runs[last].Right+1 == p.X {
			runs[last].Right++
		} else {
			runs = append(runs, closure.Run{Y: p.Y, Left: p.X, Right: p.X})
		}
	}
	return slices.Values(runs)
}
