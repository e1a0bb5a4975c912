package gotest

import (
	"cmp"
	"slices"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// troubles says which of the benchmarks that were to run did not run well, once the binary has
// ended. If it died, that is blamed on one benchmark, and not on those that never got their turn.
// death is then the trouble of that benchmark and of its sub-benchmarks.
func (o *output) troubles(running []*Benchmark, exit proc.Result, timeout time.Duration) (troubles map[*Benchmark]*subject.Dropped, death *subject.Dropped) {
	troubles = map[*Benchmark]*subject.Dropped{}
	var unfinished []*Benchmark
	for _, b := range running {
		switch e, above := o.endingOf(b), o.newFailureAbove(b); {
		case e == nil:
			unfinished = append(unfinished, b)
		case e.dropped != nil:
			troubles[b] = e.dropped
		case above != nil && exit.Ending != proc.Finished:
			troubles[b] = above
		}
	}
	// Any benchmark that fails, of these or not, explains why the binary did.
	isExplained := exit.Ending == proc.Finished || exit.Ending == proc.Crashed && o.complaint.crash == "" && slices.ContainsFunc(o.endings, (*ending).failed)
	if o.finished && isExplained {
		for _, b := range unfinished {
			troubles[b] = &subject.Dropped{Status: records.Skipped, Reason: "it gave no result; it may skip itself, or change its name from run to run"}
		}
		return troubles, nil
	}
	death, culprit := o.complaint.dropped(exit, timeout), o.culprit(running[0].Package, unfinished)
	if !slices.ContainsFunc(running, func(b *Benchmark) bool { return includes(culprit, b.name) }) {
		// It died in one that had failed before. That cannot be left out, so it takes the others with it.
		culprit = wholePackage
	}
	for _, b := range running {
		if includes(culprit, b.name) {
			troubles[b] = death
		}
	}
	return troubles, death
}

// culprit names the benchmark in which a binary died. unfinished are those that have not given their results.
func (o *output) culprit(p *Package, unfinished []*Benchmark) string {
	name, last := o.running, o.last()
	hasEnded := name == "" || last != nil && (last.started == name || includes(name, last.started) && o.expected != nil)
	switch {
	case o.finished:
		// It failed after all the benchmarks, as it does on finding a leak.
		return wholePackage
	case o.unanswered != "":
		name = o.unanswered
	case hasEnded && o.expected != nil && len(unfinished) > 0:
		// Output that is not marked names a benchmark only after its first call.
		name = unfinished[0].name
	case hasEnded && !p.Tree.Flags.HasCPUList():
		// What goes wrong after a benchmark's result is its parent's fault.
		name = parentOf(name)
	}
	// The next function may start while a panic unwinds, but the stack names the right one.
	if function := o.complaint.function; o.functions[function] && function != functionOf(name) {
		return function
	}
	return cmp.Or(name, wholePackage)
}

// newFailureAbove returns the failure of a benchmark's parent, unless discovery has found that
// already. A parent may check its sub-benchmarks' work after they have given their results.
func (o *output) newFailureAbove(b *Benchmark) *subject.Dropped {
	for name := parentOf(b.name); name != ""; name = parentOf(name) {
		if e := o.byName[name]; e != nil && e.failed() && !b.Package.listed[name] {
			return e.dropped
		}
	}
	return nil
}
