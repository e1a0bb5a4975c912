package build

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// source is the declarations in a package's test files, by name.
type source map[string][]declaration

type declaration struct {
	file string
	// tokens is its text without comments or layout.
	tokens []string
}

// readSource parses a folder's test files.
func readSource(dir string, names []string) (source, error) {
	declared := source{}
	for _, name := range slices.Sorted(slices.Values(names)) {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		add := func(node ast.Node, ids ...*ast.Ident) {
			d := declaration{name, tokensOf(text[node.Pos()-file.FileStart : node.End()-file.FileStart])}
			for _, id := range ids {
				declared[id.Name] = append(declared[id.Name], d)
			}
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				// A library may call a method that no test names, so it is also part of its type.
				add(node, append(identifiers(node.Recv), node.Name)...)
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
	delete(declared, "_")
	return declared, nil
}

// identifiers returns those in the type of a method's receiver.
func identifiers(receiver *ast.FieldList) (ids []*ast.Ident) {
	if receiver == nil || len(receiver.List) == 0 {
		return nil
	}
	for node := range ast.Preorder(receiver.List[0].Type) {
		if id, ok := node.(*ast.Ident); ok {
			return append(ids, id)
		}
	}
	return nil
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

// benchmarks returns the names of the functions that may be benchmarks.
func (s source) benchmarks() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool { return !strings.HasPrefix(name, "Benchmark") })
}

// reach returns some functions' names, and those in the test files that they use, however
// indirectly. That takes in what runs before every benchmark.
func (s source) reach(functions ...string) []string {
	names, seen := slices.Concat(functions, []string{"TestMain", "init"}), map[string]bool{}
	for _, name := range names {
		seen[name] = true
	}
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

// same reports whether a function, and all that it uses in the test files, reads the same
// in both, apart from comments and layout.
func (s source) same(other source, function string) bool {
	return !slices.ContainsFunc(s.reach(function), func(name string) bool {
		return !slices.EqualFunc(s[name], other[name], func(a, b declaration) bool { return slices.Equal(a.tokens, b.tokens) })
	})
}

// files returns the test files that hold some functions and all that they use.
func (s source) files(functions []string) (files []string) {
	for _, name := range s.reach(functions...) {
		for _, d := range s[name] {
			files = append(files, d.file)
		}
	}
	return files
}
