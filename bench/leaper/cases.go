// Package leaper holds the benchmark cases of leaper reachability.
package leaper

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/impl/leaper"
)

// Problem returns the cases and contenders. A case's size is its number of queries.
func Problem() suite.Problem {
	problem := suite.Problem{Name: "Leaper", Package: "example.com/gridlab/bench/leaper", Item: "query", Trials: trials, Cases: slices.Concat(
		batches("small", func(r *rand.Rand) leaper.Query {
			return leaper.Query{P: within(r, 6), Q: within(r, 6), X: within(r, 10), Y: within(r, 10)}
		}),
		batches("random", func(r *rand.Rand) leaper.Query {
			return leaper.Query{P: within(r, 1e9), Q: within(r, 1e9), X: within(r, 1e9), Y: within(r, 1e9)}
		}),
		batches("fibonacci", func(r *rand.Rand) leaper.Query {
			// Neighbours among the largest Fibonacci numbers below 10⁹ are Euclid's worst case.
			p, q := int64(1), int64(1)
			for range 39 + r.IntN(4) {
				p, q = q, p+q
			}
			return leaper.Query{P: p, Q: q, X: within(r, 1e9), Y: within(r, 1e9)}
		}),
	)}
	for _, c := range leaper.Contenders() {
		problem.Contenders = append(problem.Contenders, suite.NewContender(c.Name, c.Idea, suite.Decode[[]leaper.Query], c.Answer, answer))
	}
	return problem
}

func within(r *rand.Rand, limit int64) int64 { return r.Int64N(2*limit+1) - limit }

func batches(name string, draw func(*rand.Rand) leaper.Query) []suite.Case {
	return suite.Sized(name, []int{100, 1000, 10_000}, []int{1000, 10_000}, func(n int) (suite.Instance, error) {
		random := rand.New(rand.NewPCG(1, uint64(n)))
		queries := make([]leaper.Query, n)
		for i := range queries {
			queries[i] = draw(random)
		}
		return solved(queries)
	})
}

func solved(queries []leaper.Query) (suite.Instance, error) {
	want := make([]bool, len(queries))
	for i, q := range queries {
		want[i] = reference(q)
	}
	return suite.NewInstance(queries, answer(want), int64(len(queries)))
}

// reference is the rule as it is usually stated, for values that cannot overflow.
func reference(q leaper.Query) bool {
	g := new(big.Int).GCD(nil, nil, big.NewInt(q.P), big.NewInt(q.Q)).Int64()
	if g == 0 {
		return q.X == 0 && q.Y == 0
	}
	return q.X%g == 0 && q.Y%g == 0 && ((q.P+q.Q)/g%2 != 0 || (q.X+q.Y)/g%2 == 0)
}

func answer(reachable []bool) (a operation.Answer) {
	a.Mix(uint64(len(reachable)))
	for i, yes := range reachable {
		if yes {
			a.Count++
			a.Mix(uint64(i))
		}
	}
	return a
}
