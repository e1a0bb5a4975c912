package reach

import (
	"cmp"
	"go/token"
	"slices"

	"example.com/gridlab/bench/internal/engine/build"
)

// A graph is the declarations of one side.
type graph struct {
	build.Program
	// all has them in the order of the source.
	all   []*decl
	byKey map[string]*decl
	// tests has those of the test files by their short names, and methods those of each type by its key.
	tests, methods map[string][]*decl
	// setters has the start-up code that assigns each variable.
	setters map[string][]*decl
	// wanted has the methods that libraries may call.
	wanted map[method]bool
	// standard has the paths of its standard packages, each of which may register something at start-up.
	standard []string
	// start is all that may run before the first benchmark, and steps has the keys of what must do so in order.
	start closure
	steps []string
	// inUse has the methods of every type that start-up or a benchmark names.
	inUse []*decl
}

func newGraph(program build.Program, packages []*pkg) *graph {
	g := &graph{
		Program: program, byKey: map[string]*decl{}, tests: map[string][]*decl{}, methods: map[string][]*decl{},
		setters: map[string][]*decl{}, wanted: map[method]bool{{"Error", 0, 1}: true},
	}
	for _, p := range packages {
		g.all = append(g.all, p.decls...)
		if p.Standard {
			g.standard = append(g.standard, p.Path)
		}
		for _, m := range p.wanted {
			g.wanted[m] = true
		}
	}
	slices.Sort(g.standard)
	var roots []*decl
	for _, d := range g.all {
		g.byKey[d.key] = d
		if d.owner != "" {
			g.methods[d.owner] = append(g.methods[d.owner], d)
		}
		if !isProduct(d.file) {
			g.tests[d.shortName()] = append(g.tests[d.shortName()], d)
		}
		if d.isActive || d.isComputed || !isProduct(d.file) && slices.Contains(program.Tests, d.shortName()) {
			roots = append(roots, d)
		}
		if d.isActive || d.isComputed || d.isDerived {
			g.steps = append(g.steps, d.key)
		}
	}
	g.start = g.follow(roots)
	for _, name := range program.Benchmarks {
		roots = append(roots, g.tests[name]...)
	}
	g.inUse = g.follow(roots).methods
	for _, d := range g.start.decls {
		for _, key := range d.assigns {
			g.setters[key] = append(g.setters[key], d)
		}
	}
	return g
}

// A closure is a set of declarations, nearest first, with all that they may do.
type closure struct {
	decls []*decl
	// methods has all those of its types.
	methods []*decl
	footprint
}

// follow returns all that some declarations name, however indirectly. A variable that is read leads to the
// start-up code that assigns it. A type leads to the methods that an interface or reflection could call.
func (g *graph) follow(roots []*decl) (c closure) {
	has, wanted := map[*decl]bool{}, map[method]bool{}
	add := func(decls ...*decl) {
		for _, d := range decls {
			if d != nil && !has[d] {
				has[d], c.decls = true, append(c.decls, d)
			}
		}
	}
	add(roots...)
	for next := 0; next < len(c.decls); {
		for ; next < len(c.decls); next++ {
			d := c.decls[next]
			add(g.namedBy(d, &c)...)
			for _, m := range d.wanted {
				wanted[m] = true
			}
			c.methods = append(c.methods, g.methods[d.key]...)
			c.add(d.footprint)
		}
		for _, m := range c.methods {
			if wanted[m.method] || g.wanted[m.method] || c.traits&callsByName != 0 && token.IsExported(m.method.name) {
				add(m)
			}
		}
		// From outside, it may get a value of a type that other code has named.
		for _, m := range g.inUse {
			if c.outside != "" && wanted[m.method] {
				add(m)
			}
		}
	}
	return c
}

// namedBy returns what a declaration leads to. It may have nil for what lies in a library.
func (g *graph) namedBy(d *decl, c *closure) (named []*decl) {
	for _, key := range d.uses {
		named = append(named, g.byKey[key])
	}
	for _, key := range d.reads {
		for _, setter := range g.setters[key] {
			// What is set up together may share its memory.
			named, c.reads = append(named, setter), append(c.reads, setter.fills...)
		}
	}
	return named
}

// followNames fills in what the source says of each function.
func (c *Choice) followNames(sides []*graph) {
	isChanged := map[string]bool{}
	for _, g := range sides[1:] {
		for _, pair := range [][2]*graph{{g, sides[0]}, {sides[0], g}} {
			for _, d := range pair[0].all {
				other := pair[1].byKey[d.key]
				if other == nil || other.fingerprint != d.fingerprint {
					isChanged[d.key] = true
				}
				if d.owner != "" && (other == nil || other.signature != d.signature) {
					c.isReshaped[d.key] = true
				}
			}
		}
	}
	changedIn := func(decls []*decl) []*decl {
		return slices.DeleteFunc(slices.Clone(decls), func(d *decl) bool { return !isChanged[d.key] })
	}
	for _, g := range sides {
		c.mark(g.start.decls)
		doubt := c.doubtOfStart(g, sides[0], changedIn(g.start.decls))
		c.StartMayDiffer = c.StartMayDiffer || doubt != ""
		harness := g.follow(slices.DeleteFunc(slices.Clone(g.all), func(d *decl) bool { return !d.isActive || isProduct(d.file) }))
		for _, name := range g.Declared {
			named := g.follow(g.tests[name])
			c.mark(named.decls)
			if f := c.functions[name]; f != nil {
				f.learn(named, changedIn(named.decls))
				c.observe(f.changed...)
				f.learnTests(slices.Concat(named.decls, harness.decls), isChanged)
				c.learnFiles(f, named, g.start)
				f.doubt = cmp.Or(f.doubt, doubt)
			}
		}
	}
}

// doubtOfStart says how start-up differs in a way that no run can rule out, or is "". It keeps the changed functions, which a run can.
func (c *Choice) doubtOfStart(g, first *graph, changed []*decl) (doubt string) {
	for _, d := range changed {
		if d.isObservable {
			c.atStart = append(c.atStart, d)
			c.observe(d)
		} else {
			doubt = cmp.Or(doubt, because("start-up depends on", d.name))
		}
	}
	switch {
	case !slices.Equal(g.standard, first.standard):
		return cmp.Or(doubt, "the sides differ in the standard packages that they link")
	case !isInSameOrder(g.steps, first.steps):
		return cmp.Or(doubt, "start-up runs in another order")
	}
	return doubt
}

func (c *Choice) observe(changed ...*decl) {
	for _, d := range changed {
		c.changed[d.key] = d
	}
}

func because(what, changed string) string { return what + " " + changed + ", which changed" }

func (f *function) learn(named closure, changed []*decl) {
	f.add(named.footprint)
	f.compact()
	for _, d := range changed {
		if d.isObservable {
			f.changed = append(f.changed, d)
		} else {
			f.reason = cmp.Or(f.reason, because("it reaches", d.name))
		}
	}
}

func (f *function) learnTests(decls []*decl, isChanged map[string]bool) {
	for _, d := range decls {
		if !isProduct(d.file) {
			f.isEdited = f.isEdited || isChanged[d.key]
			f.testCode = append(f.testCode, d.tokens)
		}
	}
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
