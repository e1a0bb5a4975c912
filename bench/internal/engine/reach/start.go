package reach

import "slices"

// start is what a program does before its first benchmark, as far as all of them may feel it.
type start struct {
	// roots may do anything, so all that they reach counts as part of every benchmark.
	roots []*decl
	// heavy has what decides the size of a variable's value. That sets the pace of the garbage
	// collector, also for a benchmark that never looks at it.
	heavy []*decl
}

// start sorts out the variables. Most only build their own value, and matter only to its users.
func (g *graph) start() (s start) {
	for _, d := range g.all {
		switch d.kind {
		case active:
			s.roots = append(s.roots, d)
		case initialised:
			run, does := g.runDirectly(d)
			if does&acts != 0 || does&lendsSlices != 0 && does&storesInSlices != 0 {
				s.roots = append(s.roots, d)
			} else if does&allocates != 0 && d.holdsMemory {
				s.heavy = append(s.heavy, run...)
			}
		case passive:
		}
	}
	s.roots = append(s.roots, g.testFunctions(g.Tests)...)
	return s
}

// runDirectly returns what computes a variable's value, provided that none of it acts.
func (g *graph) runDirectly(variable *decl) (run []*decl, does effect) {
	c := &closure{has: map[*decl]bool{}}
	c.add(variable)
	for next := 0; next < len(c.decls) && does&acts == 0; next++ {
		does |= c.decls[next].direct.does
		for _, key := range c.decls[next].direct.uses {
			c.add(g.byKey[key])
		}
	}
	return c.decls, does
}

// hasOrderOf reports whether the roots that both have are run in the same order.
func (s start) hasOrderOf(other start) bool {
	return slices.EqualFunc(s.roots, other.roots, func(a, b *decl) bool { return a.key == b.key })
}
