package profiler

import (
	"regexp"
	"slices"
	"strings"

	"example.com/gridlab/bench/internal/engine/compiler"
)

// Decision is one that the compiler takes on only one side, at a line whose cost changed as that would make it.
type Decision struct {
	Kind DecisionKind `json:"kind"`
	// Subject is the function that is called, or the value.
	Subject string `json:"subject,omitempty"`
	Spot
	// Cost is that of the whole call, of the line's allocations, or of its own machine code.
	Cost
	// Why is the compiler's reason not to inline.
	Why string `json:"why,omitempty"`
	// Cause is the declaration that cannot be inlined, or the line that makes the value escape.
	Cause *Spot `json:"cause,omitempty"`
}

// DecisionKind says what the new side has that the old one has not.
type DecisionKind string

// The kinds, each loss before the gain that undoes it.
const (
	NotInlined   DecisionKind = "not inlined"
	Inlined      DecisionKind = "inlined"
	Escapes      DecisionKind = "escapes"
	StaysOnStack DecisionKind = "no longer escapes"
	Checked      DecisionKind = "bounds check"
	Unchecked    DecisionKind = "no bounds check"
)

const mostDecisions = 3

// decided is the compiler's decisions in the user's own code, on both sides.
type decided struct {
	*rounds
	// byFile has them by the paths of their files.
	byFile [2]map[string][]compiler.Decision
	all    [2][]compiler.Decision
}

// changedDecisions returns those that cost most, or saved most. largest is the change of a function.
func (r *rounds) changedDecisions(all [2][]compiler.Decision, largest Cost) []Decision {
	d := decided{r, [2]map[string][]compiler.Decision{{}, {}}, all}
	for side := range all {
		for _, one := range all[side] {
			d.byFile[side][one.File] = append(d.byFile[side][one.File], one)
		}
	}
	var sites []*site
	r.eachSample(func(side int, s sample) {
		for _, p := range s.places {
			if at := r.siteOf(side, p); !slices.Contains(sites, at) {
				sites = append(sites, at)
			}
		}
	})
	var found []Decision
	for _, at := range sites {
		for worse := range all {
			found = slices.Concat(found, d.callsAt(at, worse), d.escapesAt(at, worse), d.checksAt(at, worse))
		}
	}
	// A loss explains no gain, and a gain no loss.
	total := r.total()
	found = slices.DeleteFunc(significant(found, r.least()), func(one Decision) bool {
		isLoss := slices.Contains([]DecisionKind{NotInlined, Escapes, Checked}, one.Kind)
		return isLoss != (one.change() > 0) || isLoss && total.High < 0 || !isLoss && total.Low > 0
	})
	return withoutEchoes(weighty(found, largest, len(found)))
}

// withoutEchoes keeps the first few. A decision in an inlined function shows again at each call of that.
func withoutEchoes(sorted []Decision) []Decision {
	kept := []Decision{}
	for _, one := range sorted {
		isEcho := func(earlier Decision) bool {
			return earlier.Kind == one.Kind && (earlier.Subject == one.Subject && one.Subject != "" || earlier.Cost == one.Cost)
		}
		if len(kept) < mostDecisions && !slices.ContainsFunc(kept, isEcho) {
			kept = append(kept, one)
		}
	}
	return kept
}

func (d decided) at(s *site, side int, kind compiler.Kind) (found []compiler.Decision) {
	if !s.has(side) {
		return nil
	}
	for _, one := range d.byFile[side][s.sides[side].file.path] {
		if one.Kind == kind && s.from[side] <= one.Line && one.Line < s.to[side] {
			found = append(found, one)
		}
	}
	return found
}

// only returns the decisions at a site that one side has beyond those of the other.
func (d decided) only(s *site, side int, kind compiler.Kind, keyOf func(string) string) []compiler.Decision {
	own := d.at(s, side, kind)
	for _, other := range d.at(s, 1-side, kind) {
		if i := slices.IndexFunc(own, func(one compiler.Decision) bool { return keyOf(one.Subject) == keyOf(other.Subject) }); i >= 0 {
			own = slices.Delete(own, i, i+1)
		}
	}
	return own
}

func asItIs(subject string) string { return subject }

// costAt takes the samples that have the site among those of their places which count.
func (d decided) costAt(at *site, counting func(sample) []place) Cost {
	return d.costOf(func(side int, s sample) bool {
		return slices.ContainsFunc(counting(s), func(p place) bool { return d.siteOf(side, p) == at })
	})
}

// newDecision takes the side on which the code is worse, the kinds for that being the old or the new, and its line there.
func newDecision(at *site, worse int, kinds [2]DecisionKind, line int) Decision {
	side := newSide
	if worse == oldSide && (at.isTouched || !at.has(newSide)) {
		side = oldSide
	} else if worse == oldSide {
		line = at.from[newSide]
	}
	return Decision{Kind: kinds[worse], Spot: at.spot(side, line)}
}

func callOf(bareName string) *regexp.Regexp {
	return regexp.MustCompile(`(^|[^\pL\d_])` + regexp.QuoteMeta(bareName) + `(\[.*\])?\(`)
}

// callsAt finds the calls that both sides have, and that only the better one inlines.
func (d decided) callsAt(at *site, worse int) (found []Decision) {
	for _, inlined := range d.only(at, 1-worse, compiler.Inlines, compiler.BareName) {
		name := compiler.BareName(inlined.Subject)
		for line := at.from[worse]; line < at.to[worse]; line++ {
			if !callOf(name).MatchString(at.sides[worse].file.line(line)) {
				continue
			}
			one := newDecision(at, worse, [2]DecisionKind{Inlined, NotInlined}, line)
			one.Subject, one.Cost = inlined.Subject, d.costAt(at, func(s sample) []place { return s.places })
			d.explainCall(&one, at, worse)
			found = append(found, one)
			break
		}
	}
	return found
}

// explainCall looks among the functions that were seen to be called at a site, for one of that name that cannot be inlined.
func (d decided) explainCall(one *Decision, at *site, worse int) {
	d.eachSample(func(side int, s sample) {
		for i := 1; side == worse && i < len(s.places) && one.Cause == nil; i++ {
			callee := s.places[i-1].function
			if compiler.BareName(callee.name) != compiler.BareName(one.Subject) || d.siteOf(side, s.places[i]) != at {
				continue
			}
			one.Subject = callee.name
			declared := d.siteOf(side, place{callee, callee.first})
			if refusals := d.at(declared, side, compiler.CannotInline); len(refusals) > 0 {
				one.Why, one.Cause = refusals[0].Why, new(declared.spot(side, callee.first))
			}
		}
	})
}

func (d decided) escapesAt(at *site, worse int) (found []Decision) {
	allocating := func(s sample) []place {
		if d.recordings[worse][0].tick == 0 || slices.ContainsFunc(s.stack, isAllocator) {
			return s.ownCall()
		}
		return nil
	}
	// That a line is gone is no decision of the compiler.
	if !at.has(newSide) {
		return nil
	}
	for _, escape := range d.only(at, worse, compiler.Escapes, asItIs) {
		one := newDecision(at, worse, [2]DecisionKind{StaysOnStack, Escapes}, escape.Line)
		one.Subject, one.Cost, one.Cause = escape.Subject, d.costAt(at, allocating), d.causeOf(escape, worse)
		found = append(found, one)
	}
	return found
}

func isAllocator(function string) bool {
	return strings.HasPrefix(function, "runtime.mallocgc") || function == "runtime.newobject"
}

func (d decided) checksAt(at *site, worse int) []Decision {
	checks := d.only(at, worse, compiler.ChecksBounds, func(string) string { return "" })
	// Code that only one side has is no decision of the compiler.
	if len(checks) == 0 || !at.has(1-worse) {
		return nil
	}
	one := newDecision(at, worse, [2]DecisionKind{Unchecked, Checked}, checks[0].Line)
	one.Cost = d.costAt(at, func(s sample) []place {
		if s.callee != "" {
			return nil
		}
		return s.ownCall()
	})
	// A line that only one side runs does not differ by its checks.
	if min(one.Old, one.New) == 0 {
		return nil
	}
	return []Decision{one}
}
