package reach

import "slices"

// start is what a program does before its first benchmark.
type start struct {
	// roots may do more than compute a value of their own.
	roots []*decl
	// felt has all that they may run, which any benchmark may feel. So it has what decides the size
	// of a variable's value, since that sets the pace of the garbage collector.
	felt *closure
	// setAtStart has the variables that those may change, and aliases says of each which others may share its memory.
	setAtStart map[string]bool
	aliases    map[string][]string
	// steps has the keys of what must run in order: the roots, and the variables that read what they set.
	steps []string
}

// start sorts out the variables. Most only build their own value, and matter only to its users.
func (g *graph) start() *start {
	s := &start{}
	var heavy []*decl
	runs := map[*decl]*closure{}
	for _, d := range g.all {
		switch d.kind {
		case active:
			s.roots = append(s.roots, d)
		case initialised:
			runs[d] = g.run(d)
			does := runs[d].does
			if does&acts != 0 || does&lendsSlices != 0 && does&storesInSlices != 0 {
				s.roots = append(s.roots, d)
			} else if does&allocates != 0 && d.holdsMemory {
				heavy = append(heavy, d)
			}
		case passive:
		}
	}
	s.roots = append(s.roots, g.testFunctions(g.Tests)...)
	s.felt = g.run(slices.Concat(s.roots, heavy)...)
	s.findState(g)
	for _, d := range g.all {
		readsState := func(step *decl) bool {
			return slices.ContainsFunc(step.reads, func(key string) bool { return s.setAtStart[key] })
		}
		if slices.Contains(s.roots, d) || runs[d] != nil && slices.ContainsFunc(runs[d].decls, readsState) {
			s.steps = append(s.steps, d.key)
		}
	}
	return s
}

func (s *start) findState(g *graph) {
	s.aliases = map[string][]string{}
	_, set := s.variablesOf(g, s.felt)
	for _, d := range s.felt.decls {
		for _, key := range d.fills {
			set[key] = true
		}
		// One that it hands on may end up in any other that it sets.
		shared := slices.DeleteFunc(slices.Clone(d.writes), func(key string) bool { return !g.byKey[key].holdsMemory })
		if slices.ContainsFunc(shared, func(key string) bool { return slices.Contains(d.reads, key) }) {
			for _, key := range shared {
				s.aliases[key] = append(s.aliases[key], shared...)
			}
		}
	}
	s.setAtStart = set
}
