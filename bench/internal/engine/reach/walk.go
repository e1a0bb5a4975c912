package reach

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/perf/benchunit"
	"golang.org/x/tools/go/types/typeutil"

	"example.com/gridlab/bench/internal/engine/records"
)

// walker notes what one declaration uses and does.
type walker struct {
	*reader
	d        *decl
	meanings []string
}

// walk returns what the names in a declaration stand for.
func walk(r *reader, d *decl, top ast.Node) (meanings []string) {
	w := &walker{reader: r, d: d}
	ast.PreorderStack(top, nil, func(node ast.Node, stack []ast.Node) bool {
		w.visit(node, stack)
		return true
	})
	return w.meanings
}

// isDirect reports whether a node runs with its declaration. A function literal runs only if
// something calls a function value, and that counts as an act.
func isDirect(stack []ast.Node) bool {
	return !slices.ContainsFunc(stack, func(node ast.Node) bool {
		_, isLiteral := node.(*ast.FuncLit)
		return isLiteral
	})
}

func (w *walker) note(e effect, stack []ast.Node) {
	if w.d.does |= e; e != 0 && isDirect(stack) {
		w.d.direct.does |= e
	}
}

func (w *walker) visit(node ast.Node, stack []ast.Node) {
	switch node := node.(type) {
	case *ast.Ident:
		w.name(node, stack)
	case *ast.CallExpr:
		w.call(node, stack)
	case *ast.BasicLit:
		w.d.texts = append(w.d.texts, textOf(constant.MakeFromLiteral(node.Value, node.Kind, 0))...)
	case *ast.GoStmt:
		w.note(startsGoroutines|acts, stack)
	case *ast.ForStmt:
		w.note(allocates, stack)
	case *ast.RangeStmt:
		if w.note(allocates, stack); isCode(w.typeOf(node.X)) {
			w.note(acts, stack)
		}
	case *ast.IndexExpr:
		if isSlice(w.typeOf(node.X)) && w.accessTo(node, stack)&write != 0 {
			w.note(storesInSlices, stack)
		}
	}
}

func textOf(value constant.Value) []string {
	if value.Kind() != constant.String {
		return nil
	}
	return []string{constant.StringVal(value)}
}

// typeOf is never nil, even for what comes from C.
func (w *walker) typeOf(expr ast.Expr) types.Type {
	if t := w.info.TypeOf(expr); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

func (w *walker) name(id *ast.Ident, stack []ast.Node) {
	object := w.info.Uses[id]
	if object == nil || object.Pkg() == nil {
		return
	}
	key := keyOf(object)
	if key != "" {
		w.meanings = append(w.meanings, key)
	}
	_, isCalled := object.(*types.Func)
	_, isVariable := object.(*types.Var)
	switch {
	case w.standard[object.Pkg()] && isVariable:
		if key != "" && w.accessTo(id, stack)&assign != 0 {
			w.note(setsProcess|acts, stack)
		}
	case w.standard[object.Pkg()]:
		if !w.onlyAsks(stack) {
			w.note(effectsOf(object), stack)
		}
	case key != "":
		if w.d.use(key, !isCalled && isDirect(stack)); isVariable {
			w.variable(id, key, stack)
		}
	}
}

// onlyAsks recognises the name in runtime.GOMAXPROCS(0).
func (w *walker) onlyAsks(stack []ast.Node) bool {
	call, isCall := stack[max(len(stack)-2, 0)].(*ast.CallExpr)
	if !isCall || len(call.Args) != 1 || types.ExprString(call.Fun) != "runtime.GOMAXPROCS" {
		return false
	}
	count := w.info.Types[call.Args[0]].Value
	return count != nil && constant.Sign(count) <= 0
}

func (w *walker) call(call *ast.CallExpr, stack []ast.Node) {
	if w.info.Types[call.Fun].IsType() {
		return
	}
	w.metric(call)
	switch function := typeutil.StaticCallee(w.info, call); {
	case w.builtin(call) == "make":
		w.note(allocates, stack)
	case w.builtin(call) == "copy", w.builtin(call) == "clear":
		w.note(storesInSlices, stack)
	case w.builtin(call) != "":
	case function == nil:
		w.callDynamic(call, stack)
	case w.standard[function.Pkg()]:
		w.note(effectsOfCalling(function), stack)
	case keyOf(function) == w.d.key:
		w.note(allocates, stack) // recursion is a loop
	case isDirect(stack):
		w.d.direct.uses = append(w.d.direct.uses, keyOf(function))
	}
}

// metric goes by the method's name, since it may be called through an interface.
func (w *walker) metric(call *ast.CallExpr) {
	switch method, ok := call.Fun.(*ast.SelectorExpr); {
	case ok && method.Sel.Name == "SetBytes":
		w.d.units = append(w.d.units, records.UnitRate)
	case ok && method.Sel.Name == "ReportMetric" && len(call.Args) > 0:
		unit := records.AnyUnit
		if value := w.info.Types[call.Args[len(call.Args)-1]].Value; value != nil && value.Kind() == constant.String {
			_, unit = benchunit.Tidy(1, constant.StringVal(value))
		}
		w.d.units = append(w.d.units, unit)
	}
}

func (w *walker) callDynamic(call *ast.CallExpr, stack []ast.Node) {
	if function, ok := typeutil.Callee(w.info, call).(*types.Func); !ok || function.Pkg() == nil || !inert().MatchString(libraryName(function)) {
		w.note(acts, stack)
	}
}

// builtin returns the name of the built-in function that is called, or "".
func (w *walker) builtin(call *ast.CallExpr) string {
	if function, ok := typeutil.Callee(w.info, call).(*types.Builtin); ok {
		return function.Name()
	}
	return ""
}

func (w *walker) variable(id *ast.Ident, key string, stack []ast.Node) {
	const depth = 8
	how := w.accessTo(id, stack)
	if how&assign == 0 && isForgetful(w.typeOf(id), depth) {
		return
	}
	if how&read != 0 {
		w.d.reads = append(w.d.reads, key)
	}
	if how&write != 0 {
		w.d.writes = append(w.d.writes, key)
		w.note(acts, stack)
	}
	if how&lend != 0 {
		w.d.lends = append(w.d.lends, key)
		w.note(lendsSlices, stack)
	}
}

// access is a set of things that code may do with a value.
type access int

const (
	read access = 1 << iota
	write
	// assign is a write in plain sight.
	assign
	lend
)

// accessTo looks at what surrounds an expression.
func (w *walker) accessTo(expr ast.Expr, stack []ast.Node) access {
	// What it costs to set a part, such as a map's entry, depends on the whole.
	var whole access
	for i := len(stack) - 1; i >= 0; i-- {
		outer, isPart := w.partOf(expr, stack[i])
		if outer == nil {
			return whole | w.accessBy(stack[i], expr)
		}
		if expr = outer; isPart {
			whole = read
		}
	}
	return read
}

// partOf returns parent if that stands for the same value as expr, or for a part of it.
func (w *walker) partOf(expr ast.Expr, parent ast.Node) (outer ast.Expr, isPart bool) {
	switch parent := parent.(type) {
	case *ast.ParenExpr:
		return parent, false
	case *ast.StarExpr:
		return parent, true
	case *ast.SelectorExpr:
		if selection := w.info.Selections[parent]; selection == nil || selection.Kind() == types.FieldVal {
			return parent, selection != nil
		}
	case *ast.IndexExpr:
		if parent.X == expr {
			return parent, true
		}
	case *ast.SliceExpr:
		if parent.X == expr {
			return parent, true
		}
	}
	return nil, false
}

func (w *walker) accessBy(parent ast.Node, expr ast.Expr) access {
	handedOn := []types.Type{w.typeOf(expr)}
	switch parent := parent.(type) {
	case *ast.AssignStmt:
		if slices.Contains(parent.Lhs, expr) {
			return write | assign
		}
	case *ast.IncDecStmt:
		return write | assign
	case *ast.RangeStmt:
		if parent.X != expr {
			return write | assign
		}
		if _, isChannel := handedOn[0].Underlying().(*types.Chan); !isChannel {
			handedOn = partsOf(handedOn[0])
		}
	case *ast.UnaryExpr:
		if parent.Op == token.AND {
			return read | write
		}
	case *ast.SelectorExpr:
		if receiver := w.info.Selections[parent].Obj().(*types.Func).Signature().Recv().Type(); pointee(receiver) != receiver {
			return read | write
		}
	case *ast.BinaryExpr:
		return read
	case *ast.CallExpr:
		if name := w.builtin(parent); name == "len" || name == "cap" {
			return read
		}
	}
	return accessThrough(handedOn)
}

// accessThrough returns what code can do to the original, if it is given copies of these types.
func accessThrough(copies []types.Type) access {
	how := read
	for _, t := range copies {
		if holds(t, isShared) {
			how |= write
		} else if holds(t, isSlice) || holds(t, isFunction) {
			how |= lend
		}
	}
	return how
}
