package profiler

import (
	"maps"
	"slices"
	"strings"
)

// Change is what a function costs. That includes its calls into libraries, but not those to the
// user's other functions.
type Change struct {
	Function string `json:"function"`
	Cost
	// Lines are those whose cost changed most.
	Lines []Line `json:"lines"`
	// Listing has its source on both sides, if that is known.
	Listing *Listing `json:"-"`
}

// Spot is a line of the user's code.
type Spot struct {
	// Position is file:line, from the top of the repository.
	Position string `json:"position"`
	Function string `json:"function"`
	// IsOld is true if that is a line of the old side, and not of the new.
	IsOld  bool   `json:"old_side,omitempty"`
	Source string `json:"source"`
	// IsTouched is true if the change itself wrote, altered or removed it.
	IsTouched bool `json:"touched"`
}

// Line is the cost of a line. Where several were replaced by more or fewer, it is that of all, at the dearest.
type Line struct {
	Spot
	Cost
	// Callee, if set, is the library's function in which most of the change lies.
	Callee string `json:"callee,omitempty"`
}

const mostFunctions, mostLines = 6, 3

// changedFunctions returns those whose cost changed most, without their lines.
func (r *rounds) changedFunctions() []Change {
	names := map[string]bool{}
	r.eachSample(func(_ int, s sample) { names[s.function()] = true })
	var changes []Change
	for _, name := range slices.Sorted(maps.Keys(names)) {
		changes = append(changes, Change{Function: name, Lines: []Line{}, Cost: r.costOf(func(_ int, s sample) bool { return s.function() == name })})
	}
	if changes = significant(changes, r.least()); len(changes) == 0 {
		return []Change{}
	}
	return weighty(changes, changes[0].Cost, mostFunctions)
}

func (r *rounds) eachSample(take func(side int, s sample)) {
	for side, recordings := range r.recordings {
		for _, recording := range recordings {
			for _, s := range recording.samples {
				take(side, s)
			}
		}
	}
}

// addLines gives a function its listing, and the lines whose cost changed.
func (r *rounds) addLines(c *Change) {
	var a *alignment
	// These are means over the rounds: what each line costs a side, and what each call adds on the new one.
	lineCosts, callChanges := [2]map[int]float64{{}, {}}, map[*site]map[string]float64{}
	r.eachSample(func(side int, s sample) {
		if len(s.places) == 0 || s.function() != c.Function {
			return
		}
		at, cost := r.siteOf(side, s.places[0]), s.cost/float64(r.count())
		if a = at.alignment; callChanges[at] == nil {
			callChanges[at] = map[string]float64{}
		}
		lineCosts[side][s.places[0].line] += cost
		callChanges[at][s.callee] += cost * float64(2*side-1)
	})
	if a == nil {
		return
	}
	var lines []Line
	for _, at := range a.sites {
		if callChanges[at] == nil {
			continue
		}
		line := Line{Cost: r.costOf(func(side int, s sample) bool { return len(s.places) > 0 && r.siteOf(side, s.places[0]) == at })}
		line.Spot = at.dearestSpot(line.Cost, lineCosts)
		for callee, change := range callChanges[at] {
			if change/line.change() > 0.5 && (line.Callee == "" || change/callChanges[at][line.Callee] > 1) {
				line.Callee = callee
			}
		}
		lines = append(lines, line)
	}
	c.Lines, c.Listing = append(c.Lines, weighty(significant(lines, r.least()), c.Cost, mostLines)...), listingOf(a, lineCosts)
}

// dearestSpot takes the new side, unless the lines that got cheaper were changed or removed.
func (s *site) dearestSpot(c Cost, lineCosts [2]map[int]float64) Spot {
	side := newSide
	if !s.has(newSide) || s.isTouched && s.has(oldSide) && c.change() < 0 {
		side = oldSide
	}
	dearest := s.from[side]
	for line := dearest; line < s.to[side]; line++ {
		if lineCosts[side][line] > lineCosts[side][dearest] {
			dearest = line
		}
	}
	return s.spot(side, dearest)
}

func (s *site) spot(side, line int) Spot {
	p := place{s.sides[side], line}
	return Spot{p.String(), p.name, side == oldSide, p.text(), s.isTouched}
}

// Listing is a function's source on both sides, line by line.
type Listing struct {
	Files [2]string
	Rows  []ListingRow
}

// ListingRow has lines that stand for each other. One with no Number is missing on its side.
type ListingRow struct {
	Sides     [2]ListingLine
	IsTouched bool
}

// ListingLine is a line with its cost.
type ListingLine struct {
	Number int
	Text   string
	Cost   float64
}

func listingOf(a *alignment, lineCosts [2]map[int]float64) *Listing {
	l := &Listing{}
	for _, s := range a.sites {
		for i := range max(s.to[oldSide]-s.from[oldSide], s.to[newSide]-s.from[newSide]) {
			row := ListingRow{IsTouched: s.isTouched}
			for side, f := range a.sides {
				if line := s.from[side] + i; line < s.to[side] {
					row.Sides[side], l.Files[side] = ListingLine{line, strings.ReplaceAll(f.file.line(line), "\t", "    "), lineCosts[side][line]}, f.file.name
				}
			}
			l.Rows = append(l.Rows, row)
		}
	}
	return l
}
