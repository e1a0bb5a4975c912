package stress

import (
	"cmp"
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/judge/explain"
	"example.com/gridlab/bench/internal/judge/input"
	"example.com/gridlab/impl/leaper"
)

// The limits that write-ups give for the judge.
const (
	maxQueries = 10_000
	maxValue   = 1_000_000_000
)

var leaperProblem = problem[[]leaper.Query]{
	cases: leaperCases, write: input.WriteLeaper, smaller: smallerBatches,
	answer: func(batch []leaper.Query) string {
		var text strings.Builder
		for _, q := range batch {
			fmt.Fprintln(&text, input.YesNo(leaper.Reachable(q)))
		}
		return text.String()
	},
	judge: func(batch []leaper.Query, words []string) string {
		if len(words) != len(batch) {
			return fmt.Sprintf("the answer is one word for each query, %d in all, and the program printed %d", len(batch), len(words))
		}
		wrong := wrongQueries(batch, words)
		switch {
		case len(wrong) == 0:
			return ""
		case len(batch) == 1:
			return explain.Leaper(wrong[0])
		}
		return fmt.Sprintf("for %v: %s", values(wrong[0]), explain.Leaper(wrong[0]))
	},
}

func wrongQueries(batch []leaper.Query, words []string) (wrong []leaper.Query) {
	for i, q := range batch[:min(len(batch), len(words))] {
		if !strings.EqualFold(words[i], input.YesNo(leaper.Reachable(q))) {
			wrong = append(wrong, q)
		}
	}
	return wrong
}

func query(v [4]int64) leaper.Query  { return leaper.Query{P: v[0], Q: v[1], X: v[2], Y: v[3]} }
func values(q leaper.Query) [4]int64 { return [4]int64{q.P, q.Q, q.X, q.Y} }

// bySize puts small magnitudes first, and positive before negative.
func bySize(a, b leaper.Query) int {
	size := func(q leaper.Query) (sum int64) {
		for _, v := range values(q) {
			sum += max(8*v, -9*v)
		}
		return sum
	}
	return cmp.Compare(size(a), size(b))
}

// combinations returns every query of these legs and targets, smallest first.
func combinations(legs, targets []int64) (all []leaper.Query) {
	for i := range len(legs) * len(legs) * len(targets) * len(targets) {
		pick := func(from []int64) int64 { v := from[i%len(from)]; i /= len(from); return v }
		all = append(all, query([4]int64{pick(legs), pick(legs), pick(targets), pick(targets)}))
	}
	slices.SortStableFunc(all, bySize)
	return all
}

func upTo(limit int64) (list []int64) {
	for v := -limit; v <= limit; v++ {
		list = append(list, v)
	}
	return list
}

func leaperCases(random *rand.Rand) [][]leaper.Query {
	cases := [][]leaper.Query{
		{query([4]int64{2, 3, 0, 2}), query([4]int64{1, 3, 5, 10})},
		{query([4]int64{2, 1, 3, 3}), query([4]int64{1, 1, 0, 1}), query([4]int64{1, 0, -2, 3})},
		{{}},
	}
	cases = slices.AppendSeq(cases, slices.Chunk(combinations(upTo(6), upTo(10)), maxQueries))
	extremes := []int64{0, 1, -1, 2, maxValue / 2, maxValue - 1, 1 - maxValue, maxValue, -maxValue}
	cases = append(cases, combinations(extremes, extremes))
	within := func(limit int64) int64 { return random.Int64N(2*limit+1) - limit }
	for _, limit := range []int64{30, 1000, 100_000, maxValue, maxValue} {
		batch := make([]leaper.Query, maxQueries)
		for i := range batch {
			// Without a common factor, a large query would hardly ever test the gcd.
			g := 1 + random.Int64N(max(limit>>random.IntN(30), 1))
			batch[i] = query([4]int64{g * within(limit/g), g * within(limit/g), g * within(limit/g), g * within(limit/g)})
			if random.IntN(8) == 0 {
				batch[i].Y = within(limit)
			}
		}
		cases = append(cases, batch)
	}
	// These are the slowest for Euclid's algorithm, by division and by subtraction.
	slowest := make([]leaper.Query, maxQueries)
	for i := range slowest {
		legs := [][2]int64{{701_408_733, 433_494_437}, {maxValue - 1, 1}}[i%2]
		slowest[i] = query([4]int64{legs[0], legs[1], within(maxValue), within(maxValue)})
	}
	return append(cases, slowest)
}

func smallerBatches(batch []leaper.Query, words []string) iter.Seq[[]leaper.Query] {
	if len(batch) == 1 {
		return slices.Chunk(smallerQueries(batch[0]), 1)
	}
	return func(yield func([]leaper.Query) bool) {
		if wrong := wrongQueries(batch, words); len(wrong) > 0 && !yield([]leaper.Query{slices.MinFunc(wrong, bySize)}) {
			return
		}
		if !yield(batch[:1]) || !yield(batch[len(batch)-1:]) {
			return
		}
		// Leave out a half, then a quarter, and so on. A fault may need several queries.
		for size := len(batch) / 2; size >= max(len(batch)/16, 1); size /= 2 {
			for end := len(batch); end > 0; end -= size {
				if !yield(slices.Concat(batch[:max(end-size, 0)], batch[end:])) {
					return
				}
			}
		}
	}
}

func smallerQueries(q leaper.Query) []leaper.Query {
	v := values(q)
	var candidates []leaper.Query
	if g := new(big.Int).GCD(nil, nil, big.NewInt(q.P), big.NewInt(q.Q)).Int64(); g > 0 {
		candidates = append(candidates, query([4]int64{q.P / g, q.Q / g, q.X / g, q.Y / g}), query([4]int64{q.P, q.Q, q.X % (2 * g), q.Y % (2 * g)}))
	}
	for i, old := range v {
		replacements := []int64{0, 1, 2, -old}
		for step := old / 2; step != 0; step /= 2 {
			replacements = append(replacements, old-step, old-step&^1)
		}
		for _, replacement := range replacements {
			changed := v
			changed[i] = replacement
			candidates = append(candidates, query(changed))
		}
	}
	slices.SortStableFunc(candidates, bySize)
	return slices.DeleteFunc(candidates, func(c leaper.Query) bool { return bySize(c, q) >= 0 })
}
