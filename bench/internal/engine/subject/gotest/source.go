package gotest

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"hash/fnv"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Source is the declarations in a package's test files, by name.
type Source map[string][]declaration

type declaration struct {
	file string
	// tokens is its text without comments or layout.
	tokens []string
}

// ReadSource parses the package's test files.
func (p *Package) ReadSource() (Source, error) {
	source := Source{}
	for _, name := range p.TestFiles() {
		text, err := os.ReadFile(filepath.Join(p.Dir, name))
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		add := func(node ast.Node, names ...*ast.Ident) {
			d := declaration{name, tokensOf(text[node.Pos()-file.FileStart : node.End()-file.FileStart])}
			for _, declared := range names {
				source[declared.Name] = append(source[declared.Name], d)
			}
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				add(node, node.Name)
			case *ast.TypeSpec:
				add(node, node.Name)
			case *ast.ValueSpec:
				add(node, node.Names...)
			default:
				return true
			}
			return false
		})
	}
	delete(source, "_")
	return source, nil
}

func tokensOf(text []byte) (tokens []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)
	for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
		if kind != token.SEMICOLON {
			tokens = append(tokens, cmp.Or(literal, kind.String()))
		}
	}
	return tokens
}

// Benchmarks returns the names of the functions that may be benchmarks.
func (s Source) Benchmarks() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool { return !strings.HasPrefix(name, "Benchmark") })
}

// reach returns a function's name, and the names in the test files that it uses, however
// indirectly. That takes in what runs before every benchmark.
func (s Source) reach(function string) []string {
	names := []string{function, "TestMain", "init"}
	seen := map[string]bool{function: true, "TestMain": true, "init": true}
	for i := 0; i < len(names); i++ {
		for _, d := range s[names[i]] {
			for _, word := range d.tokens {
				if s[word] != nil && !seen[word] {
					seen[word], names = true, append(names, word)
				}
			}
		}
	}
	return names
}

// Same reports whether a function, and all that it uses in the test files, reads the same
// in both, apart from comments and layout.
func (s Source) Same(other Source, function string) bool {
	return !slices.ContainsFunc(s.reach(function), func(name string) bool {
		return !slices.EqualFunc(s[name], other[name], func(a, b declaration) bool { return slices.Equal(a.tokens, b.tokens) })
	})
}

// Files returns the test files that hold a function and all that it uses.
func (s Source) Files(function string) (files []string) {
	for _, name := range s.reach(function) {
		for _, d := range s[name] {
			files = append(files, d.file)
		}
	}
	return files
}

// DataDigest returns a hash of the names and contents in the package's testdata folder.
func (p *Package) DataDigest() string {
	digest, files := fnv.New64a(), os.DirFS(p.Dir)
	// What cannot be read is the same on both sides, and no reason to stop.
	_ = fs.WalkDir(files, "testdata", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if file, err := files.Open(name); err == nil {
				_, _ = io.Copy(digest, io.MultiReader(strings.NewReader(name), file))
				_ = file.Close()
			}
		}
		return nil
	})
	return string(digest.Sum(nil))
}
