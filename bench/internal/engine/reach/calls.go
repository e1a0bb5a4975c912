package reach

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/perf/benchunit"
	"golang.org/x/tools/go/types/typeutil"

	"example.com/gridlab/bench/internal/engine/records"
)

func (w *walker) call(call *ast.CallExpr, stack []ast.Node) {
	if w.info.Types[call.Fun].IsType() {
		return
	}
	w.metric(call)
	switch function := typeutil.StaticCallee(w.info, call); {
	case w.builtin(call) == "make":
		w.note(allocates, stack)
	case w.builtin(call) == "copy", w.builtin(call) == "clear":
		w.note(storesInSlices|storesReferences, stack)
	case w.builtin(call) == "close":
		w.note(steersGoroutines, stack)
	case w.builtin(call) != "":
	case w.isInert(call):
		if len(call.Args) > 1 {
			w.note(callsMethods, stack) // as fmt.Errorf does
		}
	case function == nil:
		// The value may be one of the library's functions, and that may call its arguments.
		w.note(acts, stack)
		w.mayCall(w.typeOf(call.Fun), stack)
		w.handOver(call.Args, stack)
	case w.standard[function.Pkg()]:
		w.callLibrary(call, function, stack)
	case keyOf(function) == w.d.key:
		w.note(allocates, stack) // recursion is a loop
	default:
		b := w.bodyAt(stack)
		b.uses = append(b.uses, keyOf(function))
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

func (w *walker) isInert(call *ast.CallExpr) bool {
	function, ok := typeutil.Callee(w.info, call).(*types.Func)
	return ok && w.standard[function.Pkg()] && inert().MatchString(libraryName(function))
}

func (w *walker) callLibrary(call *ast.CallExpr, function *types.Func, stack []ast.Node) {
	given := call.Args
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && function.Signature().Recv() != nil {
		given = append([]ast.Expr{selector.X}, given...)
	}
	getsCode := slices.ContainsFunc(given, func(arg ast.Expr) bool { return holds(w.typeOf(arg), isCode) })
	if getsCode || takesCode(function) || effectsOf(function)&(setsProcess|writesFiles) != 0 {
		w.note(acts, stack)
		w.handOver(given, stack)
	}
	for param := range function.Signature().Params().Variables() {
		if isSlice(param.Type()) && slices.Contains([]string{"dst", "buf", "out"}, param.Name()) {
			w.note(storesInSlices, stack)
		}
	}
	w.note(allocates, stack)
}

// handOver notes what code that is not read may call, when it is given some values.
func (w *walker) handOver(values []ast.Expr, stack []ast.Node) {
	for _, value := range values {
		w.note(callsMethods, stack)
		w.mayCall(w.typeOf(value), stack)
	}
}

// builtin returns the name of the built-in function that is called, or "".
func (w *walker) builtin(call *ast.CallExpr) string {
	if function, ok := typeutil.Callee(w.info, call).(*types.Builtin); ok {
		return function.Name()
	}
	return ""
}
