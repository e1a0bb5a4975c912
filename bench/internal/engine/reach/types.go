package reach

import (
	"go/types"
	"slices"
)

func pointee(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// holds reports whether a type, or any that its values lead to, is of some kind.
func holds(t types.Type, isOfKind func(types.Type) bool) bool {
	seen := map[types.Type]bool{}
	for open := []types.Type{t}; len(open) > 0; open = open[1:] {
		if t := open[0]; t != nil && !seen[t] {
			if seen[t] = true; isOfKind(t) {
				return true
			}
			open = append(open, partsOf(t)...)
		}
	}
	return false
}

func partsOf(t types.Type) (parts []types.Type) {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type())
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

func isSlice(t types.Type) bool {
	_, ok := t.Underlying().(*types.Slice)
	return ok
}

// isMemory reports whether a value may keep any amount of the heap alive.
func isMemory(t types.Type) bool {
	return isShared(t) || isSlice(t) || isCode(t) || types.Identical(t.Underlying(), types.Typ[types.String])
}

// forgetful are the types that keep nothing from one benchmark to the next. Package testing
// collects the garbage before each run, which empties a pool.
var forgetful = []string{"sync.Pool", "sync.Mutex", "sync.RWMutex", "regexp.Regexp", "strings.Replacer", "time.Location", "reflect.Type"}

// isForgetful reports whether a type is made of nothing but those.
func isForgetful(t types.Type, depth int) bool {
	if slices.Contains(forgetful, t.String()) {
		return true
	}
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Struct, *types.Array:
		return depth > 0 && !slices.ContainsFunc(partsOf(t), func(part types.Type) bool { return !isForgetful(part, depth-1) })
	}
	return false
}
