package gotest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// briefLength is long enough to see a benchmark sleep or hold a file, and a fiftieth of a usual run.
const briefLength = 20 * time.Millisecond

// Discover finds the benchmarks of a linked package that its flags choose. Sub-benchmarks
// have no names until they run, so it runs each briefly. One that fails, crashes, hangs or
// skips is in the list too, with its Trouble. If the package is broken, or its binary dies
// outside any benchmark, the list has one named [wholePackage]. found is told of each function that starts.
func Discover(ctx context.Context, built *build.Package, found func(function string)) (*Package, error) {
	p := &Package{
		Package: built, Units: benchfmt.UnitMetadataMap{},
		listed: map[string]bool{}, timerFaults: map[string]string{}, examined: map[string]bool{},
	}
	if p.Broken != "" {
		broken := &subject.Dropped{Status: records.Failed, Reason: "it does not build: " + p.Broken}
		p.add(&ending{started: wholePackage, dropped: broken})
		return p, nil
	}
	// With two iterations, a benchmark that panics does so before the next one starts.
	full := p.Tree.Flags.FullLength()
	brief := subject.Benchtime{Duration: min(full.Duration, briefLength), Count: min(full.Count, 2)}
	err := p.discover(ctx, brief, found)
	if err == nil && slices.ContainsFunc(p.Benchmarks, p.mayNeedShorterPaths) {
		err = p.tryUsersTemporary(ctx, brief, found)
	}
	// A brief run may be too short for a benchmark's own checks, so a failure counts only at full length.
	if err == nil && brief != full && slices.ContainsFunc(p.Benchmarks, func(b *Benchmark) bool { return b.Failed() && !b.hung() }) {
		err = p.discover(ctx, full, found)
	}
	limit := p.limit()
	for _, b := range p.Benchmarks {
		b.Limit = limit.Or(b.Limit)
	}
	return p, err
}

// limit returns what holds for all the benchmarks of the package.
func (p *Package) limit() Limit {
	switch {
	case p.sharesTemporary:
		return Limit{subject.Alone, "its package does not run in a temporary folder of its own, whose path is longer"}
	// A run in step needs -test.v, to say where it stands.
	case p.AsksForVerbose():
		return Limit{subject.Alone, "its package asks whether go test has -v"}
	}
	return NoLimit
}

// mayNeedShorterPaths reports whether a benchmark's trouble may come from our temporary folder. The
// path of a Unix socket has room for about 100 bytes.
func (p *Package) mayNeedShorterPaths(b *Benchmark) bool {
	return !b.Runs() && !b.hung() && (b.Failed() || strings.Contains(b.dropped.Reason, p.Tree.GoScratch))
}

// tryUsersTemporary keeps to the temporary folder that go test would use, if more benchmarks run there.
func (p *Package) tryUsersTemporary(ctx context.Context, length subject.Benchtime, found func(function string)) error {
	running := func() int {
		return len(slices.DeleteFunc(slices.Clone(p.Benchmarks), func(b *Benchmark) bool { return !b.Runs() }))
	}
	before, ranBefore := *p, running()
	p.Benchmarks, p.sharesTemporary = slices.Clone(p.Benchmarks), true
	err := p.discover(ctx, length, found)
	if running() <= ranBefore {
		*p = before
	}
	return err
}

// discover lists the benchmarks anew. If the binary dies, it is started again without the
// benchmark that is to blame. Those that have hung before are not tried again.
func (p *Package) discover(ctx context.Context, length subject.Benchtime, found func(function string)) error {
	timeout := p.allowance(p.Benchmarks, length, 1)
	hung := slices.DeleteFunc(p.Benchmarks, func(b *Benchmark) bool { return !b.hung() })
	p.Benchmarks, p.listed = nil, map[string]bool{}
	var skipped []string
	for _, b := range hung {
		skipped = append(skipped, b.name)
	}
	for isDone := false; !isDone; {
		untimed := slices.Collect(maps.Keys(p.timerFaults))
		o, exit, err := p.watchedRun(ctx, invocation{args: p.choosing(slices.Concat(skipped, untimed)), length: length, timeout: timeout}, found)
		if errors.Is(err, errIntruded) {
			continue
		}
		if err != nil {
			return err
		}
		if len(p.timerFaults) > len(untimed) && !o.finished {
			continue
		}
		culprit := o.culprit(p, nil)
		isDone = o.finished || culprit == wholePackage || slices.Contains(skipped, culprit)
		switch {
		case o.finished:
		case len(o.functions) == 0 && o.complaint.isUsageError():
			return fmt.Errorf("%s: %s", p.ImportPath, o.complaint.first)
		case len(o.functions) == 0 && exit.Ending == proc.Finished:
			p.add(&ending{started: culprit, dropped: &subject.Dropped{Status: records.Skipped, Reason: "it exited with 0 before any benchmark"}})
		default:
			p.addCulprit(culprit, o.complaint.dropped(exit, timeout))
			skipped = append(skipped, culprit)
		}
	}
	for _, b := range hung {
		p.addCulprit(b.name, b.dropped)
	}
	p.dropUntimed()
	return nil
}

// dropUntimed takes out the benchmarks whose timers are at fault.
func (p *Package) dropUntimed() {
	for _, name := range slices.Sorted(maps.Keys(p.timerFaults)) {
		dropped := &subject.Dropped{Status: records.Skipped, Reason: p.timerFaults[name]}
		if !slices.ContainsFunc(p.Benchmarks, func(b *Benchmark) bool { return b.name == name }) {
			p.add(&ending{started: name, dropped: dropped})
		}
		for _, b := range p.Benchmarks {
			if b.name == name {
				b.dropped, b.stopsBinary, b.TimerFault = dropped, true, dropped.Reason
			}
		}
	}
}

// addCulprit lists a benchmark that the binary died in. Its sub-benchmarks cannot run without it.
func (p *Package) addCulprit(name string, dropped *subject.Dropped) {
	p.add(&ending{started: name, dropped: dropped})
	for _, b := range p.Benchmarks {
		if b.name == name || b.Runs() && name != wholePackage && includes(name, b.name) {
			b.dropped, b.stopsBinary = dropped, true
		}
	}
}

// errIntruded says that a run is to be repeated. Each benchmark has its trials once, so that cannot go on for ever.
var errIntruded = errors.New("a benchmark did not run well beside a trial")

// watchedRun runs the binary once, and lists the benchmarks that end, each with the limit that it has shown.
func (p *Package) watchedRun(ctx context.Context, in invocation, found func(function string)) (*output, proc.Result, error) {
	// Package testing lists there the files that are opened through package os.
	log := p.Binary + ".log"
	defer func() { _ = os.Remove(log) }()
	o, held, began := newOutput(), map[*ending][]string{}, time.Now()
	var watch *proc.Watch
	var kill func()
	timers, isIntruded := p.newTimerWatch(), false
	in.args = append(in.args, markedOutput, "-test.testlogfile="+log)
	in.attend = func(process *proc.Process) func() {
		watch, kill = process.Watch(), func() { process.SetTimeout(time.Nanosecond) }
		return watch.Stop
	}
	in.line = func(line string) event {
		endings := len(o.endings)
		e := o.read(line)
		if len(o.endings) > endings && o.last().dropped != nil && timers.hasIntruded() {
			isIntruded = true
		}
		if e == started && !strings.Contains(o.running, "/") {
			found(o.running)
		}
		if e == started && in.length.Duration <= briefLength {
			timers.start(ctx, o.running, kill)
		}
		if e == measured {
			timers.end()
			result := o.byName[o.announced]
			result.usage, held[result] = watch.Take()
		}
		return e
	}
	exit, err := p.run(ctx, in)
	for name, fault := range timers.finish() {
		// A time of its own says nothing of its timer.
		if !slices.ContainsFunc(o.endings, func(e *ending) bool { return e.started == name && e.isOwnTime(in.length) }) {
			p.timerFaults[name] = fault
		}
	}
	if err == nil && (isIntruded || exit.Ending == proc.Crashed && !o.finished && timers.hasIntruded()) {
		return o, exit, errIntruded
	}
	// The log does not say who opened a file. One that no benchmark was seen to hold counts against all.
	allHeld := slices.Concat(slices.Collect(maps.Values(held))...)
	changed := slices.DeleteFunc(p.changedFiles(log, began), func(path string) bool { return slices.Contains(allHeld, path) })
	for _, e := range o.endings {
		if b := p.add(e); b != nil && b.Runs() {
			b.Limit = limitOf(e, in.length, b.fullLength()).Or(p.limitOfFiles(slices.Concat(held[e], changed)))
		}
	}
	maps.Copy(o.units, p.Units)
	p.Units = o.units
	return o, exit, err
}

// add lists a benchmark, and returns it unless an earlier run has done so.
func (p *Package) add(e *ending) *Benchmark {
	b := &Benchmark{Package: p, Place: len(p.Benchmarks), name: e.started, dropped: e.dropped, discovered: *e}
	if e.dropped == nil {
		threads, _ := strconv.Atoi(strings.TrimPrefix(e.printed, e.started+"-"))
		b.threads = max(threads, 1)
	}
	b.discovered.usage = nil
	b.Row = records.Name{Package: p.Row, Benchmark: b.FullName()}
	if p.listed[b.FullName()] {
		return nil
	}
	p.Benchmarks, p.listed[b.FullName()] = append(p.Benchmarks, b), true
	return b
}
