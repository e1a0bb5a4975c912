package project

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/reach"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
)

// Scope says which of the benchmarks that were asked for are sampled, and in which versions.
type Scope struct {
	// All takes in those that the difference cannot reach.
	All   bool
	Shard records.Shard
	Tests table.Tests
}

// A chooser asks what the differences between the trees of a comparison can reach. It asks nothing twice.
type chooser struct {
	*Comparison
	analyser *reach.Analyser
	// pairs has the choice between two versions of a package.
	pairs map[[2]*build.Package]*reach.Choice
}

// analysisGCPercent keeps a large project within 1 GiB. The types of prometheus take half of that, and Go's default doubles them.
const analysisGCPercent = 50

// choose sorts the benchmark functions, and tells each package which it need not run.
func (c *Comparison) choose(ctx context.Context, scope Scope) error {
	defer debug.SetGCPercent(debug.SetGCPercent(analysisGCPercent))
	ch := chooser{c, reach.NewAnalyser(), map[[2]*build.Package]*reach.Choice{}}
	c.takesAll, c.choices = scope.All, map[string]*reach.Choice{}
	if err := ch.cross(ctx); err != nil {
		return err
	}
	identity := sha256.New()
	for _, f := range c.functions {
		if err := ctx.Err(); err != nil {
			return err
		}
		ch.take(f, ch.needOf(f), scope)
		fmt.Fprintln(identity, f.name, ch.wholeChoice(f.name.Package).Digest)
	}
	for row := range c.choices {
		ch.keep(row)
	}
	for _, tree := range c.trees {
		fmt.Fprintln(identity, tree.Identity(), scope.All, scope.Tests)
	}
	c.Unreached = ch.unreached()
	c.shard = scope.Shard
	if c.shard.Count > 0 {
		c.shard.Comparison = fmt.Sprintf("%.8x", identity.Sum(nil))
	}
	return nil
}

// unreached names the changed functions that no benchmark reaches, not even one that --bench leaves out.
func (ch chooser) unreached() []string {
	soFar := func() (names []string) {
		for _, tree := range ch.trees[1:] {
			// A package that was not named may have benchmarks of its own.
			files := slices.DeleteFunc(slices.Clone(ch.changedFiles(ch.trees[0], tree)), func(file string) bool { return tree.Package(tree.ImportPathOf(file)) == nil })
			names = append(names, ch.analyser.Unreached(ch.trees[0].Source, tree.Source, files)...)
		}
		return slices.Compact(slices.Sorted(slices.Values(names)))
	}
	if len(soFar()) == 0 {
		return nil
	}
	for _, name := range namesIn(ch.trees, (*build.Package).Declared) {
		ch.wholeChoice(name.Package)
	}
	return soFar()
}

// ChosenNames returns those of the chosen functions, with their packages.
func (c *Comparison) ChosenNames() (names []string) {
	for _, f := range c.Chosen {
		names = append(names, table.Label(f.Package, f.Name))
	}
	return names
}

func (c *Comparison) changedFiles(old, other *build.Tree) []string {
	pair := [2]*build.Tree{old, other}
	if _, isKnown := c.files[pair]; !isKnown && old != other {
		c.files[pair] = other.ChangedFiles(old)
	}
	return c.files[pair]
}

// wholeChoice returns that between all the sides as they are.
func (ch chooser) wholeChoice(row string) *reach.Choice {
	switch {
	case ch.choices[row] != nil:
	case len(ch.trees) == 2:
		ch.choices[row] = ch.between(ch.trees[0].Package(row), ch.trees[1].Package(row))
	default:
		var programs []build.Program
		var files []string
		for _, tree := range ch.trees {
			programs, files = append(programs, tree.Package(row).Program()), append(files, ch.changedFiles(ch.trees[0], tree)...)
		}
		ch.choices[row] = ch.analyser.Choose(programs, files)
	}
	if ch.choices[row].IsUnanalysed {
		ch.project.noteNewerGo(ch.trees)
	}
	return ch.choices[row]
}

// between returns the choice between two versions of a package, of which one may be nil.
func (ch chooser) between(old, other *build.Package) *reach.Choice {
	pair := [2]*build.Package{old, other}
	if ch.pairs[pair] == nil {
		var files []string
		if old != nil && other != nil {
			files = ch.changedFiles(old.Tree, other.Tree)
		}
		ch.pairs[pair] = ch.analyser.Choose([]build.Program{old.Program(), other.Program()}, files)
	}
	return ch.pairs[pair]
}

// noteNewerGo says what to do if code could not be analysed, and that may be why.
func (p *Project) noteNewerGo(trees []*build.Tree) {
	for _, t := range trees {
		if t.IsNewerThan(runtime.Version()) {
			p.workshop.Note("gridlab was built with %s, so it cannot analyse all code of %s, and samples more than it needs to; "+
				"in its clone, run GOTOOLCHAIN=%[2]s go install ./bench/cmd/gridlab", runtime.Version(), t.Go.GOVERSION)
		}
	}
}

// needOf says what the change to the code asks of a function. Where both sides can run the same tests,
// that leaves out the change to those.
func (ch chooser) needOf(f *function) (need reach.Need) {
	isAsked, isMissing := false, false
	for _, w := range ch.ways() {
		name, has := f.in(w.old.tests)
		old, other := ch.packageOf(w.old, name.Package), ch.packageOf(w.new, name.Package)
		if !has || old == nil || other == nil {
			isMissing = isMissing || has && f.isChanged
			continue
		}
		isAsked, need = true, need.Or(ch.between(old, other).Needs[name.Benchmark])
	}
	whole := ch.wholeChoice(f.name.Package).Needs[f.name.Benchmark].Or(ch.wholeChoice(f.former.Package).Needs[f.former.Benchmark])
	// Among several new sides, one may differ in its code and have had no need to borrow.
	if isMissing || !isAsked || len(ch.trees) > 2 {
		return need.Or(whole)
	}
	return need
}

// take puts a function among the chosen, the unchanged or the deleted ones.
func (ch chooser) take(f *function, need reach.Need, scope Scope) {
	f.reason = need.Reason
	f.onlyTests = f.reason == "" && f.isChanged && scope.Tests == table.AllTests && f.wasInOld && f.isIn(ch.trees[1])
	switch {
	case f.onlyTests && f.isEdited:
		need = reach.Need{Reason: "its tests changed, and the code that it runs did not"}
	case f.onlyTests:
		need = reach.Need{Reason: "an earlier benchmark was edited", IsLook: true}
	case scope.All:
		need.Reason = cmp.Or(need.Reason, "--all asks for it")
	}
	need.IsLook = need.IsLook && !f.isEdited && !scope.All
	listed := records.Function{Package: f.name.Package, Name: f.name.Benchmark, Reason: ch.project.workshop.PlainText(need.Reason), IsLook: need.IsLook}
	switch {
	case !scope.Shard.Has(listed.Package, listed.Name):
	case f.isDeleted(), f.isGone && f.reason == "":
		ch.deleted = append(ch.deleted, f.name)
	case listed.Reason == "":
		listed.Units = ch.wholeChoice(listed.Package).Units()
		ch.Unchanged = append(ch.Unchanged, listed)
	default:
		f.need, ch.Chosen = need, append(ch.Chosen, listed)
	}
}

// keep tells each version of a package which functions it must run.
func (ch chooser) keep(row string) {
	choice := ch.choices[row]
	var sampled, crossed []string
	for _, name := range choice.Functions {
		f := ch.byName[records.Name{Package: row, Benchmark: name}]
		if !f.isChosen() {
			continue
		}
		sampled = append(sampled, name)
		if f.isChanged && !f.onlyTests {
			crossed = append(crossed, name)
		}
	}
	needed, neededIfCrossed := choice.Needed(sampled), choice.Needed(crossed)
	for _, tree := range ch.trees {
		if p := tree.Package(row); p != nil {
			p.Keep(needed)
		}
	}
	for _, packages := range ch.borrowed {
		if p := packages[row]; p != nil {
			p.Keep(neededIfCrossed)
		}
	}
}
