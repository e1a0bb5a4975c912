package reach

import (
	"go/token"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/build"
)

// graph is the declarations of one program.
type graph struct {
	build.Program
	// all has them in the order of the source, and methods by the keys of their types.
	all     []*decl
	byKey   map[string]*decl
	methods map[string][]*decl
	// wanted has the methods that the standard library may call.
	wanted map[method]bool
	// library has the paths of its standard packages, each of which may register something at start-up.
	library    []string
	benchmarks []*decl
}

func newGraph(program build.Program, packages []*pkg) *graph {
	g := &graph{Program: program, byKey: map[string]*decl{}, methods: map[string][]*decl{}, wanted: map[method]bool{{"Error", 0, 1}: true}}
	for _, p := range packages {
		if g.all = append(g.all, p.decls...); p.Standard {
			g.library = append(g.library, p.Path)
		}
		for _, m := range p.wanted {
			g.wanted[m] = true
		}
	}
	if whole := wholeProgram(program, packages, g.all); whole != nil {
		g.all = append(g.all, whole)
	}
	for _, d := range g.all {
		if g.byKey[d.key] = d; d.owner != "" {
			g.methods[d.owner] = append(g.methods[d.owner], d)
		}
	}
	slices.Sort(g.library)
	g.benchmarks = g.testFunctions(program.Benchmarks)
	return g
}

// wholeProgram returns a declaration that uses all others and changes with any file, if the
// source does not show what a change can reach. C may call anything, and a profile goes by lines.
func wholeProgram(program build.Program, packages []*pkg, all []*decl) *decl {
	d := &decl{key: "(program)", name: "a program with cgo", kind: active, does: opensFiles, body: body{does: setsProcess}}
	if program.Guided {
		d.name = "a program with PGO"
	} else if !slices.ContainsFunc(packages, func(p *pkg) bool { return p.HasCgo && !p.Standard }) {
		return nil
	}
	d.fingerprint = digestOfAll("", packages)
	for _, other := range all {
		d.uses = append(d.uses, other.key)
	}
	return d
}

// testFunctions returns those of the test files that have some names, in the order in which they run.
func (g *graph) testFunctions(names []string) (functions []*decl) {
	isNamed := map[string]bool{}
	for _, name := range names {
		isNamed[name] = true
	}
	for _, d := range g.all {
		if d.isInTests() && isNamed[d.shortName()] {
			functions = append(functions, d)
		}
	}
	return functions
}

func (d *decl) isInTests() bool { return strings.HasSuffix(d.file, "_test.go") }

func (d *decl) shortName() string { return strings.TrimPrefix(d.name, d.pkg+".") }

// closure is a set of declarations, nearest first.
type closure struct {
	decls []*decl
	has   map[*decl]bool
	does  effect
}

func (c *closure) add(d *decl) {
	if d != nil && !c.has[d] {
		c.has[d], c.decls, c.does = true, append(c.decls, d), c.does|d.does
	}
}

// reach returns all that some declarations may run or depend on. A method is part of that if it
// is named, or if its type is and something could call it unseen: an interface, or reflection.
func (g *graph) reach(roots ...*decl) *closure {
	c, wanted := &closure{has: map[*decl]bool{}}, map[method]bool{}
	for _, root := range roots {
		c.add(root)
	}
	var methods []*decl
	for next := 0; next < len(c.decls); {
		for ; next < len(c.decls); next++ {
			d := c.decls[next]
			for _, key := range d.uses {
				c.add(g.byKey[key])
			}
			for _, m := range d.wanted {
				wanted[m] = true
			}
			methods = append(methods, g.methods[d.key]...)
		}
		for _, m := range methods {
			if wanted[m.method] || g.wanted[m.method] || c.does&callsByName != 0 && token.IsExported(m.method.name) {
				c.add(m)
			}
		}
	}
	return c
}
