package reach

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/sys/gosource"
)

// A pkg is what is kept of a package. go/packages would compile it, and check it again for each side.
type pkg struct {
	*build.Unit
	// key covers its digest, and which of it and its imports are libraries.
	key digest
	// isLibrary is true if it is not the user's, and is the same on every side. Its functions are then not read.
	isLibrary bool
	imports   map[string]*pkg
	// check fills in the rest, the first time that it is called.
	check func() error
	types *types.Package
	decls []*decl
	// wanted has the methods of a library's interfaces.
	wanted []method
	// callsByName is true if it, or anything that it imports, finds methods by reflection.
	callsByName bool
}

func (c *Choice) isLibrary(u *build.Unit) bool {
	return u.Standard || !u.IsOwn && c.sidesWith[c.digestOfUnit(u)] == len(c.programs)
}

// load type-checks a program's packages.
func (c *Choice) load(program build.Program) (packages []*pkg, _ error) {
	var workers errgroup.Group
	// Each worker may wait for an import, or for the disk.
	workers.SetLimit(2 * runtime.GOMAXPROCS(0))
	byUnit := map[*build.Unit]*pkg{}
	for _, u := range program.Units {
		p := &pkg{Unit: u, isLibrary: c.isLibrary(u), imports: map[string]*pkg{}}
		words := []string{c.digestOfUnit(u).String(), fmt.Sprint(p.isLibrary)}
		for _, path := range slices.Sorted(maps.Keys(u.Imports)) {
			p.imports[path] = byUnit[u.Imports[path]]
			words = append(words, p.imports[path].key.String())
		}
		p.key = digestOf(words...)
		p.check = sync.OnceValue(func() error { return p.read(c.positions) })
		c.packages[p.key] = cmp.Or(c.packages[p.key], p)
		byUnit[u] = c.packages[p.key]
		packages = append(packages, byUnit[u])
		workers.Go(byUnit[u].check)
	}
	return packages, workers.Wait()
}

// Import makes a package the importer for its own files.
func (p *pkg) Import(path string) (*types.Package, error) {
	imported := p.imports[path]
	if imported == nil {
		return nil, errors.New("go list does not find it")
	}
	err := imported.check()
	p.callsByName = p.callsByName || imported.callsByName
	return imported.types, err
}

func (p *pkg) read(positions *token.FileSet) (err error) {
	if p.Path == "unsafe" {
		p.types = types.Unsafe
		return nil
	}
	var files []gosource.File
	var trees []*ast.File
	for _, name := range p.GoFiles {
		file, err := gosource.Parse(positions, filepath.Join(p.Dir, name))
		if err != nil {
			return err
		}
		files, trees = append(files, file), append(trees, file.File)
	}
	// With a function for errors, the checker goes on after the first.
	config := types.Config{Importer: p, IgnoreFuncBodies: p.isLibrary, FakeImportC: true, Error: func(error) {}}
	var info *types.Info
	if !p.isLibrary {
		const withoutGoLine = "1.16"
		config.GoVersion = "go" + cmp.Or(p.GoVersion, withoutGoLine)
		info = &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
		}
	}
	// What C declares has no type here, so errors in such a package mean nothing.
	if p.types, err = config.Check(p.Path, positions, trees, info); err != nil && !p.HasCgo {
		return err
	}
	if !p.isLibrary {
		p.decls = declarationsOf(p, files, info)
		return nil
	}
	for _, file := range files {
		p.wanted = append(p.wanted, interfaceMethods(file.File)...)
		p.callsByName = p.callsByName || p.imports["reflect"] != nil && methodByName().Match(file.Text)
	}
	return nil
}

// libraries returns those whose objects a package can see.
func (p *pkg) libraries() map[*types.Package]*pkg {
	libraries, isSeen := map[*types.Package]*pkg{}, map[*pkg]bool{}
	for open := []*pkg{p}; len(open) > 0; open = open[1:] {
		for _, imported := range open[0].imports {
			if isSeen[imported] || imported.check() != nil {
				continue
			}
			isSeen[imported], open = true, append(open, imported)
			if imported.isLibrary {
				libraries[imported.types] = imported
			}
		}
	}
	return libraries
}
