package reach

import (
	"maps"
	"slices"
)

// These two stand beside variables, as state that one benchmark can leave to the next.
const (
	fileState    = "files"
	processState = "the process"
)

// benchmark is a benchmark function on one side.
type benchmark struct {
	name string
	// reach is all that it may run, and does what it may do by itself.
	reach         *closure
	does          effect
	reads, writes map[string]bool
}

func (s *side) newBenchmark(d *decl) *benchmark {
	b := &benchmark{name: d.shortName(), reach: s.reach(d)}
	b.does = b.reach.does
	// It may run whatever code the start has left in a variable, or with the library.
	if s.felt.does&setsProcess != 0 || slices.ContainsFunc(b.reach.decls, func(d *decl) bool { return d.holdsCode && s.setAtStart[d.key] }) {
		b.reach = s.reach(append([]*decl{d}, s.roots...)...)
	}
	b.reads, b.writes = s.variablesOf(s.graph, b.reach)
	for open := slices.Collect(maps.Keys(b.writes)); len(open) > 0; open = open[1:] {
		for _, alias := range s.aliases[open[0]] {
			if !b.writes[alias] {
				b.writes[alias], open = true, append(open, alias)
			}
		}
	}
	if b.reads[processState] = true; b.does&setsProcess != 0 {
		b.writes[processState] = true
	}
	if b.reach.does&(opensFiles|findsFiles) != 0 {
		b.reads[fileState] = true
	}
	if b.reach.does&writesFiles != 0 {
		b.writes[fileState] = true
	}
	return b
}

func (s *start) variablesOf(g *graph, c *closure) (reads, writes map[string]bool) {
	reads, writes = map[string]bool{}, map[string]bool{}
	for _, d := range c.decls {
		for _, key := range d.reads {
			reads[key] = true
		}
		for _, key := range d.writes {
			writes[key] = true
		}
		for _, key := range d.lends {
			if v := g.byKey[key]; v.holdsClosure || v.holdsCode && s.setAtStart[key] || c.does&storesInSlices != 0 {
				writes[key] = true
			}
		}
	}
	return reads, writes
}

// feels reports whether a benchmark may run differently for what a writer leaves in some state.
// Memory that stays alive changes the collector's pace, unless the benchmark replaces it.
func (s *side) feels(b, writer *benchmark, state string) bool {
	variable := s.byKey[state]
	return b.reads[state] || variable != nil && variable.holdsMemory && writer.storesReferences() && !b.writes[state]
}

func (b *benchmark) storesReferences() bool { return b.reach.does&storesReferences != 0 }

// spread chooses the benchmarks that feel what a chosen one before them writes. It reports
// whether there were any.
func (s *side) spread(chosen map[string]string) (found bool) {
	writers := map[string]*benchmark{}
	leave := func(b *benchmark) {
		for state := range b.writes {
			if chosen[b.name] != "" && (writers[state] == nil || b.storesReferences()) {
				writers[state] = b
			}
		}
	}
	for _, b := range s.order {
		if s.Shuffled {
			leave(b)
		}
	}
	for _, b := range s.order {
		for _, state := range slices.Sorted(maps.Keys(writers)) {
			if chosen[b.name] == "" && s.feels(b, writers[state], state) {
				chosen[b.name], found = "it depends on "+state+", which "+writers[state].name+" may change first", true
			}
		}
		leave(b)
	}
	return found
}

// writersBefore names the benchmarks that come before one, and write what it feels.
func (s *side) writersBefore(name string) (writers []string) {
	at := slices.IndexFunc(s.order, func(b *benchmark) bool { return b.name == name })
	for _, b := range s.order[:max(at, 0)] {
		for state := range b.writes {
			if s.feels(s.order[at], b, state) {
				writers = append(writers, b.name)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(writers)))
}

// prepare adds the benchmarks that must run before those that are wanted.
func (s *side) prepare(wanted map[string]bool) (found bool) {
	for i, b := range slices.Backward(s.order) {
		later := s.order[i+1:]
		if !wanted[b.name] && slices.ContainsFunc(later, func(l *benchmark) bool { return wanted[l.name] && s.leavesSomething(b, l) }) {
			wanted[b.name], found = true, true
		}
	}
	return found
}

// leavesSomething reports whether a later benchmark may run differently without an earlier one.
func (s *side) leavesSomething(earlier, later *benchmark) bool {
	for state := range earlier.writes {
		if s.feels(later, earlier, state) {
			return true
		}
	}
	return earlier.does&startsGoroutines != 0
}
