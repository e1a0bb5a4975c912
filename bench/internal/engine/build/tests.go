package build

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"example.com/gridlab/bench/internal/sys/checkout"
	"example.com/gridlab/bench/internal/sys/human"
)

// Tests is a flag's value: whose tests the sides of a comparison run.
type Tests string

// The choices.
const (
	// NewTests gives every side those of the first new one, wherever the benchmarks differ.
	NewTests Tests = "new"
	OwnTests Tests = "each"
)

// Set parses a flag's value.
func (t *Tests) Set(text string) error {
	if *t = Tests(text); *t != NewTests && *t != OwnTests {
		return errors.New("want new or each")
	}
	return nil
}

func (t Tests) String() string { return string(t) }

// Type names the value in a flag's usage.
func (Tests) Type() string { return "new|each" }

// shareTests makes a tree run the same benchmarks as the lead, as far as they compile there.
func (w *Workshop) shareTests(ctx context.Context, lead, t *Tree, whose Tests) error {
	anyShared, anyOwn := false, false
	for _, p := range t.Packages {
		// A package in the module cache is not a copy.
		if p.lead == nil || t.commit == lead.commit || !checkout.Within(p.Dir, t.root) {
			continue
		}
		c := p.changes(whose)
		if len(c.kept) > 0 {
			anyOwn = true
			w.note("the benchmarks of %s name %s, which changed; each side reads its own, unless it is in testdata", p.Row, human.Listed(c.kept))
		}
		if p.TestsDiffer = len(c.names) > 0; !p.TestsDiffer {
			continue
		}
		if whose == OwnTests {
			w.note("the tests of %s changed (%s), and each side runs its own, so they may not do the same work", p.Row, human.Listed(c.names))
			continue
		}
		shared, err := w.takeTests(ctx, p, c.data)
		if anyShared = anyShared || shared; err != nil {
			return err
		}
		if !shared {
			w.note("the tests of %s changed (%s), but do not compile in %s; each side runs its own, so they may not do the same work", p.Row, human.Listed(c.names), t.Revision)
			continue
		}
		w.note("the tests of %s changed (%s), so %s runs those of %s; --tests each runs its own", p.Row, human.Listed(c.names), t.Revision, lead.Revision)
		if t.Variant != "" && len(p.Removed) > 0 {
			w.note("%s has %s, which those tests lack; name it in the first --new to measure that", t.Revision, human.Listed(p.Removed))
		}
	}
	if anyShared && !anyOwn && t.hasCodeOf(lead) {
		w.note("only tests differ between %s and %s, so both have the same code; --tests each compares the tests", t.Revision, lead.Revision)
	}
	return nil
}

// changes is how a package's benchmarks differ from those of its lead.
type changes struct {
	// names has the functions, and the data that is to go with them.
	names []string
	data  []transfer
	// kept is data that stays with its side, since replacing it might hide the change.
	kept []string
}

func (p *Package) changes(whose Tests) (c changes) {
	c.names = slices.DeleteFunc(p.lead.Benchmarks(), func(function string) bool {
		return p.lead.source.same(p.source, function) || whose == OwnTests && p.source[function] == nil
	})
	names, isOwn := p.lead.data()
	for _, name := range names {
		move := p.transfer(name)
		_, errOld := os.Lstat(move.to)
		switch isCode := p.lead.Tree.buildsFrom(move.from) || p.Tree.buildsFrom(move.to); {
		case isCode && !isOwn[name], sameFiles(move.from, move.to):
		case !isCode && (isOwn[name] || errOld != nil) && checkout.Within(move.to, p.Tree.root):
			c.names, c.data = append(c.names, filepath.ToSlash(name)), append(c.data, move)
		default:
			c.kept = append(c.kept, filepath.ToSlash(name))
		}
	}
	return c
}

// takeTests builds a package with its lead's tests, or else leaves it as it was.
func (w *Workshop) takeTests(ctx context.Context, p *Package, data []transfer) (taken bool, err error) {
	from, imports := p.lead, p.Tree.imports(p.lead.Tree)
	var tests []transfer
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(from.testFiles(), p.testFiles())))) {
		tests = append(tests, p.transfer(name))
	}
	undo, err := replace(slices.Concat(tests, data), w.scratch)
	for _, test := range tests {
		if text, errRead := os.ReadFile(test.to); errRead == nil {
			err = errors.Join(err, os.Remove(test.to), os.WriteFile(test.to, []byte(imports.Replace(string(text))), 0o666))
		}
	}
	if err != nil {
		return false, err
	}
	// A benchmark that both sides have is better compared as each has it than not at all.
	shared := slices.DeleteFunc(from.Benchmarks(), func(function string) bool { return p.source[function] == nil })
	if !p.linkPruned(ctx, plainLayout, from.testFiles(), shared) {
		return false, errors.Join(undo(), ctx.Err())
	}
	p.Removed = slices.DeleteFunc(p.Benchmarks(), func(function string) bool { return from.source[function] != nil })
	p.source, p.Broken, p.TookTests = from.source, "", true
	return true, nil
}
