package build

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"example.com/gridlab/bench/internal/sys/checkout"
)

// WithOtherData returns the benchmark functions whose data is not the same in another version of the package. codeOf
// gives the test code that one uses, or nil if that is not known. kept is other data that they name, which changed
// too. It stays with its side, since replacing it might hide the change.
func (p *Package) WithOtherData(other *Package, codeOf func(function string) []string) (functions, kept []string) {
	lent, kept := p.changedData(other)
	isUnnamed := func(file string) bool {
		return file != "testdata" && len(p.naming([]string{filepath.FromSlash(file)}, codeOf)) == 0
	}
	return p.readers(lent, codeOf), slices.DeleteFunc(kept, isUnnamed)
}

// Borrow returns a tree's package with the tests and the data of another version of it, in a copy of
// its own. It lacks the benchmarks that do not compile there, and is broken if nothing does. It is nil if
// the tree lacks the code to be tested, or has the lender's files.
func (w *Workshop) Borrow(ctx context.Context, code *Tree, lender *Package) (*Package, error) {
	own, pair := code.Package(lender.Row), [2]*Tree{code, lender.Tree}
	switch {
	case code.IsSameRevision(lender.Tree):
		return nil, nil
	// A package in the module cache is not a copy.
	case !checkout.Within(lender.Dir, lender.Tree.root), own != nil && !checkout.Within(own.Dir, code.root):
		return nil, nil
	case own == nil && len(lender.codeFiles()) > 0:
		return nil, nil
	case w.crossed[pair] == nil:
		w.crossed[pair] = &Tree{Variant: code.Variant, Settings: code.Settings, Revision: code.Revision, commit: code.commit, attempt: code.attempt}
		if err := w.prepare(ctx, w.crossed[pair], code); err != nil {
			return nil, err
		}
		w.crossed[pair].Packages, w.crossed[pair].Lender = nil, lender.Tree
	}
	t := w.crossed[pair]
	if p := t.Package(lender.Row); p != nil {
		return p, nil
	}
	// A package that has only tests can go where there was none.
	p := &Package{listing: listing{ImportPath: lender.ImportPath, Name: lender.Name, Dir: t.root + lender.Dir[len(lender.Tree.root):]}, Tree: t, Row: lender.Row, Lender: lender}
	if own != nil {
		p.listing = own.listing
		p.Dir = t.root + own.Dir[len(code.root):]
	}
	t.Packages = append(t.Packages, p)
	return p, w.meter.During("building "+t.String(), func() error {
		if err := p.takeTests(code); err != nil {
			return err
		}
		if err := p.linkPruned(ctx, p.testFiles()); err != nil {
			p.Broken = w.Plain(err).Error()
		}
		p.source = readSource(p.Dir, p.testFiles())
		return t.listUsed(ctx)
	})
}

// takeTests replaces the package's test files and their data with those of its lender.
func (p *Package) takeTests(code *Tree) error {
	lender := p.Lender
	// The original tree still knows what goes into all its code.
	lent, _ := lender.changedData(&Package{listing: listing{Dir: code.root + p.Dir[len(p.Tree.root):]}, Tree: code})
	for _, name := range slices.Concat(p.testFiles(), lent) {
		if err := os.RemoveAll(p.resolved(name)); err != nil {
			return err
		}
	}
	p.TestGoFiles, p.XTestGoFiles = lender.TestGoFiles, lender.XTestGoFiles
	for _, name := range slices.Concat(p.testFiles(), lent) {
		if err := checkout.CopyAll(lender.resolved(name), p.resolved(name)); err != nil {
			return err
		}
	}
	// A folder that is left empty would pass for a case. Any other cannot be removed.
	for _, name := range lent {
		for dir := filepath.Dir(p.resolved(name)); syscall.Rmdir(dir) == nil; {
			dir = filepath.Dir(dir)
		}
	}
	translation := p.translation(code)
	for _, name := range p.testFiles() {
		path := filepath.Join(p.Dir, name)
		text, err := os.ReadFile(path)
		if err := errors.Join(err, os.Remove(path), os.WriteFile(path, []byte(translation.Replace(string(text))), 0o666)); err != nil {
			return err
		}
	}
	return nil
}

// translation turns the names that the lender's tests have for packages into those of a tree.
func (p *Package) translation(code *Tree) *strings.Replacer {
	lenders := p.Lender.Tree
	pairs := []string{"package " + p.Lender.Name, "package " + p.Name}
	for _, from := range lenders.Packages {
		if to := code.Package(from.Row); to != nil && to.ImportPath != from.ImportPath {
			was, is := strconv.Quote(from.ImportPath), strconv.Quote(to.ImportPath)
			// The tests go on calling it by their own name.
			pairs = append(pairs, "\t"+was, "\t"+from.Name+" "+is, "import "+was, "import "+from.Name+" "+is, was, is)
		}
	}
	for _, to := range code.modules {
		for _, from := range lenders.modules {
			if strings.TrimPrefix(to.Dir, code.root) == strings.TrimPrefix(from.Dir, lenders.root) {
				pairs = append(pairs, `"`+from.Path+`"`, `"`+to.Path+`"`, `"`+from.Path+"/", `"`+to.Path+"/")
			}
		}
	}
	return strings.NewReplacer(pairs...)
}
