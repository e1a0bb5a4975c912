package table

import (
	"cmp"
	"slices"

	"example.com/gridlab/bench/internal/engine/stats"
)

// Growth is how the times of one case rise with its size.
type Growth struct {
	Case   string
	Curves []Curve
}

// Curve is one contender's medians at two or more sizes.
type Curve struct {
	Contender    string
	Sizes, Times []float64
	Exponent     float64
}

func (c *Problem) fitGrowth() {
	var names []string
	byName := map[string][]*Row{}
	for _, each := range c.Cases {
		if byName[each.Name] == nil {
			names = append(names, each.Name)
		}
		byName[each.Name] = append(byName[each.Name], each)
	}
	for _, name := range names {
		if curves := fitCurves(byName[name]); len(curves) > 0 {
			c.Growth = append(c.Growth, Growth{name, curves})
		}
	}
}

func fitCurves(cases []*Row) (fitted []Curve) {
	slices.SortStableFunc(cases, func(a, b *Row) int { return cmp.Compare(a.N, b.N) })
	// A file made with go test -cpu 1,2 has each size twice.
	cases = slices.CompactFunc(cases, func(a, b *Row) bool { return a.N == b.N })
	place := map[string]int{}
	for _, c := range cases {
		for _, cell := range c.Timed() {
			if c.N == 0 || cell.Time().Center <= 0 {
				continue
			}
			if _, seen := place[cell.Column]; !seen {
				place[cell.Column], fitted = len(fitted), append(fitted, Curve{Contender: cell.Column})
			}
			curve := &fitted[place[cell.Column]]
			curve.Sizes, curve.Times = append(curve.Sizes, float64(c.N)), append(curve.Times, cell.Time().Center)
		}
	}
	fitted = slices.DeleteFunc(fitted, func(curve Curve) bool { return len(curve.Sizes) < 2 })
	for i, curve := range fitted {
		fitted[i].Exponent = stats.Exponent(curve.Sizes, curve.Times)
	}
	return fitted
}
