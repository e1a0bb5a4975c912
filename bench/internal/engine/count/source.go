package count

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/sys/gosource"
	"example.com/gridlab/bench/internal/sys/textio"
)

type position struct{ line, column int }

func (p position) compare(other position) int {
	return cmp.Or(p.line-other.line, p.column-other.column)
}

// A statement is one that coverage counts.
type statement struct {
	position
	// text is its first line. words has its tokens, without those of the statements in it.
	text, words string
	// entry is the first statement of its function.
	entry *statement
	// function is the name of the declaration that holds it, if that is one.
	function string
	failure
}

// A failure is a way in which a statement surely ends its function badly. The most telling is the greatest.
type failure int

const (
	noFailure failure = iota
	// endOfInput returns io.EOF, which sound code does too.
	endOfInput
	passesErrorOn
	makesError
)

// sources has the statements of each file that has been read, by its path.
type sources map[string][]*statement

// of returns those of a file, in order. There are none if it is missing, or in a newer Go than ours.
func (s sources) of(path string) []*statement {
	if _, isRead := s[path]; !isRead {
		s[path] = readStatements(path)
	}
	return s[path]
}

func readStatements(path string) (all []*statement) {
	positions := token.NewFileSet()
	file, err := gosource.Parse(positions, path)
	if err != nil {
		return nil
	}
	entries := map[*ast.FuncType]*statement{}
	ast.PreorderStack(file.File, nil, func(node ast.Node, stack []ast.Node) bool {
		if !isCounted(node, stack) {
			return true
		}
		text, at := file.Text[node.Pos()-file.FileStart:], positions.PositionFor(node.Pos(), false)
		line, _, _ := strings.Cut(string(text[:node.End()-node.Pos()]), "\n")
		function, guard := surroundings(stack)
		s := &statement{
			position: position{at.Line, at.Column}, text: strings.TrimSpace(line), failure: failureOf(node, function, guard),
			words: strings.Join(gosource.Tokens(text[:headerEnd(node)-node.Pos()]), " "),
		}
		if declared, isFunction := stack[1].(*ast.FuncDecl); isFunction {
			s.function = gosource.NameOf(declared)
		}
		entries[function] = cmp.Or(entries[function], s)
		s.entry, all = entries[function], append(all, s)
		return true
	})
	return all
}

// isCounted reports whether a node is a statement of its own, and not a part of another's header.
func isCounted(node ast.Node, stack []ast.Node) bool {
	switch node.(type) {
	case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
		return false
	case ast.Stmt:
	default:
		return false
	}
	switch parent := stack[len(stack)-1].(type) {
	case *ast.BlockStmt, *ast.CaseClause:
		return true
	case *ast.CommClause:
		return node != parent.Comm
	case *ast.IfStmt:
		return node == parent.Else
	}
	return false
}

// headerEnd is where a statement's first block starts, or else where it ends.
func headerEnd(node ast.Node) token.Pos {
	for inner := range ast.Preorder(node) {
		if block, isBlock := inner.(*ast.BlockStmt); isBlock {
			return block.Pos()
		}
	}
	return node.End()
}

// surroundings returns a statement's function, and the condition of the if whose body it is directly in, or "".
func surroundings(stack []ast.Node) (function *ast.FuncType, guard string) {
	if branch, isIf := stack[len(stack)-2].(*ast.IfStmt); isIf && branch.Body == stack[len(stack)-1] {
		guard = types.ExprString(branch.Cond)
	}
	for _, node := range stack {
		switch node := node.(type) {
		case *ast.FuncDecl:
			function = node.Type
		case *ast.FuncLit:
			function = node.Type
		}
	}
	return function, guard
}

var (
	// newError matches a value that is surely an error, by Go's habits: a literal, a sentinel, or what makes one.
	newError = textio.Pattern(`^&?[\w.]+\{|^(\w+\.)?[eE]rr[A-Z]\w*$|^errors\.New\(|^([\w.]+\.)?([eE]rrorf|[nN]ew\w*Err\w*)\(`)
	hasError = textio.Pattern(`^\w*[eE]rr\w* != nil$`)
)

func failureOf(node ast.Node, function *ast.FuncType, guard string) failure {
	if expression, isExpression := node.(*ast.ExprStmt); isExpression && strings.HasPrefix(types.ExprString(expression.X), "panic(") {
		return makesError
	}
	returned, isReturn := node.(*ast.ReturnStmt)
	if !isReturn || function.Results.NumFields() == 0 || types.ExprString(function.Results.List[len(function.Results.List)-1].Type) != "error" {
		return noFailure
	}
	value := ""
	if len(returned.Results) > 0 {
		value = types.ExprString(returned.Results[len(returned.Results)-1])
	}
	switch {
	case value == "io.EOF":
		return endOfInput
	case value != "nil" && hasError().MatchString(guard):
		return passesErrorOn
	case newError().MatchString(value):
		return makesError
	}
	return noFailure
}

// rates says how often statements ran, by their files.
type rates map[build.CountedFile]map[*statement]float64

// ratesIn returns those of the files in a profile that are wanted.
func (s sources) ratesIn(p profile, isWanted func(build.CountedFile) bool) rates {
	r := rates{}
	for b, count := range p {
		if !isWanted(b.file) {
			continue
		}
		if r[b.file] == nil {
			r[b.file] = map[*statement]float64{}
		}
		all := s.of(b.file.Path)
		i, _ := slices.BinarySearchFunc(all, b.start, (*statement).compare)
		for ; i < len(all) && all[i].compare(b.end) < 0; i++ {
			r[b.file][all[i]] = count
		}
	}
	return r
}

func isOwn(file build.CountedFile) bool { return file.Name != "" }

func isAny(build.CountedFile) bool { return true }
