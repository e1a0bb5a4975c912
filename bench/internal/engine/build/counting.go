package build

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// CountingBinary returns the path of a test binary that counts the statements which it runs. It is built
// when it is first asked for.
func (p *Package) CountingBinary(ctx context.Context) (string, error) {
	if p.counting != "" || p.cannotCount != nil {
		return p.counting, p.cannotCount
	}
	// In any other mode, goroutines lose each other's counts.
	binary, err := p.compile(ctx, "", "-cover", "-covermode=atomic", "-coverpkg="+strings.Join(p.countedPatterns(), ","))
	if ctx.Err() == nil {
		p.counting, p.cannotCount = binary, err
	}
	return binary, err
}

// LinkCounting builds those binaries for several packages. One that fails says so when it is asked for.
func (w *Workshop) LinkCounting(ctx context.Context, packages []*Package) error {
	for _, p := range packages {
		p.Tree.findUnits()
	}
	return w.meter.During("building with counters", func() error {
		return inParallel(packages, func(p *Package) error {
			_, _ = p.CountingBinary(ctx)
			return ctx.Err()
		})
	})
}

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
	Name       string
	IsStandard bool
}

// CountedFiles returns a function that finds the file which a coverage profile names.
func (t *Tree) CountedFiles() func(name string) CountedFile {
	packages := map[string]listing{}
	for _, l := range t.used {
		packages[l.path()] = l
	}
	return func(name string) CountedFile {
		l, isKnown := packages[path.Dir(name)]
		file := CountedFile{Path: filepath.Join(l.Dir, path.Base(name)), Package: path.Dir(name), IsStandard: l.Standard}
		if relative, err := filepath.Rel(t.Source, file.Path); err == nil && isKnown && t.isOwn(l) {
			file.Name = filepath.ToSlash(relative)
		}
		return file
	}
}

// ResetsTimer reports whether a benchmark function, or what it uses in the test files, may leave its set-up untimed.
func (p *Package) ResetsTimer(function string) bool {
	return slices.ContainsFunc(p.source.reach(function), func(name string) bool {
		return slices.ContainsFunc(slices.Concat(p.source[name]...), func(word string) bool {
			return word == "Loop" || word == "ResetTimer" || word == "StartTimer"
		})
	})
}
