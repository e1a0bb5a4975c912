package bisect

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/sys/checkout"
)

// Curve is a series over the commits of the history that were looked at.
type Curve struct {
	Series
	Points []Point
}

// Point is a commit as a ratio to the first of its curve, with a 95% interval.
type Point struct {
	checkout.Commit
	// Place counts the commits before it in the history.
	Place int
	// All three are ∞ where a count has risen from 0.
	Ratio, Low, High float64
	// IsStep is true if it is one, or has merged one.
	IsStep bool
}

// curves has one for each series that changed. If every commit was measured, it has all times too.
func (l *line) curves(steps []Step) (curves []Curve) {
	series := slices.Clone(l.followed)
	for _, name := range slices.SortedFunc(maps.Keys(l.rows), compareNames) {
		if s := (Series{name, records.UnitTime}); l.Every && l.leads[s] == nil {
			series = append(series, s)
		}
	}
	for _, s := range series {
		c, levels := Curve{Series: s}, levelsOf(l.linksOf(s))
		for _, place := range slices.Sorted(maps.Keys(levels)) {
			at, commit := levels[place], l.commits[place]
			margin := math.Exp(math.Sqrt(at.variance))
			c.Points = append(c.Points, Point{commit, place, at.ratio, at.ratio / margin, at.ratio * margin, slices.ContainsFunc(steps, func(step Step) bool {
				return step.Series == s && (step.Commit.Hash == commit.Hash || step.Merge != nil && step.Merge.Hash == commit.Hash)
			})})
		}
		if len(c.Points) > 1 {
			curves = append(curves, c)
		}
	}
	return curves
}

// level is a ratio between two commits. variance is the square of its interval's half-width, in logarithms.
type level struct{ ratio, variance float64 }

// links has, for each place, the levels of others against it.
type links map[int]map[int]level

// add keeps the most precise of those between two places.
func (all links) add(from, to int, l level) {
	for _, link := range []struct {
		from, to int
		ratio    float64
	}{{from, to, l.ratio}, {to, from, 1 / l.ratio}} {
		if all[link.from] == nil {
			all[link.from] = map[int]level{}
		}
		if known, isKnown := all[link.from][link.to]; !isKnown || l.variance < known.variance {
			all[link.from][link.to] = level{link.ratio, l.variance}
		}
	}
}

// linksOf takes every pair that was sampled in the same rounds, or that no change can tell apart.
func (l *line) linksOf(s Series) links {
	all := links{}
	for _, row := range l.rows[s.Name] {
		for i, v := range row.Versions {
			for _, commit := range v.Commits[1:] {
				all.add(l.placeOf[v.Commits[0]], l.placeOf[commit], level{ratio: 1})
			}
			for at, earlier := range row.Versions[:i] {
				// Across a change of the benchmark, only neighbours have run each other's tests.
				if at+1 < i && slices.ContainsFunc(row.Versions[at+1:i+1], func(v Version) bool { return v.Crossed != nil }) {
					continue
				}
				c := row.compare(earlier, v, s.Unit, l.units)
				if c.Measure == nil {
					continue
				}
				between := level{ratio: c.Change.Ratio}
				if c.Change.HasInterval() {
					between.variance = math.Pow(math.Log(c.Change.High/c.Change.Low)/2, 2)
				}
				all.add(l.placeOf[c.older()], l.placeOf[c.newer()], between)
			}
		}
	}
	return all
}

// levelsOf sets each place against the first, by the most precise chain of links (Dijkstra's method).
func levelsOf(all links) map[int]level {
	levels := map[int]level{}
	if len(all) == 0 {
		return levels
	}
	for open := map[int]level{slices.Min(slices.Collect(maps.Keys(all))): {ratio: 1}}; len(open) > 0; {
		nearest := slices.MinFunc(slices.Sorted(maps.Keys(open)), func(a, b int) int { return cmp.Compare(open[a].variance, open[b].variance) })
		at := open[nearest]
		levels[nearest] = at
		delete(open, nearest)
		for place, link := range all[nearest] {
			// A chain through a count of 0 gives no ratio.
			next := level{at.ratio * link.ratio, at.variance + link.variance}
			if _, isDone := levels[place]; isDone || math.IsNaN(next.ratio) {
				continue
			}
			if known, isOpen := open[place]; !isOpen || next.variance < known.variance {
				open[place] = next
			}
		}
	}
	return levels
}
