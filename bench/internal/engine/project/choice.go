package project

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"runtime"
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
	// whole has the choice for each package between the sides as they are, and pairs that between two mixes.
	whole map[string]reach.Choice
	pairs map[[2]*build.Package]reach.Choice
}

// choose sorts the benchmark functions, and tells each package which it need not run.
func (c *Comparison) choose(ctx context.Context, scope Scope) error {
	ch := chooser{c, reach.NewAnalyser(), map[string]reach.Choice{}, map[[2]*build.Package]reach.Choice{}}
	if err := ch.cross(ctx); err != nil {
		return err
	}
	identity := sha256.New()
	for _, f := range c.functions {
		if err := ctx.Err(); err != nil {
			return err
		}
		f.reason = ch.reasonFor(f)
		ch.take(f, scope)
		fmt.Fprintln(identity, f.name, ch.wholeChoice(f.name.Package).Digest)
	}
	for row := range ch.whole {
		ch.keep(row)
	}
	for _, tree := range c.trees {
		c.Unreached = append(c.Unreached, ch.analyser.Unreached(c.trees[0].Source, tree.Source, ch.changedFiles(c.trees[0], tree))...)
		fmt.Fprintln(identity, tree.Identity(), scope.All, scope.Tests)
	}
	c.Unreached = slices.Compact(slices.Sorted(slices.Values(c.Unreached)))
	c.shard = scope.Shard
	if c.shard.Count > 0 {
		c.shard.Comparison = fmt.Sprintf("%.8x", identity.Sum(nil))
	}
	return nil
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

func (ch chooser) wholeChoice(row string) reach.Choice {
	if _, isKnown := ch.whole[row]; !isKnown {
		var programs []build.Program
		var files []string
		for _, tree := range ch.trees {
			programs, files = append(programs, tree.Package(row).Program()), append(files, ch.changedFiles(ch.trees[0], tree)...)
		}
		ch.whole[row] = ch.analyser.Choose(programs, files)
		if ch.whole[row].IsUnanalysed {
			ch.project.noteNewerGo(ch.trees)
		}
	}
	return ch.whole[row]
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

// reasonFor says why the change to the code can reach a function. Where both sides can run the same tests,
// that leaves out the change to those.
func (ch chooser) reasonFor(f *function) (reason string) {
	isAsked, isMissing := false, false
	for _, w := range ch.ways() {
		name, has := f.in(w.old.tests)
		pair := [2]*build.Package{ch.packageOf(w.old, name.Package), ch.packageOf(w.new, name.Package)}
		if !has || slices.Contains(pair[:], nil) {
			isMissing = isMissing || has && f.isChanged
			continue
		}
		if _, isKnown := ch.pairs[pair]; !isKnown {
			ch.pairs[pair] = ch.analyser.Choose([]build.Program{pair[0].Program(), pair[1].Program()}, ch.changedFiles(pair[0].Tree, pair[1].Tree))
		}
		isAsked, reason = true, cmp.Or(reason, ch.pairs[pair].Reasons[name.Benchmark])
	}
	whole := cmp.Or(ch.wholeChoice(f.name.Package).Reasons[f.name.Benchmark], ch.wholeChoice(f.former.Package).Reasons[f.former.Benchmark])
	// Among several new sides, one may differ in its code and have had no need to borrow.
	if isMissing || !isAsked || len(ch.trees) > 2 {
		return cmp.Or(reason, whole)
	}
	return reason
}

// take puts a function among the chosen, the unchanged or the deleted ones.
func (ch chooser) take(f *function, scope Scope) {
	listed := records.Function{Package: f.name.Package, Name: f.name.Benchmark, Reason: ch.project.workshop.PlainText(f.reason)}
	f.onlyTests = f.reason == "" && f.isChanged && scope.Tests == table.AllTests && f.wasInOld && f.isIn(ch.trees[1])
	switch {
	case f.onlyTests:
		listed.Reason = "its tests changed, and the code that it runs did not"
	case scope.All:
		listed.Reason = cmp.Or(listed.Reason, "--all asks for it")
	}
	switch {
	case !scope.Shard.Has(listed.Package, listed.Name):
	case f.isDeleted(), f.isGone && f.reason == "":
		ch.deleted = append(ch.deleted, f.name)
	case listed.Reason == "":
		listed.Units = ch.wholeChoice(listed.Package).Units(listed.Name)
		ch.Unchanged = append(ch.Unchanged, listed)
	default:
		f.isSampled, ch.Chosen = true, append(ch.Chosen, listed)
	}
}

// keep tells each version of a package which functions it must run.
func (ch chooser) keep(row string) {
	choice := ch.whole[row]
	var sampled, crossed []string
	for _, name := range choice.Functions {
		f := ch.byName[records.Name{Package: row, Benchmark: name}]
		if !f.isSampled {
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
