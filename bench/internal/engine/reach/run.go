package reach

import "slices"

// execution is the search for what may run.
type execution struct {
	*graph
	closure
	open []*body
	// values and methods are those that have been met, and not yet been found to run.
	values           []functionValue
	methods          []*decl
	calls, callbacks []signature
	selects          map[method]bool
}

// run returns what may run with some declarations. Unlike [graph.reach], it leaves out the functions
// that they only store, as a table or a handler does: a value runs if one of its type is called.
func (g *graph) run(roots ...*decl) *closure {
	e := &execution{graph: g, closure: closure{has: map[*decl]bool{}}, selects: map[method]bool{}}
	for _, root := range roots {
		e.enter(root)
	}
	for len(e.open) > 0 {
		for ; len(e.open) > 0; e.open = e.open[1:] {
			e.follow(e.open[0])
		}
		e.resolve()
	}
	// Whether a type has a method can decide what runs, though nothing calls it.
	for _, d := range slices.Clone(e.decls) {
		for _, m := range e.methods {
			if !e.has[m] && slices.Contains(d.wanted, m.method) {
				e.has[m], e.decls = true, append(e.decls, m)
			}
		}
	}
	return &e.closure
}

func (e *execution) enter(d *decl) {
	if d == nil || e.has[d] {
		return
	}
	e.has[d], e.decls, e.open = true, append(e.decls, d), append(e.open, &d.body)
	e.methods = append(e.methods, e.graph.methods[d.key]...)
}

func (e *execution) follow(b *body) {
	e.does, e.values, e.calls = e.does|b.does, append(e.values, b.values...), append(e.calls, b.calls...)
	e.callbacks = append(e.callbacks, b.callbacks...)
	for _, key := range b.uses {
		e.enter(e.byKey[key])
	}
	for _, m := range b.selects {
		e.selects[m] = true
	}
}

// resolve enters what the calls so far may lead to.
func (e *execution) resolve() {
	if e.does&callsMethods != 0 {
		e.calls, e.callbacks = append(e.calls, e.callbacks...), nil
	}
	e.values = slices.DeleteFunc(e.values, func(v functionValue) bool {
		runs := e.does&(runsAnything|setsProcess) != 0 || slices.ContainsFunc(e.calls, v.matches)
		if runs && v.literal != nil {
			e.open = append(e.open, v.literal)
		} else if runs {
			e.enter(e.byKey[v.key])
		}
		return runs
	})
	for _, m := range slices.Clone(e.methods) {
		if e.selects[m.method] || e.does&(callsMethods|setsProcess) != 0 && e.wanted[m.method] || e.does&callsByName != 0 {
			e.enter(m)
		}
	}
}
