package reach

import (
	"cmp"
	"maps"
	"slices"

	"example.com/gridlab/bench/internal/engine/build"
)

// A footprint is what code may leave to a later benchmark, or get from an earlier one.
type footprint struct {
	// These have the keys of variables. What it puts in those that it fills may stay alive, which sets the
	// pace of the garbage collector for all who do not fill them anew.
	reads, writes, fills []string
	// outside names something beyond such variables that it may change, and that any later benchmark may feel. Code
	// that has nothing there opens no file.
	outside string
	traits  trait
}

type trait int

const (
	// callsByName is for code that finds methods by reflection.
	callsByName trait = 1 << iota
	// sharesLocals is for a closure that can change what it has captured, as sub-benchmarks may do for each other.
	sharesLocals
	hasSubBenchmarks
	// listsFolder is for code that asks for all in some folder, and knowsRepository for code that has a path to its
	// own, or to one above. Together they can find any file.
	listsFolder
	knowsRepository
	// startsProgram is for code that may so run any Go code.
	startsProgram
)

func (f *footprint) add(other footprint) {
	f.reads = append(f.reads, other.reads...)
	f.writes = append(f.writes, other.writes...)
	f.fills = append(f.fills, other.fills...)
	f.outside = cmp.Or(f.outside, other.outside)
	f.traits |= other.traits
}

func (f *footprint) compact() {
	for _, keys := range []*[]string{&f.reads, &f.writes, &f.fills} {
		*keys = slices.Clone(slices.Compact(slices.Sorted(slices.Values(*keys))))
	}
}

// A legacy is what some benchmarks may leave to later ones. It has words for each thing, which name the first to leave it.
type legacy struct {
	outside         string
	written, filled map[string]string
	functions       map[*function]bool
}

func (l *legacy) add(f *function) {
	leaves := func(what string) string { return f.name + " runs first, and may change " + what }
	if f.outside != "" {
		l.outside = cmp.Or(l.outside, leaves(f.outside))
	}
	for _, key := range f.writes {
		l.written[key] = cmp.Or(l.written[key], leaves(key))
	}
	for _, key := range f.fills {
		l.filled[key] = cmp.Or(l.filled[key], leaves("what "+key+" keeps alive"))
	}
	l.functions[f] = true
}

// feltBy says why a function may run differently for it, or is "".
func (l *legacy) feltBy(f *function) string {
	for _, key := range f.reads {
		if l.written[key] != "" {
			return l.written[key]
		}
	}
	for _, key := range slices.Sorted(maps.Keys(l.filled)) {
		if !slices.Contains(f.fills, key) {
			return l.filled[key]
		}
	}
	if l.functions[f] && f.traits&sharesLocals != 0 {
		return "it shares variables with an earlier sub-benchmark"
	}
	return l.outside
}

// doubts takes the functions of benchmarks in the order in which those run, and says of each why it may feel an
// earlier one that runs differently. One does if isSource says so, or if it has such a doubt itself.
func (c *Choice) doubts(order []string, isSource func(place int) bool) []string {
	doubts := make([]string, len(order))
	l := legacy{written: map[string]string{}, filled: map[string]string{}, functions: map[*function]bool{}}
	for i, name := range order {
		doubts[i] = l.feltBy(c.functions[name])
		if doubts[i] != "" || isSource(i) {
			l.add(c.functions[name])
		}
	}
	return doubts
}

// spread says the same of functions, on any side.
func (c *Choice) spread(isSource func(*function) bool) map[string]string {
	all := map[string]string{}
	for _, program := range c.programs {
		order := program.Benchmarks
		if program.Shuffled {
			order = slices.Concat(order, order) // any may come before any other
		}
		for i, doubt := range c.doubts(order, func(i int) bool { return isSource(c.functions[order[i]]) }) {
			all[order[i]] = cmp.Or(all[order[i]], doubt)
		}
	}
	return all
}

// WithDependents returns some functions that were edited, and the others that may now be left another state.
func (c *Choice) WithDependents(edited []string) []string {
	if len(edited) == 0 {
		return nil
	}
	c.analyse()
	isEdited := setOf(edited)
	doubts := c.spread(func(f *function) bool { return isEdited[f.name] })
	return slices.DeleteFunc(slices.Clone(c.Functions), func(name string) bool { return !isEdited[name] && doubts[name] == "" })
}

func setOf(names []string) map[string]bool {
	set := map[string]bool{}
	for _, name := range names {
		set[name] = true
	}
	return set
}

// MustRun takes the functions of benchmarks in the order in which those run, and says which must: those that are
// wanted, and the earlier ones that these may feel.
func (c *Choice) MustRun(order []string, isWanted func(place int) bool) []bool {
	c.analyse()
	mustRun := make([]bool, len(order))
	// These sum up the later ones that must run. Leaving one out would change the order that -shuffle gives.
	later, isRead, filling, isLater := 0, map[string]bool{}, map[string]int{}, map[*function]bool{}
	isShuffled := slices.ContainsFunc(c.programs, func(p build.Program) bool { return p.Shuffled })
	for i, name := range slices.Backward(order) {
		// Under another side's tests there may be one of which nothing is known.
		f := cmp.Or(c.functions[name], &function{footprint: footprint{outside: "anything"}})
		mustRun[i] = isShuffled || isWanted(i) || later > 0 && f.outside != "" || isLater[f] && f.traits&sharesLocals != 0 ||
			slices.ContainsFunc(f.writes, func(key string) bool { return isRead[key] }) ||
			slices.ContainsFunc(f.fills, func(key string) bool { return filling[key] < later })
		if !mustRun[i] {
			continue
		}
		later++
		isLater[f] = true
		maps.Copy(isRead, setOf(f.reads))
		for _, key := range f.fills {
			filling[key]++
		}
	}
	return mustRun
}

// Needed returns some functions, and the others that must run first on any side.
func (c *Choice) Needed(functions []string) []string {
	isNeeded := setOf(functions)
	if len(isNeeded) == 0 || len(isNeeded) == len(c.Functions) {
		return functions
	}
	for _, program := range c.programs {
		order := program.Benchmarks
		for i, mustRun := range c.MustRun(order, func(i int) bool { return isNeeded[order[i]] }) {
			isNeeded[order[i]] = mustRun
		}
	}
	return slices.DeleteFunc(slices.Clone(c.Functions), func(name string) bool { return !isNeeded[name] })
}
