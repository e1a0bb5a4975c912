package reach

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/sys/gosource"
)

// Analyser reads each version of a package once, however many programs have it.
type Analyser struct {
	positions *token.FileSet
	byUnit    map[*build.Unit]*pkg
	byDigest  map[digest]*pkg
	// reached has the functions that any benchmark so far may run, as [place] names them.
	reached map[string]bool
}

// NewAnalyser returns one that has read nothing.
func NewAnalyser() *Analyser {
	return &Analyser{token.NewFileSet(), map[*build.Unit]*pkg{}, map[digest]*pkg{}, map[string]bool{}}
}

type digest [sha256.Size]byte

func digestOf(words ...string) (sum digest) {
	hash := sha256.New()
	for _, word := range words {
		fmt.Fprint(hash, len(word), " ", word)
	}
	return digest(hash.Sum(nil))
}

func digestOfAll(start string, packages []*pkg) digest {
	words := []string{start}
	for _, p := range packages {
		words = append(words, string(p.digest[:]))
	}
	return digestOf(words...)
}

// pkg is what is kept of a package.
type pkg struct {
	*build.Unit
	// digest covers its files, and those of all that it imports.
	digest  digest
	imports map[string]*pkg
	// check fills in the rest, the first time that it is called.
	check func() error
	types *types.Package
	decls []*decl
	// wanted has the methods of its interfaces, if it is in the standard library.
	wanted []method
}

// load type-checks a program's packages.
func (a *Analyser) load(units []*build.Unit) (packages []*pkg, err error) {
	var workers errgroup.Group
	workers.SetLimit(2 * runtime.GOMAXPROCS(0))
	for _, u := range units {
		if a.byUnit[u] == nil {
			a.byUnit[u] = a.find(u)
		}
		packages = append(packages, a.byUnit[u])
		workers.Go(a.byUnit[u].check)
	}
	return packages, workers.Wait()
}

// find returns the package that has a unit's files and imports, which may be a new one.
func (a *Analyser) find(u *build.Unit) *pkg {
	p, words := &pkg{Unit: u, imports: map[string]*pkg{}}, []string{u.Path, u.GoVersion}
	for _, path := range slices.Sorted(maps.Keys(u.Imports)) {
		p.imports[path] = a.byUnit[u.Imports[path]]
		words = append(words, string(p.imports[path].digest[:]))
	}
	if u.Standard {
		words = append(words, u.GoFiles...)
	} else {
		words = append(words, contents(u.Dir, slices.Concat(u.GoFiles, u.NativeFiles, u.EmbedFiles))...)
	}
	if p.digest = digestOf(words...); a.byDigest[p.digest] == nil {
		a.byDigest[p.digest], p.check = p, sync.OnceValue(func() error { return p.read(a.positions) })
	}
	return a.byDigest[p.digest]
}

// contents returns the name and the text of each file. One that is missing has no text.
func contents(dir string, names []string) (words []string) {
	for _, name := range names {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		words = append(words, name, string(text))
	}
	return words
}

// Import makes a package the importer for its own files.
func (p *pkg) Import(path string) (*types.Package, error) {
	imported := p.imports[path]
	if imported == nil {
		return nil, errors.New("go list does not find it")
	}
	err := imported.check()
	return imported.types, err
}

func (p *pkg) read(positions *token.FileSet) error {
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
	config := types.Config{Importer: p, IgnoreFuncBodies: p.Standard, FakeImportC: true, Error: func(error) {}}
	var info *types.Info
	if !p.Standard {
		const withoutGoLine = "1.16"
		config.GoVersion = "go" + cmp.Or(p.GoVersion, withoutGoLine)
		info = &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
		}
	}
	var err error
	// What C declares has no type here, so errors in such a package mean nothing.
	if p.types, err = config.Check(p.Path, positions, trees, info); err != nil && !p.HasCgo {
		return err
	}
	if !p.Standard {
		p.decls = declarationsOf(p, files, info)
		return nil
	}
	for _, tree := range trees {
		p.wanted = append(p.wanted, interfaceMethods(tree)...)
	}
	return nil
}

// library returns the packages of the standard library that a package can see objects of.
func (p *pkg) library() map[*types.Package]bool {
	standard, seen := map[*types.Package]bool{}, map[*pkg]bool{}
	var visit func(*pkg)
	visit = func(p *pkg) {
		for _, imported := range p.imports {
			if !seen[imported] && imported.check() == nil {
				seen[imported], standard[imported.types] = true, imported.Standard
				visit(imported)
			}
		}
	}
	visit(p)
	return standard
}
