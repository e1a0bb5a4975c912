package reach

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"example.com/gridlab/bench/internal/sys/textio"
)

var (
	// stateless matches the standard packages that keep nothing but what their callers hold. Any other library
	// may, so a package that is missing here costs a look, and hides nothing.
	stateless = textio.Pattern(`^(bufio|bytes|cmp|container/\w+|context|encoding/(base64|binary|hex)|errors|fmt|hash(/\w+)?|io|iter|maps|` +
		`math(/big|/bits|/cmplx|/rand/v2)?|reflect|regexp|slices|sort|strconv|strings|sync(/atomic)?|testing|time|unicode(/\w+)?|unsafe)$`)
	methodByName = textio.Pattern(`\.Method(s|ByName)?\(`)
)

// walk notes what a declaration names.
func (r *reader) walk(d *decl, top ast.Node) {
	ast.PreorderStack(top, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			r.noteName(d, node, stack)
		case *ast.BasicLit:
			d.texts = append(d.texts, textOf(constant.MakeFromLiteral(node.Value, node.Kind, 0))...)
		case *ast.GoStmt:
			d.outside = "a goroutine"
		case *ast.SelectorExpr:
			// A method that is taken as a value holds its receiver, as a literal would.
			call, isCall := stack[len(stack)-1].(*ast.CallExpr)
			if s := r.info.Selections[node]; s != nil && s.Kind() == types.MethodVal && (!isCall || call.Fun != node) {
				d.traits |= sharesLocals
			}
		}
		return true
	})
}

func textOf(value constant.Value) []string {
	if value.Kind() != constant.String {
		return nil
	}
	return []string{constant.StringVal(value)}
}

func (r *reader) noteName(d *decl, id *ast.Ident, stack []ast.Node) {
	object := r.info.Uses[id]
	if object == nil {
		return
	}
	key, library := keyOf(object), r.libraries[object.Pkg()]
	if key != "" {
		d.uses = append(d.uses, key)
	}
	variable, isVariable := object.(*types.Var)
	if isVariable && !variable.IsField() {
		r.noteVariable(d, variable, r.accessTo(id, stack), stack)
	}
	if _, isFunction := object.(*types.Func); library == nil || !isFunction && (!isVariable || key == "") {
		return
	}
	// Even the stateless packages have two ways to start a goroutine.
	if !stateless().MatchString(library.Path) || id.Name == "Go" || id.Name == "AfterFunc" {
		d.outside = cmp.Or(d.outside, "package "+library.Path)
	}
	if library.callsByName && library.Path != "testing" || library.Path == "reflect" && methodByName().MatchString("."+id.Name+"(") {
		d.traits |= callsByName
	}
	if key == "testing.B.Run" {
		d.traits |= hasSubBenchmarks
	}
}

// An access is what one use of a variable may do to it.
type access struct {
	// assigns is true for the left of an assignment, and isWhole if that is the variable itself.
	assigns, isWhole bool
	// addresses is true if code gets a pointer into it, and lends if it gets a copy through which it can change.
	addresses, lends bool
}

// accessTo looks at what surrounds a variable, or the field or element of it that is meant.
func (r *reader) accessTo(id *ast.Ident, stack []ast.Node) access {
	a, expr := access{isWhole: true}, ast.Expr(id)
	for _, parent := range slices.Backward(stack) {
		isPart := false
		switch parent := parent.(type) {
		case *ast.SelectorExpr:
			selection := r.info.Selections[parent]
			if selection == nil {
				expr = parent // it only names the package
				continue
			}
			method, isMethod := selection.Obj().(*types.Func)
			isPart, a.addresses = !isMethod, isMethod && is[*types.Pointer](method.Signature().Recv().Type())
		case *ast.IndexExpr:
			isPart = parent.X == expr
		case *ast.StarExpr, *ast.ParenExpr:
			isPart = true
		case *ast.AssignStmt:
			a.assigns = slices.Contains(parent.Lhs, expr)
			// A string that is added to grows.
			a.isWhole = a.isWhole && parent.Tok == token.ASSIGN
		case *ast.IncDecStmt:
			a.assigns = true
		case *ast.RangeStmt:
			a.assigns = parent.X != expr
		case *ast.UnaryExpr:
			a.addresses = parent.Op == token.AND
		case *ast.SliceExpr:
			a.addresses = parent.X == expr && is[*types.Array](r.info.TypeOf(expr))
		}
		if !isPart {
			break
		}
		expr, a.isWhole = parent.(ast.Expr), false
	}
	a.lends = !a.assigns && holds(r.info.TypeOf(expr), isShared)
	return a
}

func (r *reader) noteVariable(d *decl, variable *types.Var, a access, stack []ast.Node) {
	key, t, writes := keyOf(variable), variable.Type(), a.assigns || a.addresses || a.lends
	if key == "" {
		captures := func(node ast.Node) bool {
			_, isLiteral := node.(*ast.FuncLit)
			return isLiteral && variable.Pos() < node.Pos()
		}
		if writes && t.String() != "*testing.B" && slices.ContainsFunc(stack, captures) {
			d.traits |= sharesLocals
		}
		return
	}
	// A number that is only assigned or added to is a sink, so that is no read.
	holdsMemory := holds(t, isMemory)
	if !a.assigns || holdsMemory && !a.isWhole {
		d.reads = append(d.reads, key)
	}
	if writes {
		d.writes = append(d.writes, key)
	}
	if a.assigns {
		d.assigns = append(d.assigns, key)
	}
	// Whoever has only a copy of a slice cannot make the variable hold another.
	if slice, isSlice := t.Underlying().(*types.Slice); isSlice && !a.addresses {
		t = slice.Elem()
	}
	switch {
	case a.assigns && holdsMemory && (a.isWhole || is[*types.Basic](t) && t == variable.Type()):
		d.fills = append(d.fills, key)
	case writes && holds(t, isShared), a.assigns && holds(t, isMemory), holds(t, is[*types.Signature]):
		d.outside = cmp.Or(d.outside, "what "+key+" leads to")
	}
}

// takesCall reports whether computing a variable may do more than make a small value.
func (r *reader) takesCall(spec *ast.ValueSpec) (found bool) {
	ast.Inspect(spec, func(node ast.Node) bool {
		if call, isCall := node.(*ast.CallExpr); isCall && !r.info.Types[call.Fun].IsType() && types.ExprString(call.Fun) != "errors.New" {
			found = true
		}
		_, isLiteral := node.(*ast.FuncLit)
		return !isLiteral
	})
	return found
}

func is[T types.Type](t types.Type) bool {
	if t == nil {
		return false // it comes from C
	}
	_, isOne := t.Underlying().(T)
	return isOne
}

// holds reports whether a value, or a field or element that lies within it, has some kind of type.
func holds(t types.Type, isOfKind func(types.Type) bool) bool {
	if t == nil {
		return false
	}
	switch whole := t.Underlying().(type) {
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(whole.Fields()), func(field *types.Var) bool { return holds(field.Type(), isOfKind) })
	case *types.Array:
		return holds(whole.Elem(), isOfKind)
	}
	return isOfKind(t)
}

// isShared reports whether the holder of a copy can change what the original leads to. Nobody does so to an error.
func isShared(t types.Type) bool {
	if basic, isBasic := t.Underlying().(*types.Basic); isBasic {
		return basic.Kind() == types.UnsafePointer
	}
	return !is[*types.Signature](t) && t.String() != "error"
}

// isMemory reports whether a value may keep any amount of the heap alive.
func isMemory(t types.Type) bool {
	return isShared(t) || is[*types.Signature](t) || t.Underlying() == types.Typ[types.String]
}
