package reach

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
)

// Choice sorts the benchmark functions of a package.
type Choice struct {
	// Functions has those of all sides, and Reasons says of each why the difference may affect it, or "".
	Functions []string
	Reasons   map[string]string
	// Digest is the same for any two choices that were made on the same code.
	Digest string
	// IsUnanalysed is true if the code of a side does not type-check. It may be in a newer Go than ours.
	IsUnanalysed bool

	difference
	// isWhole is true if the functions must all run, or none.
	isWhole bool
}

// side is one program, as far as it runs.
type side struct {
	*graph
	*start
	order  []*benchmark
	byName map[string]*benchmark
}

func (s *side) names() (names []string) {
	for _, b := range s.order {
		names = append(names, b.name)
	}
	return names
}

// Choose takes a package's program on each side, which is the zero value where a side lacks it,
// and the paths of the files that differ between any of them.
func (a *Analyser) Choose(programs []build.Program, changedFiles []string) Choice {
	c := Choice{Reasons: map[string]string{}, difference: difference{files: changedFiles}}
	var whyAll string
	for _, program := range programs {
		packages, err := a.load(program.Units)
		switch {
		case err != nil:
			whyAll, c.isWhole, c.IsUnanalysed = "its code cannot be analysed: "+err.Error(), true, true
			a.markAll(program)
		case len(packages) == 0:
			whyAll = cmp.Or(whyAll, "not every side has its package")
		default:
			c.sides = append(c.sides, a.newSide(newGraph(program, packages)))
		}
		// Leaving one out would change the order that a seed gives.
		c.Functions, c.isWhole = append(c.Functions, program.Benchmarks...), c.isWhole || program.Shuffled
		c.Digest = fmt.Sprintf("%x", digestOfAll(c.Digest, packages))
	}
	c.Functions = slices.Compact(slices.Sorted(slices.Values(c.Functions)))
	if c.IsUnanalysed && a.haveSameInputs(programs, changedFiles) {
		return c
	}
	if whyAll = cmp.Or(whyAll, c.ofRecipes()); whyAll == "" {
		c.choose(c.Reasons)
	}
	for _, name := range c.Functions {
		c.Reasons[name] = cmp.Or(whyAll, c.Reasons[name])
	}
	return c
}

// Needed returns some functions, and the others that must run first for the state that they leave.
func (c Choice) Needed(functions []string) []string {
	if c.isWhole && len(functions) > 0 {
		return c.Functions
	}
	wanted := map[string]bool{}
	for _, name := range functions {
		wanted[name] = true
	}
	c.untilSettled(func(s *side) bool { return s.prepare(wanted) })
	return slices.Sorted(maps.Keys(wanted))
}

// WithDependents returns some functions that were edited, and the others that may now be left another state.
func (c Choice) WithDependents(edited []string) []string {
	if c.IsUnanalysed && len(edited) > 0 {
		return c.Functions
	}
	reasons := map[string]string{}
	for _, name := range edited {
		reasons[name] = "it was edited"
	}
	c.addDependents(reasons)
	return slices.Sorted(maps.Keys(reasons))
}

// Units returns those that an unchanged function may report, besides times and allocations.
func (c Choice) Units(function string) (units []string) {
	if c.IsUnanalysed {
		return []string{records.AnyUnit}
	}
	if b := c.sides[0].byName[function]; b != nil {
		for _, d := range b.reach.decls {
			units = append(units, d.units...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(units)))
}

func (a *Analyser) newSide(g *graph) *side {
	s := &side{graph: g, start: g.start(), byName: map[string]*benchmark{}}
	a.mark(s.felt.decls)
	for _, d := range g.benchmarks {
		b := s.newBenchmark(d)
		s.order, s.byName[b.name] = append(s.order, b), b
		a.mark(b.reach.decls)
	}
	return s
}

// difference is the sides of a comparison.
type difference struct {
	sides []*side
	files []string
}

// ofRecipes returns why the sides differ for every benchmark, or "".
func (d difference) ofRecipes() string {
	for _, s := range d.sides {
		first := d.sides[0]
		for _, what := range slices.Sorted(maps.Keys(s.Recipe)) {
			if s.Recipe[what] != first.Recipe[what] {
				return "the sides differ in " + what
			}
		}
		if !slices.Equal(s.library, first.library) {
			return "the sides differ in the standard packages that they link"
		}
	}
	return ""
}

func (d difference) choose(chosen map[string]string) {
	for _, s := range d.sides {
		atStart := d.firstChange("start-up depends on ", s.felt.decls)
		if atStart == "" && !isInSameOrder(s.steps, d.sides[0].steps) {
			atStart = "start-up runs in another order"
		}
		atStart = cmp.Or(atStart, d.firstFile("start-up may read ", s.felt, s.felt))
		for _, b := range s.order {
			chosen[b.name] = cmp.Or(chosen[b.name], d.firstChange("it reaches ", b.reach.decls), atStart, d.firstFile("it may read ", b.reach, s.felt))
			// A goroutine that changed code starts or ends may outlive the benchmark.
			steers := func(one *decl) bool { return one.does&steersGoroutines != 0 && d.isChanged(one) }
			if b.does&startsGoroutines != 0 && slices.ContainsFunc(b.reach.decls, steers) {
				b.writes[processState] = true
			}
		}
	}
	d.addDependents(chosen)
}

// addDependents chooses the benchmarks that may be left another state by those before them.
func (d difference) addDependents(chosen map[string]string) {
	d.untilSettled(func(s *side) bool { return s.spread(chosen) })
	for _, s := range d.sides {
		if isInSameOrder(s.names(), d.sides[0].names()) {
			continue
		}
		own, first := s.writersBefore(), d.sides[0].writersBefore()
		for _, b := range s.order {
			if chosen[b.name] == "" && !slices.Equal(own[b.name], first[b.name]) {
				chosen[b.name] = "other benchmarks leave it their state"
			}
		}
	}
	d.untilSettled(func(s *side) bool { return s.spread(chosen) })
}

// isInSameOrder reports whether the words that two lists both have come in the same order.
func isInSameOrder(a, b []string) bool {
	common := func(words, others []string) []string {
		others = slices.Sorted(slices.Values(others))
		return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
			_, found := slices.BinarySearch(others, word)
			return !found
		})
	}
	return slices.Equal(common(a, b), common(b, a))
}

// untilSettled repeats a step, since what it finds on one side may have consequences on another.
func (d difference) untilSettled(step func(*side) (found bool)) {
	for found := true; found; {
		found = slices.ContainsFunc(d.sides, step)
	}
}

func (d difference) isChanged(one *decl) bool {
	return slices.ContainsFunc(d.sides, func(s *side) bool { return s.byKey[one.key] == nil || s.byKey[one.key].fingerprint != one.fingerprint })
}

func (d difference) firstFile(opening string, c, start *closure) string {
	if file := c.mayRead(d.files, start); file != "" {
		return opening + file + ", which changed"
	}
	return ""
}

// firstChange returns a reason with the first of some declarations that changed, or "".
func (d difference) firstChange(opening string, decls []*decl) string {
	if i := slices.IndexFunc(decls, d.isChanged); i >= 0 {
		return opening + decls[i].name + ", which changed"
	}
	return ""
}
