package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/reach"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
	"example.com/gridlab/bench/internal/sys/match"
)

// A function is a benchmark function of a comparison.
type function struct {
	// name is that under which it is recorded, and former its name on the old side. They differ if it was renamed or moved.
	name, former records.Name
	// wasInOld is true if the old side has it, and isGone if no other side does.
	wasInOld, isGone bool
	// isEdited is true if it, or its data, is not the same on every side. isChanged is also true if it may feel such a one.
	isEdited, isChanged bool
	// absence says why a side lacks it, where it may not simply be new or deleted.
	absence string
	// reason says why the change to the code can reach it, or is "".
	reason string
	// need is set if it was chosen. onlyTests is then as for a [records.Changed].
	need      reach.Need
	onlyTests bool
}

// in returns its name in some tests, and whether they have it.
func (f *function) in(tests *build.Tree) (records.Name, bool) {
	for _, name := range []records.Name{f.name, f.former} {
		if tests.Package(name.Package).Has(name.Benchmark) {
			return name, true
		}
	}
	return f.name, false
}

func (f *function) isIn(tests *build.Tree) bool {
	_, has := f.in(tests)
	return has
}

func (f *function) isChosen() bool { return f.need.Reason != "" }

// isDeleted reports whether it is gone, and nothing may have taken its place.
func (f *function) isDeleted() bool { return f.isGone && f.absence == "" }

func labelOf(name records.Name) string { return table.Label(name.Package, name.Benchmark) }

func compareNames(a, b records.Name) int {
	return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Benchmark, b.Benchmark))
}

// namesIn returns those that a method of [build.Package] gives for any of some trees.
func namesIn(trees []*build.Tree, of func(*build.Package) []string) []records.Name {
	names := map[records.Name]bool{}
	for _, tree := range trees {
		for _, p := range tree.Packages {
			for _, function := range of(p) {
				names[records.Name{Package: p.Row, Benchmark: function}] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(names), compareNames)
}

// without returns the names that none of some trees has.
func without(names []records.Name, trees []*build.Tree) []records.Name {
	return slices.DeleteFunc(names, func(name records.Name) bool {
		return slices.ContainsFunc(trees, func(t *build.Tree) bool { return t.Package(name.Package).Has(name.Benchmark) })
	})
}

// findFunctions lists those of all sides, and follows any that were renamed or moved.
func (c *Comparison) findFunctions() {
	olds, news := c.trees[:1], c.trees[1:]
	gone, came := without(namesIn(olds, (*build.Package).Benchmarks), news), without(namesIn(news[:1], (*build.Package).Benchmarks), olds)
	successors := c.successors(gone, came)
	c.byName = map[records.Name]*function{}
	for _, name := range namesIn(c.trees, (*build.Package).Benchmarks) {
		if _, isFormer := successors[name]; !isFormer {
			c.byName[name] = &function{name: name, former: name}
			c.functions = append(c.functions, c.byName[name])
		}
	}
	for _, former := range gone {
		if name, isRenamed := successors[former]; isRenamed {
			c.byName[former], c.byName[name].former = c.byName[name], former
			c.noteSuccessor(former, name)
		}
	}
	for _, f := range c.functions {
		f.wasInOld, f.isGone = f.isIn(olds[0]), !slices.ContainsFunc(news, f.isIn)
	}
	if len(gone)+len(came) > 2*len(successors) {
		c.explainAbsences()
	}
}

func (c *Comparison) noteSuccessor(former, name records.Name) {
	c.project.workshop.Note("%s is compared with %s, as it is called in %s", labelOf(name), labelOf(former), c.trees[0].Revision)
}

// successors pairs names that went with names that came, where that is clear: they are the same in another
// package, or have the same body, or are the only ones of their package and read alike.
func (c *Comparison) successors(gone, came []records.Name) map[records.Name]records.Name {
	body := func(t *build.Tree) func(records.Name) string {
		return func(n records.Name) string { return n.Package + " " + t.Package(n.Package).Body(n.Benchmark) }
	}
	successors := match.Pair(gone, came, match.By(func(n records.Name) string { return n.Benchmark }), match.Stage[records.Name]{Old: body(c.trees[0]), New: body(c.trees[1])})
	taken := slices.Collect(maps.Values(successors))
	gone = slices.DeleteFunc(slices.Clone(gone), func(n records.Name) bool { return successors[n] != records.Name{} })
	came = slices.DeleteFunc(slices.Clone(came), func(n records.Name) bool { return slices.Contains(taken, n) })
	for former, name := range match.Pair(gone, came, match.By(func(n records.Name) string { return n.Package })) {
		if areAlike(body(c.trees[0])(former), body(c.trees[1])(name)) {
			successors[former] = name
		}
	}
	return successors
}

// areAlike reports whether the words that two texts share are most of each. A long word counts for more, since it may be the input.
func areAlike(a, b string) bool {
	left, shared := map[string]int{}, 0
	for word := range strings.FieldsSeq(a) {
		left[word]++
	}
	for word := range strings.FieldsSeq(b) {
		if left[word] > 0 {
			left[word]--
			shared += len(word) + 1
		}
	}
	return 2*shared > max(len(a), len(b))
}

// explainAbsences tells the functions that are simply new or deleted from those that a gate must not pass as such.
func (c *Comparison) explainAbsences() {
	old, lead := c.trees[0], c.trees[1]
	stranded := map[*build.Tree]map[string]string{old: old.Stranded(lead), lead: lead.Stranded(old)}
	// The successor of a function may be one that --bench leaves out.
	newcomers := map[string][]string{}
	for _, name := range without(namesIn(c.trees[1:2], (*build.Package).Declared), c.trees[:1]) {
		if f := c.byName[name]; f == nil || f.former == f.name {
			newcomers[name.Package] = append(newcomers[name.Package], name.Benchmark)
		}
	}
	for _, f := range c.functions {
		for tree, files := range stranded {
			if file := files[f.name.Benchmark]; file != "" && !f.isIn(tree) {
				f.absence = "it is in " + file + ", which is not built as part of this comparison; see its build constraint and its module"
			}
		}
		if f.isGone && f.absence == "" && len(newcomers[f.name.Package]) > 0 {
			f.absence = unclearSuccessor(newcomers[f.name.Package])
		}
	}
}

func unclearSuccessor(newcomers []string) string {
	return "its name is gone, and it may have become " + human.Listed(newcomers)
}
