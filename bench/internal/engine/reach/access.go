package reach

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// variable notes what code may do to a variable that it names.
func (w *walker) variable(id *ast.Ident, key string, stack []ast.Node) {
	how := w.accessTo(id, stack)
	if how&read != 0 {
		w.d.reads = append(w.d.reads, key)
	}
	if how&assign == 0 && isForgetful(w.typeOf(id), forgetfulDepth) {
		if how&write != 0 {
			w.note(acts, stack)
		}
		if how&write != 0 && !w.isLibraryReceiver(id, stack) {
			w.d.fills = append(w.d.fills, key)
		}
		return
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

// isLibraryReceiver reports whether an expression, or a part of it, is only given to a method of the
// standard library. That of a forgetful type keeps nothing, where other code could set a pool's New.
func (w *walker) isLibraryReceiver(expr ast.Expr, stack []ast.Node) bool {
	for _, parent := range slices.Backward(stack) {
		if outer, _ := w.partOf(expr, parent); outer != nil {
			expr = outer
			continue
		}
		selector, ok := parent.(*ast.SelectorExpr)
		return ok && w.standard[w.info.Selections[selector].Obj().Pkg()]
	}
	return false
}

// mayStoreReferences takes any use of a map or a channel for a store, and any of the library's functions but those of testing.
func (w *walker) mayStoreReferences(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.AssignStmt:
		return node.Tok != token.DEFINE && slices.ContainsFunc(node.Lhs, func(target ast.Expr) bool { return holds(w.typeOf(target), isMemory) })
	case *ast.RangeStmt:
		return node.Tok == token.ASSIGN
	case *ast.Ident:
		function, isFunction := w.info.Uses[node].(*types.Func)
		return isFunction && w.standard[function.Pkg()] && function.Pkg().Path() != "testing" || isMapOrChannel(w.typeOf(node))
	}
	return false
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
	case *ast.TypeAssertExpr:
		if parent.Type != nil {
			return parent, true
		}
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
			handedOn = partsOf(handedOn[0], anyField)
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
		if isChangedThroughCopies(t) {
			how |= write
		} else if holds(t, isSlice) || holds(t, isFunction) {
			how |= lend
		}
	}
	return how
}
