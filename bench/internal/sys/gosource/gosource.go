// Package gosource reads Go files as the compiler does, without their comments and layout.
package gosource

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"iter"
	"os"
	"slices"
	"strings"
)

// File is a parsed file with its text.
type File struct {
	*ast.File
	Text []byte
}

// Parse reads a file.
func Parse(positions *token.FileSet, path string) (f File, err error) {
	if f.Text, err = os.ReadFile(path); err == nil {
		f.File, err = parser.ParseFile(positions, path, f.Text, parser.SkipObjectResolution|parser.ParseComments)
	}
	return f, err
}

// Parts yields each function and each part of a group, with its directives and tokens. Two
// that have the same differ only in comments and layout.
func (f File) Parts() iter.Seq2[ast.Node, []string] {
	return func(yield func(ast.Node, []string) bool) {
		comments := f.Comments
		for _, decl := range f.Decls {
			for _, part := range PartsOf(decl) {
				// A directive belongs to what follows it, even across a blank line.
				var words []string
				for ; len(comments) > 0 && comments[0].Pos() < part.End(); comments = comments[1:] {
					words = append(words, directives(comments[0])...)
				}
				if !yield(part, append(words, Tokens(f.Text[part.Pos()-f.FileStart:part.End()-f.FileStart])...)) {
					return
				}
			}
		}
	}
}

// PartsOf returns a function, or each part of a group.
func PartsOf(decl ast.Decl) (parts []ast.Node) {
	group, isGroup := decl.(*ast.GenDecl)
	if !isGroup {
		return []ast.Node{decl}
	}
	for _, spec := range group.Specs {
		parts = append(parts, spec)
	}
	return parts
}

// directives returns the comments that change a declaration's code, such as //go:embed.
func directives(group *ast.CommentGroup) (lines []string) {
	for _, comment := range group.List {
		name, _, _ := strings.Cut(comment.Text, " ")
		if strings.HasPrefix(name, "//go:") && !slices.Contains([]string{"//go:build", "//go:generate", "//go:fix"}, name) {
			lines = append(lines, strings.TrimSpace(comment.Text))
		}
	}
	return lines
}

// Tokens returns those of any text, which need not parse.
func Tokens(text []byte) (words []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)
	last := token.ILLEGAL
	for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
		// Before a closing bracket, these two come and go with the line breaks.
		if (last == token.SEMICOLON || last == token.COMMA) && (kind == token.RBRACE || kind == token.RPAREN || kind == token.RBRACK) {
			words = words[:len(words)-1]
		}
		if last = kind; !kind.IsLiteral() {
			literal = kind.String()
		}
		words = append(words, literal)
	}
	return words
}

// Receiver returns the name of a method's type, or "" for a function.
func Receiver(function *ast.FuncDecl) string {
	for _, receiver := range cmp.Or(function.Recv, &ast.FieldList{}).List {
		for node := range ast.Preorder(receiver.Type) {
			if id, ok := node.(*ast.Ident); ok {
				return id.Name
			}
		}
	}
	return ""
}

// NameOf returns a function's name, or Type.Method.
func NameOf(function *ast.FuncDecl) string {
	return strings.TrimPrefix(Receiver(function)+"."+function.Name.Name, ".")
}
