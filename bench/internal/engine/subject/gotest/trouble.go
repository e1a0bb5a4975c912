package gotest

import (
	"slices"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// troubles says which of the benchmarks that were to run did not run well, once the binary has
// ended. If it died, just one is blamed, and not those that never got their turn.
func (o *output) troubles(running []*Benchmark, exit proc.Result, timeout time.Duration) map[*Benchmark]*subject.Dropped {
	troubles := map[*Benchmark]*subject.Dropped{}
	var unfinished []*Benchmark
	for _, b := range running {
		if e := o.endingOf(b); e == nil {
			unfinished = append(unfinished, b)
		} else if e.dropped != nil {
			troubles[b] = e.dropped
		} else if failure := o.newFailureAbove(b); failure != nil && exit.Ending != proc.Finished {
			troubles[b] = failure
		}
	}
	// Any benchmark that fails, of these or not, explains why the binary did.
	isExplained := exit.Ending == proc.Finished || exit.Ending == proc.Crashed && o.complaint.crash == "" && slices.ContainsFunc(o.endings, (*ending).failed)
	switch {
	case o.finished && isExplained:
		for _, b := range unfinished {
			troubles[b] = &subject.Dropped{Status: records.Skipped, Reason: "it gave no result; it may skip itself, or change its name from run to run"}
		}
	case len(unfinished) > 0:
		// Sub-benchmarks may come in any order, so the output knows best which one was under way.
		at := slices.IndexFunc(unfinished, func(b *Benchmark) bool { return b.fullName() == o.unanswered.printed })
		if at < 0 {
			at = slices.IndexFunc(unfinished, func(b *Benchmark) bool { return b.fullName() == o.announced || b.name == o.running })
		}
		troubles[unfinished[max(at, 0)]] = o.complaint.dropped(exit, timeout)
	case exit.Ending != proc.Finished:
		// Each gave its result, and then the binary failed, as it does on finding a leak.
		for _, b := range running {
			troubles[b] = o.complaint.dropped(exit, timeout)
		}
	}
	return troubles
}

// newFailureAbove returns the failure of a benchmark's parent, unless discovery has found that
// already. A parent may check its sub-benchmarks' work after they have given their results.
func (o *output) newFailureAbove(b *Benchmark) *subject.Dropped {
	for _, e := range o.endings {
		isKnown := func(other *Benchmark) bool { return other.name == e.started }
		if e.failed() && strings.HasPrefix(b.name, e.started+"/") && !slices.ContainsFunc(b.Package.Benchmarks, isKnown) {
			return e.dropped
		}
	}
	return nil
}
