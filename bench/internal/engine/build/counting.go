package build

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// countedPatterns match the packages that the benchmarks may use. They leave out the harness. They also leave out
// the runtime with all that it imports, and package sync, whose work follows the scheduler and the collector.
func (p *Package) countedPatterns() (patterns []string) {
	units, isSeen := p.Program().Units, map[*Unit]bool{}
	if at := slices.IndexFunc(units, func(u *Unit) bool { return u.Path == "runtime" }); at >= 0 {
		for _, u := range importsOf(units[at]) {
			isSeen[u] = true
		}
	}
	var visit func(*Unit)
	visit = func(u *Unit) {
		top, _, _ := strings.Cut(u.Path, "/")
		if isSeen[u] || u.Standard && (top == "testing" || top == "runtime") {
			return
		}
		isSeen[u] = true
		switch {
		case u.Path == "sync", u.Path == "internal/sync":
		case u.Standard:
			patterns = append(patterns, u.Path)
		default:
			// An argument's length is limited, and a large project's paths may not fit.
			patterns = append(patterns, top+"/...")
		}
		for _, imported := range u.Imports {
			visit(imported)
		}
	}
	for _, u := range units {
		if !u.Standard {
			visit(u)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(patterns)))
}

// A CountedFile is a source file of a counting binary.
type CountedFile struct {
	// Path is where it lies, and Package the import path of its folder.
	Path, Package string
	// Name is its path in the repository if it is the user's own, and otherwise "".
	Name string
}

// CountedFiles returns a function that finds the file which a coverage profile names.
func (t *Tree) CountedFiles() func(name string) CountedFile {
	packages := map[string]listing{}
	for _, l := range t.used {
		packages[l.path()] = l
	}
	return func(name string) CountedFile {
		l, isKnown := packages[path.Dir(name)]
		file := CountedFile{Path: filepath.Join(l.Dir, path.Base(name)), Package: path.Dir(name)}
		if relative, err := filepath.Rel(t.Source, file.Path); err == nil && isKnown && t.isOwn(l) {
			file.Name = filepath.ToSlash(relative)
		}
		return file
	}
}

// ImportPathOf returns that of a file of the repository, or "" if none of the tree's binaries has its folder.
func (t *Tree) ImportPathOf(name string) string {
	dir := filepath.Dir(filepath.Join(t.Source, name))
	if i := slices.IndexFunc(t.used, func(l listing) bool { return l.Dir == dir && !strings.HasSuffix(l.ImportPath, ".test") }); i >= 0 {
		return t.used[i].path()
	}
	return ""
}
