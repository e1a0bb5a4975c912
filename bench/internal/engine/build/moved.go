package build

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
)

// follow finds the packages of a tree that the lead's packages are. One may have moved, or its
// module may have been renamed, and then the user's patterns need not match it.
func (w *Workshop) follow(ctx context.Context, t *Tree) error {
	missing := slices.DeleteFunc(slices.Clone(w.lead.Packages), func(p *Package) bool { return t.Package(p.Row) != nil })
	if len(missing) == 0 || len(t.modules) == 0 {
		return nil
	}
	var patterns []string
	for _, m := range t.modules {
		patterns = append(patterns, filepath.Join(m.Dir, "..."))
	}
	listings, err := t.goList(ctx, patterns)
	type move struct {
		from     *Package
		to       listing
		likeness float64
	}
	var moves []move
	for _, l := range slices.DeleteFunc(listings, func(l listing) bool { return w.lead.Package(l.ImportPath) != nil }) {
		for _, p := range missing {
			moves = append(moves, move{p, l, p.likeness(t, l)})
		}
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(b.likeness, a.likeness) })
	taken := map[string]bool{}
	for _, m := range moves {
		if m.likeness == 0 || t.Package(m.from.Row) != nil || taken[m.to.Dir] {
			continue
		}
		taken[m.to.Dir] = true
		if t.Package(m.to.ImportPath) == nil {
			t.Packages, t.patterns = append(t.Packages, newPackage(t, m.to)), append(t.patterns, m.to.ImportPath)
		}
		t.Package(m.to.ImportPath).Row = m.from.Row
		w.Note("%s is compared with %s, as it is called in %s", m.from.Row, m.to.ImportPath, t.Revision)
	}
	return err
}

// likeness ranks the packages of another tree that this one may have been, and is 0 for any other.
// Such a package is in the same folder, or else its folder is gone and most of its names are here.
func (p *Package) likeness(t *Tree, l listing) float64 {
	// Most names are worth up to 1, and outrank a folder's name. The same place outranks both.
	const samePlace, sameName = 2, 0.1
	place := filepath.Join(p.Tree.Source, strings.TrimPrefix(l.Dir, t.Source))
	if place == p.Dir {
		return samePlace
	}
	if left, _ := filepath.Glob(filepath.Join(place, "*.go")); len(left) > 0 {
		return 0
	}
	names, own := l.declared(), p.declared()
	all := len(names)
	shared := len(slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(own, name) }))
	switch {
	case 2*shared <= all:
		return 0
	case filepath.Base(l.Dir) == filepath.Base(p.Dir):
		return float64(shared)/float64(all) + sameName
	}
	return float64(shared) / float64(all)
}

func (l listing) declared() (names []string) {
	for _, name := range slices.Concat(l.GoFiles, l.CgoFiles, l.testFiles()) {
		names = append(names, declaredInFile(filepath.Join(l.Dir, name))...)
	}
	return names
}

// Stranded gives the file of each benchmark function that a tree has, though not in a package that it
// builds: behind a build constraint, outside the module, or outside the patterns. It leaves out a file
// that is no more built in the other tree, and has the function there too.
func (t *Tree) Stranded(other *Tree) map[string]string {
	files := map[string]string{}
	for path, functions := range benchmarkFiles(t.Source) {
		name := path[len(t.Source)+1:]
		others := filepath.Join(other.Source, name)
		for _, function := range functions {
			if !t.builds(path) && (other.builds(others) || !slices.Contains(declaredInFile(others), function)) {
				files[function] = filepath.ToSlash(name)
			}
		}
	}
	return files
}

func (t *Tree) builds(testFile string) bool {
	dir, name := filepath.Dir(testFile), filepath.Base(testFile)
	return slices.ContainsFunc(t.Packages, func(p *Package) bool { return p.Dir == dir && slices.Contains(p.testFiles(), name) })
}
