package build

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/sys/textio"
)

// source is the declarations in a package's test files, by name.
type source map[string][]declaration

// declaration is the tokens of one, without comments or layout.
type declaration []string

// readSource parses a folder's test files.
func readSource(dir string, names []string) (source, error) {
	s := source{}
	for _, name := range slices.Sorted(slices.Values(names)) {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution|parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for _, decl := range file.Decls {
			for node, docs := range partsOf(decl) {
				s.add(node, append(directives(docs), tokensOf(text[node.Pos()-file.FileStart:node.End()-file.FileStart])...))
			}
		}
	}
	return s, nil
}

// partsOf yields a function, or each part of a group, with the comments above it.
func partsOf(decl ast.Decl) iter.Seq2[ast.Node, []*ast.CommentGroup] {
	return func(yield func(ast.Node, []*ast.CommentGroup) bool) {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			yield(decl, []*ast.CommentGroup{decl.Doc})
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				docs := []*ast.CommentGroup{decl.Doc}
				if value, ok := spec.(*ast.ValueSpec); ok {
					docs = append(docs, value.Doc)
				}
				if !yield(spec, docs) {
					return
				}
			}
		}
	}
}

// directives returns the comments that are code, such as //go:embed.
func directives(docs []*ast.CommentGroup) (lines []string) {
	for _, doc := range docs {
		for _, comment := range cmp.Or(doc, &ast.CommentGroup{}).List {
			if strings.HasPrefix(comment.Text, "//go:") {
				lines = append(lines, strings.TrimSpace(comment.Text))
			}
		}
	}
	return lines
}

var importName = textio.Pattern(`([^/"]+)(?:/v\d+)?"$`)

// namesOf returns each name by which a benchmark may come to depend on a declaration.
func namesOf(node ast.Node) (names []string) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		// A library may call a method that no test names, so it is also part of its type.
		return append(receiverType(node), node.Name.Name)
	case *ast.TypeSpec:
		return []string{node.Name.Name}
	case *ast.ValueSpec:
		for _, id := range node.Names {
			names = append(names, id.Name)
		}
		// Unless it only asserts a type, a blank variable is there for what its value does.
		if names[0] == "_" && node.Type == nil {
			names = append(names, "init")
		}
	case *ast.ImportSpec:
		if node.Name != nil {
			return []string{node.Name.Name}
		}
		if found := importName().FindStringSubmatch(node.Path.Value); found != nil {
			return found[1:]
		}
	}
	return names
}

// add keeps a declaration once, though many files may have the same import.
func (s source) add(node ast.Node, d declaration) {
	for _, name := range namesOf(node) {
		if name != "_" && !slices.ContainsFunc(s[name], d.equals) {
			s[name] = append(s[name], d)
		}
	}
}

func (d declaration) equals(other declaration) bool { return slices.Equal(d, other) }

// receiverType returns the name of a method's type, or nothing for a function.
func receiverType(function *ast.FuncDecl) []string {
	for _, receiver := range cmp.Or(function.Recv, &ast.FieldList{}).List {
		for node := range ast.Preorder(receiver.Type) {
			if id, ok := node.(*ast.Ident); ok {
				return []string{id.Name}
			}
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
			for _, word := range d {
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
		return !slices.EqualFunc(s[name], other[name], declaration.equals)
	})
}
