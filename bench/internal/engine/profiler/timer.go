package profiler

import (
	"go/ast"
	"go/token"
	"math"
	"slices"
)

// A profile knows nothing of a benchmark's timer. So what is timed is read from the source, by where
// a function calls StopTimer, StartTimer, ResetTimer and Loop.

// timerState is whether the timer runs. It is asItWas until a function says otherwise.
type timerState int

const (
	asItWas timerState = iota
	running
	stopped
)

// timer has the lines of one function after which the state changes, in order.
type timer []timerSwitch

type timerSwitch struct {
	after int
	timerState
	// until, if set, is the last line of a branch that returns. No later line follows that.
	until int
}

func (t timer) at(line int) (state timerState) {
	for _, s := range t {
		if s.after < line && (s.until == 0 || line <= s.until) {
			state = s.timerState
		}
	}
	return state
}

// timersOf has one for each function and literal that touches the timer, by its first line.
func timersOf(f *ast.File, lineOf func(token.Pos) int) map[int]timer {
	// Elsewhere, methods of those names are the product's own.
	if !slices.ContainsFunc(f.Imports, func(i *ast.ImportSpec) bool { return i.Path.Value == `"testing"` }) {
		return nil
	}
	timers := map[int]timer{}
	for node := range ast.Preorder(f) {
		var body *ast.BlockStmt
		switch node := node.(type) {
		case *ast.FuncDecl:
			body = node.Body
		case *ast.FuncLit:
			body = node.Body
		}
		if body == nil {
			continue
		}
		if t := timerOf(body, lineOf); len(t) > 0 {
			timers[lineOf(node.Pos())] = t
		}
	}
	return timers
}

func timerOf(body *ast.BlockStmt, lineOf func(token.Pos) int) (t timer) {
	for _, statement := range body.List {
		loop, isLoop := statement.(*ast.ForStmt)
		call, isCall := statement.(*ast.ExprStmt)
		switch first := lineOf(statement.Pos()); {
		case isLoop && methodCalled(loop.Cond) == "Loop":
			t = append(timer{{0, stopped, 0}, {first - 1, running, 0}}, switchesIn(loop, nil, lineOf)...)
			t = append(t, timerSwitch{lineOf(loop.End()), stopped, 0})
		case isCall && methodCalled(call.X) == "ResetTimer":
			// It forgets all before it, and leaves the timer as it is.
			t = timer{{0, stopped, 0}, {first, t.at(math.MaxInt), 0}}
		default:
			t = append(t, switchesIn(statement, nil, lineOf)...)
		}
	}
	return t
}

// switchesIn takes the body of a loop to begin in the state that it ends in, as it mostly does.
func switchesIn(statement ast.Node, around []ast.Node, lineOf func(token.Pos) int) (t timer) {
	ast.PreorderStack(statement, around, func(node ast.Node, stack []ast.Node) bool {
		var body *ast.BlockStmt
		switch node := node.(type) {
		case *ast.FuncLit, *ast.DeferStmt:
			return false
		case *ast.ForStmt:
			body = node.Body
		case *ast.RangeStmt:
			body = node.Body
		case *ast.CallExpr:
			if to := map[string]timerState{"StartTimer": running, "StopTimer": stopped}[methodCalled(node)]; to != asItWas {
				t = append(t, timerSwitch{lineOf(node.Pos()), to, returnAround(stack, lineOf)})
			}
		}
		if body == nil {
			return true
		}
		inner := switchesIn(body, stack, lineOf)
		if last := inner.at(lineOf(body.End()) + 1); last != asItWas {
			t = append(t, timerSwitch{lineOf(body.Pos()), last, returnAround(stack, lineOf)})
		}
		t = append(t, inner...)
		return false
	})
	return t
}

// returnAround returns the last line of the innermost of some nodes whose statements end in a return, or 0.
func returnAround(stack []ast.Node, lineOf func(token.Pos) int) int {
	for _, node := range slices.Backward(stack) {
		var statements []ast.Stmt
		switch node := node.(type) {
		case *ast.BlockStmt:
			statements = node.List
		case *ast.CaseClause:
			statements = node.Body
		case *ast.CommClause:
			statements = node.Body
		}
		if len(statements) == 0 {
			continue
		}
		if last, returns := statements[len(statements)-1].(*ast.ReturnStmt); returns {
			return lineOf(last.End())
		}
	}
	return 0
}

// methodCalled returns the name in a call such as b.Loop(), or "".
func methodCalled(expression ast.Expr) string {
	if call, ok := expression.(*ast.CallExpr); ok && len(call.Args) == 0 {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok {
			return method.Sel.Name
		}
	}
	return ""
}
