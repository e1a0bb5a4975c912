package build

import (
	"context"
	"errors"
	"go/ast"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/sys/gosource"
	"example.com/gridlab/bench/internal/sys/textio"
)

var complaintAt = textio.Pattern(`(?m)^(?:\S.*[/\\])?([^\s/\\]+_test\.go):(\d+):`)

// linkPruned links a package in which some test files come from another revision. Some of what they
// declare may need that revision's code, so it takes out whatever the compiler complains of. It
// gives up rather than take out anything that runs unasked.
func (p *Package) linkPruned(ctx context.Context, files []string) error {
	// The compiler names ten errors at a time.
	const mostTries = 30
	var pr pruner
	for tries := 1; ; tries++ {
		err := p.link(ctx, plainLayout)
		failure, isComplaint := errors.AsType[goFailure](err)
		if !isComplaint {
			return err
		}
		lines := map[string][]int{}
		for _, found := range complaintAt().FindAllStringSubmatch(failure.output, -1) {
			line, _ := strconv.Atoi(found[2])
			lines[found[1]] = append(lines[found[1]], line)
		}
		before := pr.removed
		// The second pass finds the types that the first has maimed.
		for _, lines := range []map[string][]int{lines, nil} {
			for _, name := range files {
				if pr.prune(filepath.Join(p.Dir, name), lines[name]) != nil {
					return err
				}
			}
		}
		if pr.removed == before || tries == mostTries {
			return err
		}
	}
}

type pruner struct {
	// maimed has the types that have lost a method. They must go too, or code that looks for
	// the method would work differently.
	maimed  []string
	removed int
}

// prune blanks out a file's declarations that hold any of some lines.
func (pr *pruner) prune(path string, lines []int) error {
	positions := token.NewFileSet()
	file, err := gosource.Parse(positions, path)
	if err != nil && len(lines) == 0 {
		return nil // it may be in a newer Go than ours
	} else if err != nil {
		return err
	}
	isBlamed := func(node ast.Node) bool {
		from, to := positions.Position(node.Pos()).Line, positions.Position(node.End()).Line
		return slices.ContainsFunc(lines, func(line int) bool { return from <= line && line <= to })
	}
	for _, decl := range file.Decls {
		blank, err := pr.choose(decl, isBlamed)
		if err != nil {
			return err
		}
		pr.removed += len(blank)
		blankOut(file, blank)
	}
	return os.WriteFile(path, file.Text, 0o666)
}

// choose returns what must go of a declaration. A group goes whole, since its constants may count
// their places, but for one of imports.
func (pr *pruner) choose(decl ast.Decl, isBlamed func(ast.Node) bool) (blank []ast.Node, err error) {
	group, isGroup := decl.(*ast.GenDecl)
	if isGroup && group.Tok == token.IMPORT && group.Lparen.IsValid() {
		for _, spec := range group.Specs {
			if isBlamed(spec) {
				blank = append(blank, spec)
			}
		}
		return blank, nil
	}
	var names []string
	for _, part := range gosource.PartsOf(decl) {
		names = append(names, namesOf(part)...)
	}
	among := func(list []string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(list, name) })
	}
	switch isMaimed := isGroup && group.Tok == token.TYPE && among(pr.maimed); {
	case !isBlamed(decl) && !isMaimed:
		return nil, nil
	case among([]string{"init", "TestMain"}):
		return nil, errors.New("it is needed")
	case !isGroup:
		pr.maimed = append(pr.maimed, names[:len(names)-1]...)
	}
	return withDoc(decl), nil
}

// withDoc returns a declaration and any comment on it, which may hold directives.
func withDoc(decl ast.Decl) []ast.Node {
	if function, ok := decl.(*ast.FuncDecl); ok && function.Doc != nil {
		return []ast.Node{decl, function.Doc}
	}
	if group, ok := decl.(*ast.GenDecl); ok && group.Doc != nil {
		return []ast.Node{decl, group.Doc}
	}
	return []ast.Node{decl}
}

// blankOut keeps the lines of what it takes from a file's text.
func blankOut(file gosource.File, nodes []ast.Node) {
	for _, node := range nodes {
		for i := node.Pos() - file.FileStart; i < node.End()-file.FileStart; i++ {
			if file.Text[i] != '\n' {
				file.Text[i] = ' '
			}
		}
	}
}

// namesOf returns those that a declaration has. A method has its type's too, and what runs unasked has init.
func namesOf(node ast.Node) []string {
	// Unless it only asserts a type, a blank variable is there for what its value does.
	if value, isValue := node.(*ast.ValueSpec); isValue && nameOf(value) == "_" && value.Type == nil {
		return []string{"init"}
	}
	return strings.Split(nameOf(node), ".")
}
