package profiler

import (
	"strings"

	"github.com/pmezard/go-difflib/difflib"
)

// The sides of a difference.
const (
	oldSide = iota
	newSide
)

// site is the lines of a function that stand for each other on the two sides. Mostly that is one on each.
type site struct {
	*alignment
	// from and to bound them on each side. A side that has none has an empty range.
	from, to [2]int
	// isTouched is true if their text differs.
	isTouched bool
}

// alignment is a function on both sides, of which one may lack it.
type alignment struct {
	sides  [2]*function
	sites  []*site
	byLine [2]map[int]*site
}

// align matches the lines of a function through their diff. Indentation does not count.
func align(sides [2]*function) *alignment {
	a := &alignment{sides: sides, byLine: [2]map[int]*site{{}, {}}}
	var texts [2][]string
	var firsts [2]int
	for side, f := range sides {
		for line := 0; f != nil && line <= f.last-f.first; line++ {
			firsts[side], texts[side] = f.first, append(texts[side], strings.TrimSpace(f.file.line(f.first+line)))
		}
	}
	for _, op := range difflib.NewMatcherWithJunk(texts[oldSide], texts[newSide], false, nil).GetOpCodes() {
		from, counts := [2]int{firsts[oldSide] + op.I1, firsts[newSide] + op.J1}, [2]int{op.I2 - op.I1, op.J2 - op.J1}
		// Where lines were replaced by more or fewer, nobody can say which stands for which.
		if counts[oldSide] != counts[newSide] && min(counts[oldSide], counts[newSide]) > 0 {
			a.add(from, counts, true)
			continue
		}
		each := [2]int{min(counts[oldSide], 1), min(counts[newSide], 1)}
		for i := range max(counts[oldSide], counts[newSide]) {
			a.add([2]int{from[oldSide] + i*each[oldSide], from[newSide] + i*each[newSide]}, each, op.Tag != 'e')
		}
	}
	return a
}

func (a *alignment) add(from, counts [2]int, isTouched bool) {
	s := &site{a, from, [2]int{from[oldSide] + counts[oldSide], from[newSide] + counts[newSide]}, isTouched}
	for side := range from {
		for line := s.from[side]; line < s.to[side]; line++ {
			a.byLine[side][line] = s
		}
	}
	a.sites = append(a.sites, s)
}

// at returns the site of a line. One that the source does not have, as under //line, gets its own.
func (a *alignment) at(side, line int) *site {
	if a.byLine[side][line] == nil {
		var from, counts [2]int
		for other, f := range a.sides {
			if f != nil && a.byLine[other][line] == nil {
				from[other], counts[other] = line, 1
			}
		}
		a.add(from, counts, false)
	}
	return a.byLine[side][line]
}

func (s *site) has(side int) bool { return s.from[side] < s.to[side] }
