package reach

import (
	"go/ast"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/sys/gosource"
	"example.com/gridlab/bench/internal/sys/textio"
)

// place names a function with its file, since another system's file may have the same one. With
// no function, it stands for all in the file.
func place(pkg, file, function string) string { return pkg + " " + file + " " + function }

func (a *Analyser) mark(decls []*decl) {
	for _, d := range decls {
		a.reached[place(d.pkg, d.file, d.shortName())] = true
	}
}

func (a *Analyser) markAll(program build.Program) {
	for _, u := range program.Units {
		for _, file := range u.GoFiles {
			a.reached[place(u.Path, file, "")] = true
		}
	}
}

var notProduct = textio.Pattern(`(^|/)(vendor/|testdata/|[._])|_test\.go$`)

// Unreached names the functions that are new or changed between two folders, and that no benchmark
// of the programs so far reaches. files are those that differ.
func (a *Analyser) Unreached(oldDir, newDir string, files []string) (names []string) {
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return path.Ext(file) != ".go" || notProduct().MatchString(file) })
	// A function may have moved to another file of its folder.
	before := map[[2]string]bool{}
	for _, file := range files {
		for _, f := range functionsIn(filepath.Join(oldDir, file)) {
			before[[2]string{path.Dir(file), f.code}] = true
		}
	}
	for _, file := range files {
		pkg, base := importPath(newDir, path.Dir(file)), path.Base(file)
		for _, f := range functionsIn(filepath.Join(newDir, file)) {
			if !before[[2]string{path.Dir(file), f.code}] && !a.reached[place(pkg, base, f.name)] && !a.reached[place(pkg, base, "")] {
				names = append(names, pkg+"."+f.name)
			}
		}
	}
	return names
}

type functionText struct{ name, code string }

// functionsIn finds none in a file that is missing, or is not Go.
func functionsIn(path string) (functions []functionText) {
	file, err := gosource.Parse(token.NewFileSet(), path)
	if err != nil {
		return nil
	}
	for part, words := range file.Parts() {
		if declared, ok := part.(*ast.FuncDecl); ok {
			functions = append(functions, functionText{gosource.NameOf(declared), strings.Join(words, " ")})
		}
	}
	return functions
}

// importPath returns that of a folder under top, by the nearest go.mod.
func importPath(top, dir string) string {
	if text, err := os.ReadFile(filepath.Join(top, dir, "go.mod")); err == nil {
		return modfile.ModulePath(text)
	}
	if dir == "." {
		return dir
	}
	return path.Join(importPath(top, path.Dir(dir)), path.Base(dir))
}
