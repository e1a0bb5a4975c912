package gotest

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/textio"
)

// markedOutput makes package testing say when a benchmark starts. It also puts a mark before each
// of its own lines, so that nothing that a benchmark prints is taken for one.
const markedOutput = "-test.v=test2json"

// wholePackage stands for all the benchmarks of a package whose binary fails by itself.
const wholePackage = "TestMain"

// An ending is how one benchmark ended in one run: with a sample, or dropped.
type ending struct {
	// printed is its name as package testing gave it, and started the name with which it began.
	// Only the first may have the GOMAXPROCS suffix. The second needs marked output.
	printed, started string
	records.Sample
	dropped *subject.Dropped
	// arrived is when its line came. It had then run for elapsed, and printed so many lines.
	arrived time.Time
	elapsed time.Duration
	lines   int
	// usage is what was seen of its process meanwhile.
	usage proc.Usage
}

// period is the stretch of time that the benchmark timed.
func (e *ending) period() proc.Period { return proc.Period{End: e.arrived, Length: e.Timed()} }

// An output follows what a test binary prints.
type output struct {
	// expected has the benchmarks that may get a result, by their full names, if the output is not marked.
	expected map[string]*Benchmark

	// endings are in order, and byName has them by their printed names.
	endings []*ending
	byName  map[string]*ending
	units   benchfmt.UnitMetadataMap
	// running is the benchmark that started last, or its parent once it has ended.
	running string
	// announced is the last name that began a result's line.
	announced string
	// unanswered is the first benchmark whose result had no iterations.
	unanswered string
	// functions has those that have started.
	functions map[string]bool
	// inLog is true within the logs that follow a result or a failure, if the output is not marked.
	inLog bool
	// finished is true after the closing PASS or FAIL.
	finished  bool
	complaint complaint
	// since is when the running benchmark started, and lines counts what it has printed.
	since time.Time
	lines int
}

// An event is what a line shows.
type event int

const (
	nothing event = iota
	progressed
	started
	measured
)

func newOutput() *output {
	return &output{byName: map[string]*ending{}, functions: map[string]bool{}, units: benchfmt.UnitMetadataMap{}, since: time.Now()}
}

// expect names the benchmarks of a run whose output is not marked.
func (o *output) expect(benchmarks []*Benchmark) {
	o.expected = map[string]*Benchmark{}
	for _, b := range benchmarks {
		o.expected[b.FullName()] = b
	}
}

// restartClock has the running benchmark start now.
func (o *output) restartClock() { o.since, o.lines = time.Now(), 0 }

func (o *output) read(line string) event {
	o.lines++
	if _, own, isMarked := strings.Cut(line, "\x16"); isMarked {
		return o.readOwn(own)
	}
	if o.inLog && !strings.HasPrefix(line, "    ") {
		o.complaint.restart()
	}
	o.complaint.read(line)
	if o.inLog && strings.HasPrefix(line, "    ") {
		if last := o.last(); last != nil && last.dropped != nil {
			last.dropped.Reason = cmp.Or(o.complaint.logged, last.dropped.Reason)
		}
		return nothing
	}
	if o.expected != nil {
		_, failure, fails := strings.Cut(line, "--- FAIL: ")
		o.inLog = fails || strings.HasPrefix(line, "--- BENCH: ")
		o.finished = o.finished || strings.HasSuffix(line, "PASS") || strings.HasSuffix(line, "FAIL")
		if fails {
			return o.readOwn("--- FAIL: " + failure)
		}
	}
	o.readUnit(line)
	return o.readResult(line)
}

// readOwn takes a line of package testing's own, such as "=== RUN   BenchmarkA".
func (o *output) readOwn(line string) event {
	words := append(strings.Fields(line), "", "", "")
	kind, name := words[0]+" "+words[1], words[2]
	isBenchmark := strings.HasPrefix(name, "Benchmark")
	switch {
	case kind == "=== RUN" && isBenchmark:
		o.start(name)
		o.complaint.restart()
		o.restartClock()
		return started
	case kind == "--- SKIP:" && isBenchmark:
		o.drop(name, records.Skipped, cmp.Or(o.complaint.logged, "it called Skip"))
	case kind == "--- FAIL:" && isBenchmark:
		// A parent fails with its sub-benchmark, which has been named already.
		if !slices.ContainsFunc(o.endings, func(e *ending) bool { return e.failed() && strings.HasPrefix(e.printed, name+"/") }) {
			o.drop(name, records.Failed, cmp.Or(o.complaint.logged, "it called Fail"))
		}
	case kind == "--- FAIL:":
		// After a test that fails, package testing runs no benchmark.
		o.drop(wholePackage, records.Failed, name+": "+cmp.Or(o.complaint.logged, "it called Fail"))
	case kind == "PASS " || kind == "FAIL ":
		o.finished = true
	}
	return progressed
}

func (o *output) start(name string) {
	o.running, o.announced = name, ""
	o.functions[functionOf(name)] = true
}

func (e *ending) failed() bool { return e.dropped != nil && e.dropped.Status != records.Skipped }

func (o *output) drop(name string, status records.Status, reason string) {
	e := &ending{printed: name, started: name, dropped: &subject.Dropped{Status: status, Reason: reason}}
	// After the first iteration, the name has GOMAXPROCS at its end.
	if o.running != "" && strings.HasPrefix(name, o.running+"-") {
		e.started = o.running
	}
	o.endings, o.running = append(o.endings, e), parentOf(e.started)
	// A benchmark's own result outranks a line like this one that it printed.
	o.byName[name] = cmp.Or(o.byName[name], e)
}

func parentOf(name string) string { return name[:max(strings.LastIndex(name, "/"), 0)] }

func functionOf(name string) string {
	function, _, _ := strings.Cut(name, "/")
	return function
}

// readUnit takes in a line such as "Unit hits/op better=higher". The first word on a unit stands.
func (o *output) readUnit(line string) {
	if !strings.HasPrefix(line, "Unit ") {
		return
	}
	for reader := benchfmt.NewReader(strings.NewReader(line), ""); reader.Scan(); {
		if unit, ok := reader.Result().(*benchfmt.UnitMetadata); ok && o.units[unit.UnitMetadataKey] == nil {
			o.units[unit.UnitMetadataKey] = unit
		}
	}
}

// announcement is how package testing starts a result's line. What the benchmark prints may
// come before it, and between it and the measurements.
var announcement = textio.Pattern(`(Benchmark\S*) *\t`)

// readResult lets the last result under a name stand, since the benchmark may print others like it.
func (o *output) readResult(line string) event {
	for _, match := range announcement().FindAllStringSubmatch(line, -1) {
		if b := o.expected[match[1]]; b != nil {
			o.start(b.name)
		}
		if o.running != "" && strings.HasPrefix(match[1], o.running) {
			o.announced = match[1]
		}
	}
	sample, isResult := parseResult(line)
	switch {
	case !isResult || o.announced == "":
		return nothing
	case sample.Iterations == 0:
		// A panic takes a moment, in which its benchmark may get such a line and the next may start.
		o.unanswered = cmp.Or(o.unanswered, o.running)
		return nothing
	}
	now := time.Now()
	e := o.byName[o.announced]
	if e == nil {
		e = &ending{}
		o.endings, o.byName[o.announced] = append(o.endings, e), e
	}
	*e = ending{printed: o.announced, started: o.running, Sample: sample, arrived: now, elapsed: now.Sub(o.since), lines: o.lines}
	return measured
}

func (o *output) last() *ending {
	if len(o.endings) == 0 {
		return nil
	}
	return o.endings[len(o.endings)-1]
}

// endingOf returns a benchmark's result, or else why it or a parent was dropped, or else nil.
func (o *output) endingOf(b *Benchmark) *ending {
	if e := o.byName[b.FullName()]; e != nil {
		return e
	}
	for name := b.name; name != ""; name = parentOf(name) {
		if e := o.byName[name]; e != nil && e.dropped != nil {
			return e
		}
	}
	return o.byName[wholePackage]
}

// measurements is the end of a result's line. Package testing writes it in one piece, but
// whatever the benchmark printed may come before it. With -benchmem it ends in allocs/op.
var measurements = textio.Pattern(`(\d+)((?:\t *[-+\d.NaInf]+ \S+)+\t *\d+ allocs/op)$`)

// parseResult returns the iterations and the values of a result's line.
func parseResult(line string) (sample records.Sample, ok bool) {
	if !strings.HasSuffix(line, " allocs/op") {
		return sample, false
	}
	match := measurements().FindStringSubmatch(line)
	if match == nil {
		return sample, false
	}
	sample.Iterations, _ = strconv.Atoi(match[1])
	for pair := range slices.Chunk(strings.Fields(match[2]), 2) {
		// A metric such as hits per miss may be undefined in a short run.
		if value, err := strconv.ParseFloat(pair[0], 64); err == nil && len(pair) == 2 && !math.IsNaN(value) && !math.IsInf(value, 0) {
			sample.Values = append(sample.Values, benchfmt.Value{Value: value, Unit: pair[1]})
		}
	}
	return sample, true
}
