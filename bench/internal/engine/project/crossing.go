package project

import (
	"context"
	"slices"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/reach"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/human"
)

// A mix is the code of one tree under the tests of another, or under its own.
type mix struct{ code, tests *build.Tree }

// A way is two mixes with the same tests, so that only their code differs.
type way struct{ old, new mix }

// ways returns those in which the new sides are set against the old one, for a benchmark that changed.
func (c *Comparison) ways() (ways []way) {
	old := c.trees[0]
	for _, t := range c.trees[1:] {
		lenders := map[table.Tests][]*build.Tree{table.AllTests: {t, old}, table.NewTests: {c.trees[1]}}[c.tests]
		for _, lender := range lenders {
			ways = append(ways, way{mix{old, lender}, mix{t, lender}})
		}
	}
	return ways
}

// An edit is what another version of a package does not have as this one has it.
type edit struct {
	// edited has the functions whose code or data differs. changed adds those that an edited one before them may leave another state.
	edited, changed []string
	// kept is as for [build.Package.WithOtherData].
	kept []string
}

// editOf takes the choice between two versions of a package. The other may be nil.
func editOf(p, other *build.Package, choose func() *reach.Choice) (e edit) {
	if other == nil {
		return edit{edited: p.Benchmarks(), changed: p.Benchmarks()}
	}
	if p.Tree.IsSameRevision(other.Tree) {
		return e
	}
	choice := choose()
	readers, kept := p.WithOtherData(other, choice.TestCode)
	theirs, _ := other.WithOtherData(p, choice.TestCode)
	isEdited := func(name string) bool {
		return !p.Has(name) || !other.Has(name) || choice.IsEdited(name) || slices.Contains(readers, name) || slices.Contains(theirs, name)
	}
	edited := slices.DeleteFunc(slices.Clone(choice.Functions), func(name string) bool { return !isEdited(name) })
	lacks := func(name string) bool { return !p.Has(name) }
	changed := slices.DeleteFunc(choice.WithDependents(edited), lacks)
	return edit{slices.DeleteFunc(edited, lacks), changed, kept}
}

// cross finds the functions that changed, and builds the mixes that those need.
func (ch chooser) cross(ctx context.Context) error {
	ch.borrowed = map[mix]map[string]*build.Package{}
	if ch.tests == table.OwnTests {
		ch.noteOwnTests()
	}
	for _, w := range ch.ways() {
		for _, m := range []mix{w.old, w.new} {
			if ch.borrowed[m] != nil || m.code == m.tests {
				continue
			}
			ch.borrowed[m] = map[string]*build.Package{}
			for _, lender := range m.tests.Packages {
				if err := ch.borrow(ctx, m, lender); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (ch chooser) borrow(ctx context.Context, m mix, lender *build.Package) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	changed := ch.changedIn(lender, m.code)
	if len(changed) == 0 {
		return nil
	}
	p, err := ch.project.workshop.Borrow(ctx, m.code, lender)
	if p != nil && !p.IsBroken() {
		ch.borrowed[m][lender.Row] = p
	}
	if ch.tests != table.NewTests {
		return err
	}
	isTaken := ch.packageOf(m, lender.Row).Has
	if slices.ContainsFunc(changed, isTaken) {
		ch.project.workshop.Note("the tests of %s changed (%s), so %s runs those of %s", lender.Row, human.Listed(changed), m.code.Revision, m.tests.Revision)
	}
	if left := slices.DeleteFunc(changed, isTaken); len(left) > 0 {
		ch.project.workshop.Note("%s (%s) does not compile in %s, which runs its own if it has any; they may not do the same work", human.Listed(left), lender.Row, m.code.Revision)
	}
	return err
}

// changedIn marks the functions of a package that another tree does not have as they are, and returns them.
func (ch chooser) changedIn(p *build.Package, other *build.Tree) []string {
	e := editOf(p, other.Package(p.Row), func() *reach.Choice {
		if p.Tree == ch.trees[0] {
			return ch.between(p, other.Package(p.Row))
		}
		return ch.between(other.Package(p.Row), p)
	})
	if len(e.kept) > 0 {
		ch.project.workshop.Note("the benchmarks of %s name %s, which changed; each side reads its own, unless it is in testdata", p.Row, human.Listed(e.kept))
	}
	for _, name := range e.edited {
		ch.byName[records.Name{Package: p.Row, Benchmark: name}].isEdited = true
	}
	return slices.DeleteFunc(e.changed, func(name string) bool {
		f := ch.byName[records.Name{Package: p.Row, Benchmark: name}]
		f.isChanged = true
		return f.isDeleted()
	})
}

func (ch chooser) noteOwnTests() {
	old := ch.trees[0]
	for _, t := range ch.trees[1:] {
		for _, p := range t.Packages {
			changed := slices.DeleteFunc(ch.changedIn(p, old), func(name string) bool { return !old.Package(p.Row).Has(name) })
			if len(changed) > 0 {
				ch.project.workshop.Note("the tests of %s changed (%s), and each side runs its own, so they may not do the same work", p.Row, human.Listed(changed))
			}
		}
	}
}

// packageOf returns nil if the mix lacks the package, as when it was not needed or does not build.
func (c *Comparison) packageOf(m mix, row string) *build.Package {
	if m.code == m.tests {
		return m.code.Package(row)
	}
	return c.borrowed[m][row]
}

// mixes returns all that have a borrowed package, in a fixed order.
func (c *Comparison) mixes() (mixes []mix) {
	for _, w := range c.ways() {
		for _, m := range []mix{w.old, w.new} {
			if len(c.borrowed[m]) > 0 && !slices.Contains(mixes, m) {
				mixes = append(mixes, m)
			}
		}
	}
	return mixes
}
