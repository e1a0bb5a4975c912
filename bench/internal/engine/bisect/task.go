package bisect

import (
	"math"
	"slices"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/stats"
)

// span is a range of a line's commits, by their places. Its change is that from the first to the last.
type span struct{ from, to int }

// task is one thing to find out about a series.
type task struct {
	kind
	Series
	span
	// least is the size that a step must exceed, and expected the change that was seen over the span.
	least    float64
	expected change
	// parts is how many a split is to make.
	parts int
	// inFull is true if its splits need samples at full length.
	inFull bool
}

type kind int

const (
	surveying kind = iota
	// scanning takes the next few commits of a span, and looks at all of a benchmark's units.
	scanning
	splitting
	confirming
)

func (t task) purpose() Purpose {
	if t.kind == splitting && t.inFull {
		return Survey
	}
	return []Purpose{Survey, Survey, Split, Confirm}[t.kind]
}

const (
	// firstParts is for the first split of a range. Steps in one part may hide each other, so it has more than two.
	firstParts = 4
	// scanLength is how many commits a scan takes in the same rounds.
	scanLength = 6
	// mostOf is the share of a range's change that makes a step, even if that is just below the threshold.
	mostOf = 0.75
)

// places returns those of the commits that a task needs now. There are none if it cannot be done.
func (l *line) places(t task) []int {
	isUsable := func(place int) bool { return l.isUsable(l.commits[place].Hash, t.Name) }
	switch {
	case t.kind == scanning:
		var places []int
		for place := t.from; place <= t.to && len(places) < scanLength; place++ {
			if isUsable(place) {
				places = append(places, place)
			}
		}
		return places
	case !isUsable(t.from) || !isUsable(t.to):
		return nil
	case t.kind == splitting:
		return splitAt(t.span, t.parts, isUsable)
	}
	return []int{t.from, t.to}
}

// splitAt returns a span's ends, and usable places between them. Each halves the longest stretch
// that is left, which keeps away from commits that are known not to build: their neighbours often do not.
func splitAt(s span, parts int, isUsable func(place int) bool) []int {
	places := []int{s.from, s.to}
	for range parts - 1 {
		var longest span
		for start, place := s.from, s.from+1; place <= s.to; place++ {
			if isUsable(place) && !slices.Contains(places, place) {
				continue
			}
			if place-start > max(longest.to-longest.from, 1) {
				longest = span{start, place}
			}
			start = place
		}
		if longest != (span{}) {
			places = append(places, (longest.from+longest.to)/2)
		}
	}
	return slices.Sorted(slices.Values(places))
}

// hasEnough reports whether more rounds of a change would hardly alter what a task does with it.
func (t task) hasEnough(c change, unit string) bool {
	switch t.kind {
	case splitting:
		// It is enough to find the largest part. A survey of the gaps will show the others.
		return c.isClear(t.least, max(t.least, t.expected.size()/2))
	case confirming:
		// Two rounds may agree so closely by chance that their interval says too much.
		return c.Change.Samples > stats.MinRounds && c.Change.Settled(math.Expm1(t.least), 1)
	}
	return c.isClear(t.least, t.least) || unit != records.UnitTime && c.size() <= t.least
}

// follows reports whether a part of a split may hold a step.
func (t task) follows(part change, all []change) bool {
	if part.Measure == nil {
		return len(all) == 1 // nothing else reaches the benchmark
	}
	isAlike := func(c change) bool { return c.Measure != nil && c.rises() == t.expected.rises() }
	isLargest := isAlike(part) && !slices.ContainsFunc(all, func(c change) bool { return isAlike(c) && c.size() > part.size() })
	return part.largestSize() > t.least && (part.isLikely() || isLargest)
}
