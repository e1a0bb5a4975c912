package compiler

import "slices"

// InlinesOtherwise reports whether one build inlines a function that the other cannot.
func InlinesOtherwise(a, b []Decision) bool { return stopsInlining(a, b) || stopsInlining(b, a) }

func stopsInlining(before, after []Decision) bool {
	wasInlined, wasRefused := map[string]bool{}, map[string]bool{}
	for _, d := range before {
		// A call from another package has that in its subject.
		wasInlined[BareName(d.Subject)] = wasInlined[BareName(d.Subject)] || d.Kind == Inlines
		wasRefused[d.Subject] = wasRefused[d.Subject] || d.Kind == CannotInline
	}
	return slices.ContainsFunc(after, func(d Decision) bool {
		return d.Kind == CannotInline && !wasRefused[d.Subject] && wasInlined[BareName(d.Subject)]
	})
}
