package reach

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"
)

// walker notes what one declaration uses and does.
type walker struct {
	*reader
	d        *decl
	literals map[*ast.FuncLit]*body
	// isGeneric is true if it has type parameters.
	isGeneric bool
	meanings  []string
}

// walk returns what the names in a declaration stand for.
func walk(r *reader, d *decl, top ast.Node) (meanings []string) {
	w := &walker{reader: r, d: d, literals: map[*ast.FuncLit]*body{}}
	if declared, ok := top.(*ast.FuncDecl); ok {
		function, ok := r.info.Defs[declared.Name].(*types.Func)
		w.isGeneric = !ok || function.Signature().TypeParams().Len()+function.Signature().RecvTypeParams().Len() > 0
	}
	ast.PreorderStack(top, nil, func(node ast.Node, stack []ast.Node) bool {
		// No benchmark runs init itself, though it may run a literal in it.
		if w.mayStoreReferences(node) && (d.shortName() != "init" || w.bodyAt(stack) != &d.body) {
			d.does |= storesReferences
		}
		w.visit(node, stack)
		return true
	})
	return w.meanings
}

// bodyAt returns the body that a node runs with. The types within a function type make no values, so
// they belong to none.
func (w *walker) bodyAt(stack []ast.Node) *body {
	for i, node := range slices.Backward(stack) {
		switch node := node.(type) {
		case *ast.FuncLit:
			return w.literals[node]
		case *ast.FuncType:
			_, isDeclared := stack[i-1].(*ast.FuncDecl)
			if _, isLiteral := stack[i-1].(*ast.FuncLit); !isDeclared && !isLiteral {
				return &body{}
			}
		}
	}
	return &w.d.body
}

func (w *walker) note(e effect, stack []ast.Node) {
	w.d.does |= e
	w.bodyAt(stack).does |= e
}

// takeValue notes a function that may be called by whoever gets it.
func (w *walker) takeValue(value functionValue, t types.Type, stack []ast.Node) {
	if s, ok := t.Underlying().(*types.Signature); ok {
		b := w.bodyAt(stack)
		value.signature = signature{s, w.isGeneric || s.TypeParams().Len() > 0}
		b.values = append(b.values, value)
	}
}

// mayCall notes that any function which a value of some type leads to may be called.
func (w *walker) mayCall(t types.Type, stack []ast.Node) {
	b := w.bodyAt(stack)
	b.calls = append(b.calls, w.functionsIn(t)...)
	if holds(t, isTypeParameter) {
		b.does |= runsAnything
	}
}

// functionsIn returns the types of those that a value leads to. Without reflection, the library
// cannot get at the fields of other packages.
func (w *walker) functionsIn(t types.Type) (found []signature) {
	for part := range within(t, func(field *types.Var) bool { return field.Embedded() || w.standard[field.Pkg()] }) {
		if s, ok := part.Underlying().(*types.Signature); ok {
			found = append(found, signature{s, w.isGeneric})
		}
	}
	return found
}

func (w *walker) visit(node ast.Node, stack []ast.Node) {
	switch node := node.(type) {
	case *ast.Ident:
		w.name(node, stack)
	case *ast.CallExpr:
		w.call(node, stack)
	case *ast.FuncLit:
		w.literals[node] = &body{}
		w.takeValue(functionValue{literal: w.literals[node]}, w.typeOf(node), stack)
	case *ast.BasicLit:
		w.d.texts = append(w.d.texts, textOf(constant.MakeFromLiteral(node.Value, node.Kind, 0))...)
	case *ast.GoStmt:
		w.note(startsGoroutines|steersGoroutines|acts, stack)
	case *ast.ForStmt:
		w.note(allocates, stack)
	case *ast.RangeStmt:
		if w.note(allocates, stack); isCode(w.typeOf(node.X)) {
			w.note(acts, stack)
			w.mayCall(w.typeOf(node.X), stack)
		}
	case *ast.ArrayType:
		const large = 1 << 16
		if array, ok := w.typeOf(node).(*types.Array); ok && array.Len() >= large {
			w.note(allocates, stack)
		}
	case *ast.SliceExpr:
		// What is appended to the start of a slice lands in the rest of it.
		if call, ok := stack[len(stack)-1].(*ast.CallExpr); node.High != nil && (types.ExprString(node.High) == "0" || ok && w.builtin(call) == "append" && call.Args[0] == node) {
			w.note(storesInSlices, stack)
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
	if object == nil {
		return
	}
	key := keyOf(object)
	if key != "" {
		w.meanings = append(w.meanings, key)
	}
	if w.standard[object.Pkg()] {
		w.nameInLibrary(id, key, stack)
		return
	}
	if key != "" {
		w.d.uses = append(w.d.uses, key)
	}
	switch function, isFunction := object.(*types.Func); {
	case isFunction && key == "":
		b := w.bodyAt(stack)
		b.selects = append(b.selects, methodFor(function))
	case isFunction:
		w.takeValue(functionValue{key: key}, w.valueType(id, stack), stack)
	case key != "":
		b := w.bodyAt(stack)
		b.uses = append(b.uses, key)
		if _, isVariable := object.(*types.Var); isVariable {
			w.variable(id, key, stack)
		}
	}
}

// valueType returns the type of a function's name with what qualifies it, as in T.Method.
func (w *walker) valueType(id *ast.Ident, stack []ast.Node) types.Type {
	if selector, ok := stack[len(stack)-1].(*ast.SelectorExpr); ok && selector.Sel == id {
		return w.typeOf(selector)
	}
	return w.typeOf(id)
}

func (w *walker) nameInLibrary(id *ast.Ident, key string, stack []ast.Node) {
	b := w.bodyAt(stack)
	switch object := w.info.Uses[id].(type) {
	case *types.Var:
		if key == "" {
			b.callbacks = append(b.callbacks, w.functionsIn(object.Type())...)
		} else if how := w.accessTo(id, stack); how&assign != 0 || how&write != 0 && strings.HasPrefix(id.Name, "Default") {
			w.note(setsProcess|acts, stack)
		}
	case *types.TypeName:
		w.note(effectsOf(object), stack)
		b.callbacks = append(b.callbacks, w.functionsIn(object.Type())...)
		if declared, ok := object.Type().Underlying().(*types.Interface); ok {
			for m := range declared.Methods() {
				w.d.wanted = append(w.d.wanted, methodFor(m))
			}
		}
	case *types.Func:
		if key == "" {
			w.note(callsMethods, stack)
		}
		if !w.onlyAsks(stack) {
			w.note(effectsOf(object), stack)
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
