package reach

import (
	"maps"
	"slices"
)

// Ran reports whether a run has shown a function, which it names with its package. A method of a generic type lacks the type.
type Ran func(function string) bool

func (ran Ran) includes(d *decl) bool {
	return ran(d.name) || d.owner != "" && ran(d.pkg+"."+d.method.name)
}

// A Sighting is what was seen of one benchmark.
type Sighting struct {
	Function string
	// Ran covers its set-up too, and that of its parents.
	Ran Ran
	// IsCompiledOtherwise is true if its sides allocate or inline otherwise. A function that is never called can
	// still make its argument escape, or its caller too large to inline.
	IsCompiledOtherwise bool
}

// Narrow takes what a new side was seen to run, at start-up and in each benchmark in order, and returns their needs.
// The sides go the same way until one comes to changed code, so the old one would show nothing more.
func (c *Choice) Narrow(atStart Ran, seen []Sighting) []Need {
	isExplained, keys := map[string]bool{}, slices.Sorted(maps.Keys(c.changed))
	needs, order := make([]Need, len(seen)), make([]string, len(seen))
	for i, s := range seen {
		f := c.functions[s.Function]
		order[i], needs[i] = s.Function, Need{Reason: f.reason}
		for _, key := range keys {
			if d := c.changed[key]; s.Ran.includes(d) {
				isExplained[key] = !c.isReshaped[d.key]
				needs[i] = needs[i].Or(Need{Reason: because("it runs", d.name)})
			}
		}
		// What start-up has computed for it is its input.
		if at := slices.IndexFunc(f.changed, atStart.includes); at >= 0 {
			needs[i] = needs[i].Or(Need{Reason: because("it reaches", f.changed[at].name)})
		}
		needs[i] = needs[i].Or(look(f.doubt))
	}
	var ofStart Need
	for _, d := range c.atStart {
		if atStart.includes(d) || !isExplained[d.key] {
			ofStart = ofStart.Or(look(because("start-up depends on", d.name)))
		}
	}
	for i, s := range seen {
		needs[i] = needs[i].Or(ofStart)
		for _, d := range c.functions[s.Function].changed {
			if !isExplained[d.key] || s.IsCompiledOtherwise {
				needs[i] = needs[i].Or(look(because("it may run", d.name)))
			}
		}
	}
	for i, doubt := range c.doubts(order, func(i int) bool { return needs[i].Reason != "" }) {
		needs[i] = needs[i].Or(look(doubt))
	}
	return needs
}
