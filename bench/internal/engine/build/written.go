package build

import (
	"context"
	"errors"
	"go/ast"
	"go/token"
	"os"
	"path/filepath"
	"slices"

	"example.com/gridlab/bench/internal/sys/gosource"
	"example.com/gridlab/bench/internal/sys/human"
)

// writtenPrefix starts the name of a test file that comes from the working tree. Its benchmarks then run last.
const writtenPrefix = "zz_written_"

// addWritten gives all sides the benchmarks that only the working tree has, if that is no side. They were written
// for this comparison, if they are uncommitted or --bench asks for them.
func (w *Workshop) addWritten(ctx context.Context, trees []*Tree) error {
	if slices.ContainsFunc(trees, (*Tree).IsWorkingTree) {
		return nil
	}
	uncommitted, err := w.repository.Changed(ctx)
	if err != nil {
		return err
	}
	for _, lead := range w.lead.Packages {
		folder, _ := filepath.Rel(w.lead.Source, lead.Dir)
		files, _ := filepath.Glob(filepath.Join(string(w.repository), folder, "*_test.go"))
		var written []string
		for _, file := range files {
			if w.Flags.Bench != "" || slices.Contains(uncommitted, filepath.ToSlash(filepath.Join(folder, filepath.Base(file)))) {
				written = append(written, mayMatch(declaredInFile(file), w.Flags.Bench)...)
			}
		}
		written = slices.DeleteFunc(written, func(name string) bool {
			return !benchmarkName().MatchString(name) || slices.ContainsFunc(trees, func(t *Tree) bool { return t.Package(lead.Row).Has(name) })
		})
		if len(written) == 0 {
			continue
		}
		for _, t := range trees {
			if err := t.Package(lead.Row).takeWritten(ctx, files, written); err != nil {
				return err
			}
		}
		w.Note("%s (%s) is only in the working tree, so each side runs that version, if it compiles there", human.Listed(written), lead.Row)
	}
	return nil
}

// takeWritten adds some benchmarks from test files to a package, which may be nil, with the helpers that it lacks.
func (p *Package) takeWritten(ctx context.Context, files, benchmarks []string) error {
	if p == nil {
		return nil
	}
	has := map[string]bool{}
	for _, name := range slices.Concat(p.GoFiles, p.testFiles()) {
		if file, err := gosource.Parse(token.NewFileSet(), filepath.Join(p.Dir, name)); err == nil {
			for part := range file.Parts() {
				has[nameOf(part)] = true
			}
		}
	}
	isWanted := func(name string) bool {
		return slices.Contains(benchmarks, name) || !has[name] && !benchmarkName().MatchString(name) && !testName().MatchString(name)
	}
	var added []string
	for _, path := range files {
		file, err := gosource.Parse(token.NewFileSet(), path)
		if err != nil {
			return err
		}
		if keepOnly(file, isWanted) {
			added = append(added, writtenPrefix+filepath.Base(path))
			if err := os.WriteFile(filepath.Join(p.Dir, added[len(added)-1]), file.Text, 0o666); err != nil {
				return err
			}
		}
	}
	if p.linkPruned(ctx, added) != nil {
		for _, name := range added {
			_ = os.Remove(filepath.Join(p.Dir, name))
		}
	}
	listings, err := p.Tree.goList(ctx, []string{p.ImportPath})
	if len(listings) == 1 {
		p.listing, p.source = listings[0], readSource(p.Dir, listings[0].testFiles())
	}
	return errors.Join(err, p.Tree.listUsed(ctx))
}

// nameOf returns a declaration's first name, and "" for an import.
func nameOf(part ast.Node) string {
	switch part := part.(type) {
	case *ast.FuncDecl:
		return gosource.NameOf(part)
	case *ast.TypeSpec:
		return part.Name.Name
	case *ast.ValueSpec:
		return part.Names[0].Name
	}
	return ""
}

// keepOnly blanks out the declarations that are not wanted, but for imports. It reports whether any is left.
func keepOnly(file gosource.File, isWanted func(name string) bool) (isAnyLeft bool) {
	for _, decl := range file.Decls {
		parts := gosource.PartsOf(decl)
		switch {
		case len(parts) == 0 || nameOf(parts[0]) == "":
		case slices.ContainsFunc(parts, func(part ast.Node) bool { return isWanted(nameOf(part)) }):
			isAnyLeft = true
		default:
			blankOut(file, withDoc(decl))
		}
	}
	return isAnyLeft
}
