// Package closure holds the benchmark cases of the knight percolation closure.
package closure

import (
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/seed"
)

// threadedFrom is the number of seeds from which a case is given every CPU.
const threadedFrom = 10_000

// Problem returns the cases and contenders. A case's size is its number of seeds.
func Problem() suite.Problem {
	sizes, defaults := []int{100, 500, 1000, 10_000}, []int{100, 1000}
	problem := suite.Problem{Name: "Closure", Package: "example.com/gridlab/bench/closure", Item: "cell", Trials: trials, Cases: slices.Concat(
		suite.Sized("comb", sizes, defaults, constructed(seed.Comb, 11_112_223)),
		suite.Sized("cross", sizes, defaults, constructed(seed.Cross, 16_659_998)),
		[]suite.Case{{
			Name: "cross", N: 100_000, Full: true,
			TooSlow: []string{"dense", "bitsliced", "bitsliced_avx2", "tiled", "cpp_dense"},
			Build:   func() (suite.Instance, error) { return constructed(seed.Cross, 1_666_599_998)(100_000) },
		}},
		suite.Sized("random", sizes, defaults, func(n int) (suite.Instance, error) { return solved(nearCritical(n)) }),
		suite.Sized("scattered", sizes, defaults, func(n int) (suite.Instance, error) { return solved(scattered(n)) }),
	)}
	for i, c := range problem.Cases {
		problem.Cases[i].Threaded = c.N >= threadedFrom
		if c.N > suite.UsualSize && (c.Name == "comb" || c.Name == "cross") {
			problem.Cases[i].TooSlow = append(problem.Cases[i].TooSlow, "hashmap")
		}
	}
	for _, c := range closure.Contenders() {
		grow := func(seeds []grid.Point) (*closure.Set, error) {
			return c.Grow(context.Background(), seeds, closure.Options{})
		}
		summarise := func(set *closure.Set) operation.Answer {
			a := answer(set.Runs())
			if a.Count != set.Count() {
				return operation.Answer{Count: set.Count(), Digest: ^a.Digest}
			}
			return a
		}
		problem.Contenders = append(problem.Contenders, suite.NewContender(c.Name, c.Idea, suite.Decode[[]grid.Point], grow, summarise))
	}
	problem.Contenders = append(problem.Contenders, peerContenders()...)
	return problem
}

// Core is an older name for [Problem].
func Core() suite.Problem { return Problem() }

// FileCase makes a case of a user's seeds.
func FileCase(name string, seeds []grid.Point) suite.Case {
	return suite.Case{Name: name, N: len(seeds), Threaded: len(seeds) >= threadedFrom, Build: func() (suite.Instance, error) {
		if isTooLarge(seeds) {
			return suite.Instance{}, errTooLarge
		}
		return solved(seeds)
	}}
}

// constructed builds a construction. Above the usual size the reference would be
// slow, so the expected answer is the known count alone.
func constructed(construct func(int) ([]grid.Point, error), largeCount int64) func(int) (suite.Instance, error) {
	return func(n int) (suite.Instance, error) {
		seeds, err := construct(n)
		if err != nil {
			return suite.Instance{}, err
		}
		if n <= suite.UsualSize {
			return solved(seeds)
		}
		return suite.NewInstance(seeds, operation.Answer{Count: largeCount}, largeCount)
	}
}

func solved(seeds []grid.Point) (suite.Instance, error) {
	want, err := reference(seeds)
	if err != nil {
		return suite.Instance{}, err
	}
	return suite.NewInstance(seeds, want, want.Count)
}

// nearCritical fills a square to a density of 1/ln n. At these sizes, that is about
// where a square goes from hardly growing to filling its hull.
func nearCritical(n int) []grid.Point {
	side := int(math.Sqrt(float64(n) * math.Log(float64(n))))
	seeds := make([]grid.Point, n)
	for i, cell := range rand.New(rand.NewPCG(1, uint64(n))).Perm(side * side)[:n] {
		seeds[i] = grid.Point{X: cell % side, Y: cell / side}
	}
	return seeds
}

// scattered spreads seeds over ±10⁹: half alone, and half in patches of ten.
func scattered(n int) (seeds []grid.Point) {
	const reach, patchSide = 1_000_000_000, 5
	random := rand.New(rand.NewPCG(1, uint64(n)))
	for place := 0; len(seeds) < n; place++ {
		x, y, size := random.IntN(2*reach-patchSide)-reach, random.IntN(2*reach-patchSide)-reach, 1
		if place%11 == 0 {
			size = 10
		}
		for _, cell := range random.Perm(patchSide * patchSide)[:size] {
			seeds = append(seeds, grid.Point{X: x + cell%patchSide, Y: y + cell/patchSide})
		}
	}
	return seeds[:n]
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
