package build

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/sys/checkout"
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
	anyShared := false
	for _, p := range t.Packages {
		// A package in the module cache is not a copy.
		if p.lead == nil || !checkout.Within(p.Dir, t.root) {
			continue
		}
		changed, data := p.changes(whose)
		if len(changed) == 0 {
			continue
		}
		if whose == OwnTests {
			w.note("%s changed in %s, and each side runs its own, so they may not do the same work", listed(changed), p.Row)
			continue
		}
		shared, err := w.takeTests(ctx, p, data)
		switch anyShared = anyShared || shared; {
		case err != nil:
			return err
		case shared:
			w.note("%s changed in %s, so %s runs the tests of %s; --tests each runs its own", listed(changed), p.Row, t.Revision, lead.Revision)
		default:
			w.note("%s changed in %s, but the new tests do not compile in %s; each side runs its own, so they may not do the same work", listed(changed), p.Row, t.Revision)
		}
	}
	if anyShared && t.hasCodeOf(lead) {
		w.note("only tests differ between %s and %s, so both ran the same code; --tests each compares the tests", t.Revision, lead.Revision)
	}
	return nil
}

// changes names the benchmarks and the data in which a package differs from its lead.
func (p *Package) changes(whose Tests) (changed []string, data []transfer) {
	changed = slices.DeleteFunc(p.lead.benchmarks(), func(function string) bool {
		return p.lead.source.same(p.source, function) || whose == OwnTests && p.source[function] == nil
	})
	for _, name := range p.lead.data() {
		if move := p.transfer(name); !sameFiles(move.from, move.to) && p.Tree.holdsNoCode(move.to) {
			changed, data = append(changed, filepath.ToSlash(name)), append(data, move)
		}
	}
	return changed, data
}

// takeTests builds a package with its lead's tests, or else leaves it as it was.
func (w *Workshop) takeTests(ctx context.Context, p *Package, data []transfer) (taken bool, err error) {
	from, imports := p.lead, p.Tree.imports(p.lead.Tree)
	// Other new tests may need the new code, so the second try takes only what is needed.
	for _, files := range [][]string{slices.Concat(from.testFiles(), p.testFiles()), from.source.files(from.benchmarks())} {
		var tests []transfer
		for _, name := range slices.Compact(slices.Sorted(slices.Values(files))) {
			tests = append(tests, p.transfer(name))
		}
		undo, err := replace(slices.Concat(tests, data), w.scratch)
		for _, test := range tests {
			if text, errRead := os.ReadFile(test.to); errRead == nil && imports.Replace(string(text)) != string(text) {
				err = cmp.Or(err, os.WriteFile(test.to, []byte(imports.Replace(string(text))), 0o666))
			}
		}
		if err != nil {
			return false, err
		}
		if p.link(ctx, w.layout) == nil {
			p.Removed = slices.DeleteFunc(p.benchmarks(), func(function string) bool { return from.source[function] != nil })
			p.source, p.Broken = from.source, nil
			return true, nil
		}
		if err := errors.Join(undo(), ctx.Err()); err != nil {
			return false, err
		}
	}
	return false, nil
}

// transfer is where a file or a folder lies in the lead, and where in another tree.
type transfer struct{ from, to string }

// transfer follows links, since it is what they lead to that a benchmark reads.
func (p *Package) transfer(name string) transfer {
	resolved := func(of *Package) string {
		path := filepath.Join(of.Dir, name)
		if target, err := filepath.EvalSymlinks(path); err == nil && checkout.Within(target, of.Tree.root) {
			return target
		}
		return path
	}
	return transfer{resolved(p.lead), resolved(p)}
}

// replace makes each destination what its source is, even if that is missing. What was there
// is kept in a new folder under spare.
func replace(transfers []transfer, spare string) (undo func() error, err error) {
	kept, err := NewFolder(spare)
	move := func(from, to string) error {
		if err := errors.Join(os.RemoveAll(to), os.Rename(from, to)); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	for i := 0; i < len(transfers) && err == nil; i++ {
		if err = move(transfers[i].to, filepath.Join(kept, strconv.Itoa(i))); err == nil {
			err = checkout.CopyAll(transfers[i].from, transfers[i].to)
		}
	}
	return func() (err error) {
		for i, t := range slices.Backward(transfers) {
			err = errors.Join(err, move(filepath.Join(kept, strconv.Itoa(i)), t.to))
		}
		return err
	}, err
}

// hasCodeOf reports whether all that both trees build reads the same, apart from tests.
func (t *Tree) hasCodeOf(lead *Tree) bool {
	own := map[string]listing{}
	for _, l := range t.used {
		if path, _, _ := strings.Cut(l.ImportPath, " "); !l.isTest() {
			own[path] = l
		}
	}
	differs := func(l listing) bool {
		path, _, _ := strings.Cut(l.ImportPath, " ")
		other, used := own[path]
		if !used || l.isTest() || l.Dir == other.Dir {
			return false
		}
		return !slices.Equal(l.codeFiles(), other.codeFiles()) || slices.ContainsFunc(l.codeFiles(), func(name string) bool {
			return !sameFiles(filepath.Join(l.Dir, name), filepath.Join(other.Dir, name))
		})
	}
	moved := func(p *Package) bool { return p.Row != p.ImportPath }
	return t.Settings == lead.Settings && t.stamps == lead.stamps && !slices.ContainsFunc(t.Packages, moved) && !slices.ContainsFunc(lead.used, differs)
}
