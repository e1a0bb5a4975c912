package stress

import (
	"context"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/gridfile"
	"example.com/gridlab/bench/internal/judge/check"
	"example.com/gridlab/impl/closure"
	"example.com/gridlab/impl/seed"
)

// maxKnights is the judge's limit.
const maxKnights = 1000

var knightsProblem = problem[int]{
	cases: knightsCases, judge: judgeKnights, answer: knightsAnswer,
	write: func(w io.Writer, n int) { fmt.Fprintln(w, n) },
	describe: func(n int) string {
		return fmt.Sprintf("any %d distinct knights whose closure has at least %d cells", n, seed.Required(n))
	},
	// Every smaller n has passed already.
	smaller: func(int, []string) iter.Seq[int] { return slices.Values([]int{}) },
}

func knightsCases(*rand.Rand) (cases []int) {
	for n := 1; n <= maxKnights; n++ {
		cases = append(cases, n)
	}
	return cases
}

func knightsAnswer(n int) string {
	var text strings.Builder
	// Neither can fail, since n is within the judge's limits.
	knights, _ := seed.Best(n)
	_ = gridfile.WritePoints(&text, slices.Values(knights), ' ')
	return text.String()
}

func judgeKnights(n int, words []string) string {
	answer := check.Parse(words)
	if answer.Fault != "" {
		return answer.Fault
	}
	verdict, err := check.Knights(context.Background(), n, answer.Points, closure.Options{})
	if err != nil {
		return err.Error()
	}
	return verdict.Fault
}
