package table

import (
	"cmp"
	"math"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
)

// Winner is the contender of a problem that was timed on the most cases, and among
// those has the least geometric mean. If every case comes in the usual size, only
// that size counts.
type Winner struct {
	Name  string
	Cases []*Row // those that count
	// Ties are the contenders on the same cases that it did not beat beyond noise.
	Ties []string
	// Over compares it with the problem's first contender and with the runner-up.
	Over []Margin
	// Losses are the cases, of any size, in which the fastest beat it beyond noise.
	Losses []*Row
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
func headline(cases []*Row, usualSize int) []*Row {
	usual, hasUsual := []*Row{}, map[string]bool{}
	for _, each := range cases {
		if each.N == usualSize {
			usual, hasUsual[each.Name] = append(usual, each), true
		}
	}
	if slices.ContainsFunc(cases, func(each *Row) bool { return !hasUsual[each.Name] }) {
		return cases
	}
	return usual
}

func (r *Ranking) findWinner(problem *Problem) {
	type score struct {
		cases  int
		logSum float64
	}
	cases, scores := problem.Headline, map[string]score{}
	for _, c := range cases {
		for _, cell := range c.Timed() {
			if s := scores[cell.Column]; c.Base.Time().Center > 0 {
				scores[cell.Column] = score{s.cases + 1, s.logSum + math.Log(cell.Time().Center/c.Base.Time().Center)}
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
	if m := margin(cases, timed[0], timed[1]); m != nil && m.Cases == scores[timed[0]].cases && m.Ratio < 1 {
		timed[0], timed[1] = timed[1], timed[0]
	}
	w := &Winner{Name: timed[0], Cases: cases}
	for place, rival := range timed[1:] {
		m := margin(cases, w.Name, rival)
		if m == nil {
			continue
		}
		shown, level := place == 0 || rival == plainest, m.Cases == scores[w.Name].cases && place < maxAllPairs
		if shown || level {
			r.count(m.Comparison)
		}
		if m.Verdict == stats.TooFew && place == 0 {
			problem.TooFew = true
			return
		}
		if shown {
			w.Over = slices.Insert(w.Over, 0, *m)
		}
		if level {
			w.level = append(w.level, *m)
		}
	}
	if len(w.Over) > 0 {
		problem.Winner = w
	}
}

// margin compares each round's geometric mean of two contenders' times, over the cases
// that both were timed on. It is nil if there are none.
func margin(cases []*Row, winner, rival string) *Margin {
	var times [][2][]float64
	rounds, allPaired := math.MaxInt, true
	for _, c := range cases {
		if x, y := c.Cell(winner).Time(), c.Cell(rival).Time(); x != nil && y != nil {
			a, b, paired := records.Pair(x.Series, y.Series)
			times, rounds, allPaired = append(times, [2][]float64{a, b}), min(rounds, len(a), len(b)), allPaired && paired
		}
	}
	if len(times) == 0 {
		return nil
	}
	means := func(side int) (each []float64) {
		for round := range rounds {
			sum := 0.0
			for _, pair := range times {
				sum += math.Log(pair[side][round])
			}
			each = append(each, math.Exp(sum/float64(len(times))))
		}
		return each
	}
	return &Margin{rival, len(times), new(stats.Compare(means(0), means(1), allPaired))}
}

// findTiesAndLosses needs the verdicts.
func (p *Problem) findTiesAndLosses() {
	if p.Winner == nil {
		return
	}
	for _, m := range p.Winner.level {
		if m.Verdict == stats.WithinNoise {
			p.Winner.Ties = append(p.Winner.Ties, m.Rival)
		}
	}
	for _, c := range p.Cases {
		if m := c.Cell(p.Winner.Name).Time(); m != nil && m.Change != nil && m.Change.Verdict == stats.Higher {
			p.Winner.Losses = append(p.Winner.Losses, c)
		}
	}
}
