package build

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"example.com/gridlab/bench/internal/sys/checkout"
)

// Program is all that goes into a package's test binary.
type Program struct {
	// Units are its packages. Each comes after those that it imports.
	Units []*Unit
	// Dir is its package's folder, and Root that of the repository.
	Dir, Root string
	// Benchmarks and Tests name the functions that may run, in their order. Declared has the benchmarks that --bench leaves out too.
	Benchmarks, Tests, Declared []string
	// Recipe has what else decides the code and how it runs, each under words for the user.
	Recipe map[string]string
	// Guided is true if it is compiled by a profile, and Shuffled if its benchmarks run in any order.
	Guided, Shuffled bool
}

// Unit is a package as it is compiled into a program.
type Unit struct {
	Path, Dir string
	// GoVersion is that of its module's language, or that of the standard library.
	GoVersion string
	// Release, if set, stands for the text of its files: they are those of Go, or of a module's version.
	Release                          string
	GoFiles, NativeFiles, EmbedFiles []string
	// Imports are by their paths in its source.
	Imports map[string]*Unit
	// IncludesOthers is true if its C or assembly may include files from other folders.
	Standard, IsOwn, HasCgo, IncludesOthers bool

	debug string
}

// Program returns that of the package. It is the zero value if the package is nil.
func (p *Package) Program() Program {
	if p == nil {
		return Program{}
	}
	t := p.Tree
	t.findUnits()
	main := cmp.Or(t.units[p.ImportPath+".test"], &Unit{})
	program := Program{
		Dir: p.Dir, Root: t.Source, Declared: p.Declared(),
		Units: importsOf(main), Benchmarks: p.Benchmarks(), Tests: p.tests(), Guided: p.isGuided(), Shuffled: t.Flags.isShuffled(),
		Recipe: map[string]string{"the settings": t.Settings, "the Go version": t.Go.GOVERSION, "the default GODEBUG": main.debug},
	}
	for _, name := range []string{"overlay", "toolexec"} {
		if t.buildFlag(name) != "" {
			program.Recipe["what -"+name+" gives the compiler"] = t.root // which is taken to differ
		}
	}
	return program
}

// findUnits does so once. The tree's packages may ask for their programs at the same time.
func (t *Tree) findUnits() {
	t.unitsLock.Lock()
	defer t.unitsLock.Unlock()
	if t.units != nil {
		return
	}
	t.units = map[string]*Unit{}
	for _, l := range t.used {
		t.units[l.ImportPath] = t.unit(l, t.units)
	}
}

func (t *Tree) unit(l listing, known map[string]*Unit) *Unit {
	u := &Unit{
		Path: l.path(), Dir: l.Dir, GoVersion: l.Module.GoVersion, Imports: map[string]*Unit{}, debug: l.DefaultGODEBUG,
		GoFiles: slices.Concat(l.GoFiles, l.CgoFiles), EmbedFiles: l.EmbedFiles, Standard: l.Standard, HasCgo: len(l.CgoFiles) > 0,
		NativeFiles:    slices.DeleteFunc(slices.Concat(l.SFiles, l.CFiles, l.CXXFiles, l.HFiles, l.SysoFiles), func(name string) bool { return name == stampFile }),
		IncludesOthers: checkout.Within(l.Dir, t.Source) && l.includesFromElsewhere(),
		IsOwn:          t.isOwn(l),
	}
	if l.Standard {
		u.GoVersion, u.Release = t.Go.GOVERSION, t.Go.GOVERSION
	} else if checkout.Within(l.Dir, t.Go.GOMODCACHE) {
		u.Release = l.Dir[len(t.Go.GOMODCACHE):]
	}
	for _, id := range l.Imports {
		if known[id] != nil {
			u.Imports[known[id].Path] = known[id]
		}
	}
	for written, id := range l.ImportMap {
		if known[id] != nil {
			u.Imports[written] = known[id]
		}
	}
	return u
}

// importsOf returns all that a package imports, however indirectly.
func importsOf(main *Unit) (units []*Unit) {
	seen := map[*Unit]bool{}
	var visit func(*Unit)
	visit = func(u *Unit) {
		for _, path := range slices.Sorted(maps.Keys(u.Imports)) {
			if imported := u.Imports[path]; !seen[imported] {
				seen[imported] = true
				visit(imported)
				units = append(units, imported)
			}
		}
	}
	visit(main)
	return units
}

func (p *Package) isGuided() bool {
	switch p.Tree.buildFlag("pgo") {
	case "off":
		return false
	case "", "auto":
		_, err := os.Stat(filepath.Join(p.Dir, "default.pgo"))
		return err == nil
	}
	return true
}

// Identity is the same for two trees that were asked for in the same way, on any machine.
func (t *Tree) Identity() string {
	f := t.Flags
	return fmt.Sprintf("%q", slices.Concat([]string{t.commit, t.Settings, f.Bench, f.Skip, f.cpus, f.tests, f.Benchtime.String()}, f.testing, f.binary))
}
