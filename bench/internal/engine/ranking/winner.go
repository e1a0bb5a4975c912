package ranking

import (
	"cmp"
	"math"
	"slices"

	"example.com/gridlab/bench/internal/engine/stats"
)

// Winner is the contender of a problem that was timed on the most cases, and among
// those has the least geometric mean. If every case comes in the usual size, only
// that size counts.
type Winner struct {
	Name  string
	Cases []*Case // those that count
	// Ties are the contenders on the same cases that it did not beat beyond noise.
	Ties []string
	// Over compares it with the problem's first contender and with the runner-up.
	Over []Margin
	// Losses are the cases, of any size, in which the fastest beat it beyond noise.
	Losses []*Case
	// level compares it with each contender that was timed on as many cases.
	level []Margin
}

// Margin is a rival's time over the winner's: in each round, the geometric mean over
// the cases that both were timed on.
type Margin struct {
	Rival string
	Cases int
	*stats.Comparison
}

// headline returns the cases of the usual size if every name has one, and otherwise all.
func headline(cases []*Case, usualSize int) []*Case {
	usual, hasUsual := []*Case{}, map[string]bool{}
	for _, each := range cases {
		if each.N == usualSize {
			usual, hasUsual[each.Name] = append(usual, each), true
		}
	}
	if slices.ContainsFunc(cases, func(each *Case) bool { return !hasUsual[each.Name] }) {
		return cases
	}
	return usual
}

func (r *Report) findWinner(problem *Problem) {
	type score struct {
		cases  int
		logSum float64
	}
	cases, scores := problem.Headline, map[string]score{}
	for _, c := range cases {
		for _, row := range c.Timed() {
			if s := scores[row.Contender]; c.Fastest.Time.Center > 0 {
				scores[row.Contender] = score{s.cases + 1, s.logSum + math.Log(row.Time.Center/c.Fastest.Time.Center)}
			}
		}
	}
	timed := slices.DeleteFunc(slices.Clone(problem.Contenders), func(name string) bool { return scores[name].cases == 0 })
	if len(timed) < 2 {
		return
	}
	plainest := timed[0]
	slices.SortStableFunc(timed, func(a, b string) int {
		return cmp.Or(scores[b].cases-scores[a].cases, cmp.Compare(scores[a].logSum, scores[b].logSum))
	})
	if a, b, shared := means(cases, timed[0], timed[1]); shared == scores[timed[0]].cases && stats.Compare(a, b, r.File.Paired()).Ratio < 1 {
		timed[0], timed[1] = timed[1], timed[0]
	}
	w := &Winner{Name: timed[0], Cases: cases}
	for place, rival := range timed[1:] {
		ours, theirs, shared := means(cases, w.Name, rival)
		shown, level := place == 0 || rival == plainest, shared == scores[w.Name].cases && place < maxAllPairs
		if shared == 0 || !shown && !level {
			continue
		}
		margin := Margin{rival, shared, r.compare(ours, theirs)}
		if margin.Verdict == stats.TooFew && place == 0 {
			problem.TooFew = true
			return
		}
		if shown {
			w.Over = slices.Insert(w.Over, 0, margin)
		}
		if level {
			w.level = append(w.level, margin)
		}
	}
	if len(w.Over) > 0 {
		problem.Winner = w
	}
}

// means returns each round's geometric mean of two contenders' times, over the cases
// that both were timed on.
func means(cases []*Case, first, second string) (a, b []float64, shared int) {
	var pairs [][2]*Row
	rounds := math.MaxInt
	for _, c := range cases {
		if x, y := c.Row(first), c.Row(second); x != nil && y != nil {
			pairs = append(pairs, [2]*Row{x, y})
			rounds = min(rounds, len(x.Times), len(y.Times))
		}
	}
	mean := func(side, round int) float64 {
		sum := 0.0
		for _, pair := range pairs {
			sum += math.Log(pair[side].Times[round])
		}
		return math.Exp(sum / float64(len(pairs)))
	}
	for round := 0; len(pairs) > 0 && round < rounds; round++ {
		a, b = append(a, mean(0, round)), append(b, mean(1, round))
	}
	return a, b, len(pairs)
}

// findTiesAndLosses needs the verdicts.
func (p *Problem) findTiesAndLosses() {
	if p.Winner == nil {
		return
	}
	for _, margin := range p.Winner.level {
		if margin.Verdict == stats.WithinNoise {
			p.Winner.Ties = append(p.Winner.Ties, margin.Rival)
		}
	}
	for _, c := range p.Cases {
		if row := c.Row(p.Winner.Name); row != nil && row.Ratio != nil && row.Ratio.Verdict == stats.Higher {
			p.Winner.Losses = append(p.Winner.Losses, c)
		}
	}
}
