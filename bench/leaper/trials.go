package leaper

import (
	"fmt"
	"math/rand/v2"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/impl/leaper"
)

// trials asks each small leaper for some near targets, and then again with all values
// multiplied, so that a common factor matters.
func trials(t *suite.Trials) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, factor := range []int64{1, 99_999_989} {
		for i := range int64(13 * 13) {
			p, q := factor*(i%13-6), factor*(i/13-6)
			queries := []leaper.Query{{P: p, Q: q}, {P: p, Q: q, X: q, Y: -p}, {P: p, Q: q, X: 1}}
			for range 1 + random.IntN(16) {
				queries = append(queries, leaper.Query{P: p, Q: q, X: factor * within(random, 10), Y: factor * within(random, 10)})
			}
			instance, err := solved(queries)
			t.Add(fmt.Sprintf("%d queries for the leaper %d,%d", len(queries), p, q), instance, err)
		}
	}
}
