package build

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
)

// Package is a package of a tree.
type Package struct {
	listing
	Tree *Tree
	// Row is the import path under which it is recorded. That is the lead's, if it has moved.
	Row string
	// Binary is the path of its test binary.
	Binary string
	// Broken is why it has none, or "".
	Broken string
	// Lender is the package whose tests it has. That is itself, unless it came from [Workshop.Borrow].
	Lender *Package
	// Omitted, if set, is a pattern that matches those that are not to run at all.
	Omitted string
	// Observed has the import paths for an [Observing] probe.
	Observed []string

	// omitted has their names.
	omitted map[string]bool
	source  source
	// layout is the seed of the binary's layout, or 0 before it is built.
	layout int
	// probed has a binary for each [Probe] that has been asked for.
	probed [Observing + 1]probed
}

// listing is what go list says of a package.
type listing struct {
	ImportPath, Name, Dir                                           string
	GoFiles, CgoFiles, SFiles, CFiles, CXXFiles, HFiles, EmbedFiles []string
	TestGoFiles, XTestGoFiles, TestEmbedFiles, XTestEmbedFiles      []string
	SysoFiles, Imports                                              []string
	ImportMap                                                       map[string]string
	Standard                                                        bool
	DefaultGODEBUG                                                  string
	Error                                                           struct{ Err string }
	Module                                                          struct{ Path, GoVersion string }
}

func (l listing) testFiles() []string { return slices.Concat(l.TestGoFiles, l.XTestGoFiles) }

func (l listing) isEmpty() bool { return len(l.GoFiles)+len(l.CgoFiles)+len(l.testFiles()) == 0 }

func (l listing) codeFiles() []string {
	return slices.Concat(l.GoFiles, l.CgoFiles, l.SFiles, l.CFiles, l.CXXFiles, l.HFiles, l.EmbedFiles)
}

// isTest reports whether go list -test made it up, from a package's tests.
func (l listing) isTest() bool {
	return strings.HasSuffix(l.ImportPath, ".test") || slices.ContainsFunc(l.GoFiles, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
}

// goList goes on past a package that does not build, as go test does.
func (t *Tree) goList(ctx context.Context, patterns []string, flags ...string) ([]listing, error) {
	var fields []string
	for field := range reflect.TypeFor[listing]().Fields() {
		fields = append(fields, field.Name)
	}
	return goJSON[listing](ctx, t, slices.Concat([]string{"list", "-e", "-buildvcs=false", "-json=" + strings.Join(fields, ",")}, flags, t.Flags.build, []string{"--"}, patterns))
}

// list finds the packages that the user named. If lenient is set, the tree may lack them.
func (w *Workshop) list(ctx context.Context, t *Tree, lenient bool) error {
	if err := t.findModules(ctx); err != nil || lenient && len(t.modules) == 0 {
		return err
	}
	if !lenient {
		w.noteNested(t)
	}
	t.patterns = w.patterns(t)
	listings, err := t.goList(ctx, t.patterns)
	for _, l := range listings {
		if !l.isEmpty() {
			t.Packages = append(t.Packages, newPackage(t, l))
		} else if !lenient {
			return w.NothingIn(l.Error.Err)
		}
	}
	if err == nil && len(listings) == 0 && !lenient {
		err = w.NothingIn(strings.Join(w.Patterns, " ") + " matches no package")
	}
	return err
}

// listUsed finds all that goes into the test binaries of a tree's packages.
func (t *Tree) listUsed(ctx context.Context) error {
	var paths []string
	for _, p := range t.Packages {
		paths = append(paths, p.ImportPath)
	}
	used, err := t.goList(ctx, paths, "-deps", "-test")
	t.used, t.units = slices.DeleteFunc(used, listing.isEmpty), nil
	return err
}

func newPackage(t *Tree, l listing) *Package {
	p := &Package{listing: l, Tree: t, Row: l.ImportPath, source: readSource(l.Dir, l.testFiles())}
	p.Lender = p
	return p
}

// Package returns the one that is recorded under an import path, or nil.
func (t *Tree) Package(row string) *Package {
	if i := slices.IndexFunc(t.Packages, func(p *Package) bool { return p.Row == row }); i >= 0 {
		return t.Packages[i]
	}
	return nil
}

// IsBroken reports whether it is known not to build.
func (p *Package) IsBroken() bool { return p.Broken != "" }

func (p *Package) cannotBuild(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("cannot build %s in %s: %w", p.ImportPath, p.Tree, cause)
}

func (p *Package) removeBinary() {
	if p.Binary != "" {
		_ = os.RemoveAll(filepath.Dir(p.Binary))
	}
}

// link builds the test binary with its functions in an order that follows from layout.
func (p *Package) link(ctx context.Context, layout int) error {
	t := p.Tree
	if p.layout == layout || p.layout != 0 && !t.variesLayout() {
		return nil
	}
	linker := ""
	if t.variesLayout() && layout != plainLayout {
		linker = fmt.Sprintf("-randlayout=%d", layout)
	}
	binary, err := p.compile(ctx, toolchain{}, linker)
	if err != nil {
		return err
	}
	p.removeBinary()
	p.Binary, p.layout = binary, layout
	return nil
}

// compile returns the path of a new test binary. It takes further flags for the linker, and for the go command.
func (p *Package) compile(ctx context.Context, with toolchain, linker string, flags ...string) (string, error) {
	t := p.Tree
	// Each binary gets a new folder, so that nothing about its path stays with one side.
	dir, err := NewFolder(t.GoScratch)
	if err != nil {
		return "", err
	}
	binary := filepath.Join(dir, path.Base(p.ImportPath)+".test")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	// Leaving out the symbols and the debugging data, as go test does, saves time.
	linker = strings.TrimSpace(t.Flags.linker + " -s -w " + linker)
	// The last -ldflags is compiled into the binary's build information. If that had the seed, each
	// round would compile the main package again, and add it to Go's cache. This one matches nothing.
	const constant = "-ldflags=gridlab.invalid/none=-s"
	args := slices.Concat([]string{"test", "-c", "-vet=off", "-buildvcs=false", "-o", binary, "-ldflags=" + linker, constant}, t.Flags.build, t.toolFlags(), flags, []string{p.ImportPath})
	if _, err := t.goCommandWith(ctx, with, args); err != nil {
		return "", err
	}
	return binary, nil
}
