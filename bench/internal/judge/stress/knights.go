package stress

import (
	"context"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"

	"example.com/gridlab/bench/internal/judge/check"
	"example.com/gridlab/bench/internal/sys/textio"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/seed"
)

// maxKnights is the judge's limit.
const maxKnights = 1000

var knightsProblem = problem[int]{
	cases: knightsCases, judge: judgeKnights, smaller: smallerCounts,
	write: func(w io.Writer, n int) { fmt.Fprintln(w, n) },
	expected: func(n int) string {
		return fmt.Sprintf("any %d distinct knights whose closure has at least %d cells", n, seed.Required(n))
	},
}

// knightsCases has every small n, and the last twelve, which is every remainder that
// a construction is likely to depend on.
func knightsCases(random *rand.Rand) (cases []int) {
	const small, last, sampled = 120, 12, 100
	for n := 1; n <= maxKnights; n++ {
		if n <= small || n > maxKnights-last || random.IntN(maxKnights-small-last) < sampled {
			cases = append(cases, n)
		}
	}
	return cases
}

func judgeKnights(n int, words []string) string {
	numbers := make([]int, len(words))
	for i, word := range words {
		var err error
		if numbers[i], err = strconv.Atoi(word); err != nil {
			return textio.Quote(word) + " is not a whole number within the judge's range"
		}
	}
	if len(numbers)%2 != 0 {
		return fmt.Sprintf("the answer is %d numbers, and the program printed %d", 2*n, len(numbers))
	}
	var answer []grid.Point
	for pair := range slices.Chunk(numbers, 2) {
		answer = append(answer, grid.Point{X: pair[0], Y: pair[1]})
	}
	verdict, err := check.Knights(context.Background(), n, answer, closure.Options{})
	if err != nil {
		return err.Error()
	}
	return verdict.Fault
}

// smallerCounts yields every smaller n. Those that have passed are not run again.
func smallerCounts(n int, _ []string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for smaller := n - 1; smaller >= 1 && yield(smaller); {
			smaller--
		}
	}
}
