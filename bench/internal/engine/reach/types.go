package reach

import (
	"go/types"
	"iter"
	"slices"
)

func pointee(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// within yields a type, and all that its values lead to through some fields.
func within(t types.Type, counts func(field *types.Var) bool) iter.Seq[types.Type] {
	return func(yield func(types.Type) bool) {
		seen := map[types.Type]bool{}
		for open := []types.Type{t}; len(open) > 0; open = open[1:] {
			if t := open[0]; !seen[t] {
				if seen[t] = true; !yield(t) {
					return
				}
				open = append(open, partsOf(t, counts)...)
			}
		}
	}
}

// holds reports whether any of those is of some kind.
func holds(t types.Type, isOfKind func(types.Type) bool) bool {
	for part := range within(t, anyField) {
		if isOfKind(part) {
			return true
		}
	}
	return false
}

func anyField(*types.Var) bool { return true }

func partsOf(t types.Type, counts func(field *types.Var) bool) (parts []types.Type) {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			if counts(field) {
				parts = append(parts, field.Type())
			}
		}
	case *types.Map:
		parts = []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		parts = []types.Type{t.Elem()}
	}
	return parts
}

// isCode reports whether a value may lead to functions that its type does not name.
func isCode(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Signature, *types.Interface:
		return true
	case *types.Basic:
		return t.Kind() == types.UnsafePointer
	}
	return false
}

func takesCode(function *types.Func) bool {
	return slices.ContainsFunc(slices.Collect(function.Signature().Params().Variables()), func(param *types.Var) bool { return holds(param.Type(), isCode) })
}

// isShared reports whether a copy of a value lets its holder change the original. Errors are taken
// not to, and functions are judged by their variable.
func isShared(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Map, *types.Chan:
		return true
	case *types.Signature:
		return false
	}
	return isCode(t) && !types.Identical(t, types.Universe.Lookup("error").Type())
}

func isFunction(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

func isTypeParameter(t types.Type) bool {
	_, ok := t.(*types.TypeParam)
	return ok
}

func isSlice(t types.Type) bool {
	_, ok := t.Underlying().(*types.Slice)
	return ok
}

func isMapOrChannel(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Map, *types.Chan:
		return true
	}
	return false
}

// isMemory reports whether a value may keep any amount of the heap alive.
func isMemory(t types.Type) bool {
	return isShared(t) || isSlice(t) || isCode(t) || types.Identical(t.Underlying(), types.Typ[types.String])
}

// forgetful are the types that are taken to keep nothing from one benchmark to the next. A pool
// may, but any collection can empty it, so no code can rely on that.
var forgetful = []string{"sync.Pool", "sync.Mutex", "sync.RWMutex", "regexp.Regexp", "strings.Replacer", "time.Location", "reflect.Type"}

// forgetfulDepth ends the search in a type that holds itself.
const forgetfulDepth = 8

// isChangedThroughCopies reports whether a value shares anything with its copies that can be changed.
func isChangedThroughCopies(t types.Type) bool {
	parts := within(t, func(field *types.Var) bool { return !isForgetful(field.Type(), forgetfulDepth) })
	return slices.ContainsFunc(slices.Collect(parts), isShared)
}

// isForgetful reports whether a type is made of nothing but those.
func isForgetful(t types.Type, depth int) bool {
	if slices.Contains(forgetful, t.String()) {
		return true
	}
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Struct, *types.Array:
		return depth > 0 && !slices.ContainsFunc(partsOf(t, anyField), func(part types.Type) bool { return !isForgetful(part, depth-1) })
	}
	return false
}
