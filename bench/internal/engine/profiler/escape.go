package profiler

import (
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/compiler"
)

// causeOf returns the line that makes a value escape on one side. It follows the value into the
// functions whose parameters leak only on that side, and prefers a line that the change touched.
func (d decided) causeOf(escape compiler.Decision, side int) (cause *Spot) {
	followed := map[compiler.Position]bool{}
	for flow := escape.Flow; flow != nil; flow = d.nextFlow(flow, side, followed) {
		for _, step := range flow {
			if at := d.siteAt(side, step.Position); at != nil && (cause == nil || at.isTouched || !cause.IsTouched) {
				cause = new(at.spot(side, step.Line))
			}
		}
	}
	return cause
}

// siteAt returns nil outside the user's own declarations.
func (d decided) siteAt(side int, p compiler.Position) *site {
	if len(d.byFile[side][p.File]) == 0 {
		return nil
	}
	declared := d.sources[side].open(p.File).declarationAt(p.Line)
	if declared == nil {
		return nil
	}
	return d.siteOf(side, place{declared, p.Line})
}

// nextFlow returns that of a new leak in a function that a flow passes through, or nil.
func (d decided) nextFlow(flow []compiler.Step, side int, followed map[compiler.Position]bool) []compiler.Step {
	for _, step := range slices.Backward(flow) {
		for _, leak := range d.all[side] {
			if leak.Kind != compiler.Leaks || followed[leak.Position] {
				continue
			}
			if at := d.siteAt(side, leak.Position); at != nil && d.enters(step, side, at.sides[side]) && d.isNew(leak, at, side) {
				followed[leak.Position] = true
				return leak.Flow
			}
		}
	}
	return nil
}

// enters reports whether a step calls a function. All the steps within one that is inlined lie at its call.
func (d decided) enters(step compiler.Step, side int, f *function) bool {
	name := compiler.BareName(f.name)
	return step.IsCall && strings.Contains(step.Expression, name) && callOf(name).MatchString(step.Expression) ||
		slices.ContainsFunc(d.byFile[side][step.File], func(one compiler.Decision) bool {
			return one.Kind == compiler.Inlines && one.Line == step.Line && compiler.BareName(one.Subject) == name
		})
}

func (d decided) isNew(leak compiler.Decision, at *site, side int) bool {
	return !slices.ContainsFunc(d.at(at, 1-side, compiler.Leaks), func(other compiler.Decision) bool { return other.Subject == leak.Subject })
}
