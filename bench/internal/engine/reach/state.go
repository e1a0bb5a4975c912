package reach

import (
	"iter"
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

// keeps reports whether what a benchmark writes to some state may stay alive on the heap. That changes
// the collector's pace for later ones, unless they replace it.
func (s *side) keeps(writer *benchmark, state string) bool {
	variable := s.byKey[state]
	return variable != nil && variable.holdsMemory && writer.reach.does&storesReferences != 0
}

// legacy is what some benchmarks leave to later ones.
type legacy struct {
	// writers has those of each state, and keepers those whose memory may stay alive in it.
	writers, keepers map[string][]string
	// kept has the keys of keepers, in the order in which they came.
	kept []string
}

func newLegacy() *legacy {
	return &legacy{writers: map[string][]string{}, keepers: map[string][]string{}}
}

func (l *legacy) add(s *side, b *benchmark) {
	for _, state := range slices.Sorted(maps.Keys(b.writes)) {
		if l.writers[state] = append(l.writers[state], b.name); !s.keeps(b, state) {
			continue
		}
		if l.keepers[state] = append(l.keepers[state], b.name); len(l.keepers[state]) == 1 {
			l.kept = append(l.kept, state)
		}
	}
}

// feltBy yields each state for which a benchmark may run differently, with those who left it.
func (l *legacy) feltBy(b *benchmark) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for _, state := range slices.Sorted(maps.Keys(b.reads)) {
			if l.writers[state] != nil && !yield(state, l.writers[state]) {
				return
			}
		}
		for _, state := range l.kept {
			if !b.writes[state] && !yield(state, l.keepers[state]) {
				return
			}
		}
	}
}

// spread chooses the benchmarks that feel what a chosen one before them writes. It reports
// whether there were any.
func (s *side) spread(chosen map[string]string) (found bool) {
	left := newLegacy()
	for _, b := range s.order {
		if s.Shuffled && chosen[b.name] != "" {
			left.add(s, b)
		}
	}
	for _, b := range s.order {
		for state, writers := range left.feltBy(b) {
			if chosen[b.name] == "" {
				chosen[b.name], found = "it depends on "+state+", which "+writers[0]+" may change first", true
			}
			break
		}
		if chosen[b.name] != "" {
			left.add(s, b)
		}
	}
	return found
}

// writersBefore names, for each benchmark, those that come before it and write what it feels.
func (s *side) writersBefore() map[string][]string {
	left, before := newLegacy(), map[string][]string{}
	for _, b := range s.order {
		names := slices.Concat(slices.Collect(maps.Values(maps.Collect(left.feltBy(b))))...)
		before[b.name] = slices.Compact(slices.Sorted(slices.Values(names)))
		left.add(s, b)
	}
	return before
}

// prepare adds the benchmarks that must run before those that are wanted, since those may run
// differently without them.
func (s *side) prepare(wanted map[string]bool) (found bool) {
	// These sum up the wanted ones that come later.
	later, read, replacing := 0, map[string]bool{}, map[string]int{}
	for _, b := range slices.Backward(s.order) {
		matters := later > 0 && b.does&startsGoroutines != 0
		for state := range b.writes {
			matters = matters || read[state] || s.keeps(b, state) && replacing[state] < later
		}
		if !matters && !wanted[b.name] {
			continue
		}
		found, wanted[b.name], later = found || !wanted[b.name], true, later+1
		maps.Copy(read, b.reads)
		for state := range b.writes {
			replacing[state]++
		}
	}
	return found
}
