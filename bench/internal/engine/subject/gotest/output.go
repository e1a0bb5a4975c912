package gotest

import (
	"cmp"
	"fmt"
	"maps"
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

// output follows what a test binary prints while it runs known benchmarks.
type output struct {
	known map[string]*Benchmark // by full name
	// results has an entry for each benchmark that has ended, well or not.
	results map[*Benchmark]Result
	// announced has those whose names were printed, in order.
	announced []*Benchmark
	// failed has the names that were said to fail, each with the reason.
	failed map[string]string
	// logging is true within the logs that follow a result, and failing names their owner
	// if it failed.
	logging   bool
	failing   string
	passed    bool
	lines     int
	complaint complaint
}

// Result is how a benchmark ended in one run.
type Result struct {
	records.Sample
	// ended is when its line arrived.
	ended time.Time
	Err   error
}

func (r Result) period() proc.Period { return proc.Period{End: r.ended, Length: r.Timed()} }

func newOutput(benchmarks []*Benchmark) *output {
	o := &output{known: map[string]*Benchmark{}, results: map[*Benchmark]Result{}, failed: map[string]string{}}
	for _, b := range benchmarks {
		o.known[b.fullName()] = b
	}
	return o
}

// announcement is how package testing starts a result's line. What the benchmark prints may
// come before it, and between it and the measurements.
var announcement = textio.Pattern(`(Benchmark\S*) *\t`)

// read reports whether the line shows progress.
func (o *output) read(line string) (progress bool) {
	o.lines++
	o.complaint.read(line)
	o.passed = o.passed || strings.HasSuffix(line, "PASS")
	if o.logging && strings.HasPrefix(line, "    ") {
		if o.failing != "" {
			o.failed[o.failing] = o.complaint.logged
		}
		return false
	}
	o.logging, o.failing = strings.HasPrefix(line, "--- BENCH: "), ""
	if _, name, ok := strings.Cut(line, "--- FAIL: "); ok {
		o.logging, o.failing = true, name
		o.failed[name] = o.complaint.logged
	}
	for _, match := range announcement().FindAllStringSubmatch(line, -1) {
		if b := o.known[match[1]]; b != nil {
			o.announced, progress = append(o.announced, b), true
		}
	}
	// A benchmark that panics may still get a line, with no iterations.
	if sample, ok := parseResult(line); ok && sample.Iterations > 0 && len(o.announced) > 0 {
		b := o.announced[len(o.announced)-1]
		sample.Package, sample.Name = b.Name()
		o.results[b], progress = Result{Sample: sample, ended: time.Now()}, true
		b.tellWatcher()
	}
	return progress
}

// failure returns why a benchmark that has no result was said to fail, by itself or with a
// parent that none of its other sub-benchmarks made fail.
func (o *output) failure(b *Benchmark) (reason string, failed bool) {
	if _, ended := o.results[b]; ended {
		return "", false
	}
	if reason, failed = o.failed[b.fullName()]; failed {
		return reason, true
	}
	for name := b.name; name != ""; name = parentOf(name) {
		if reason, failed = o.failed[name]; failed {
			return reason, name == b.name || !slices.ContainsFunc(slices.Collect(maps.Keys(o.failed)), func(other string) bool {
				return strings.HasPrefix(other, name+"/")
			})
		}
	}
	return "", false
}

// finish gives a result to the benchmarks that were to run, once the binary has ended. If it
// died, just one is blamed, and those that never got their turn have none.
func (o *output) finish(run proc.Result, benchmarks []*Benchmark, timeout time.Duration) {
	for _, b := range benchmarks {
		if reason, failed := o.failure(b); failed {
			o.results[b] = Result{Err: &subject.Dropped{Status: records.Failed, Reason: cmp.Or(reason, "it called Fail")}}
		}
	}
	unfinished := slices.DeleteFunc(slices.Concat(o.announced, benchmarks), func(b *Benchmark) bool {
		_, ended := o.results[b]
		return ended
	})
	died := run.Ending == proc.TimedOut || o.complaint.crash != ""
	// Any benchmark that fails, of these or not, explains why the binary did.
	explained := slices.ContainsFunc(slices.Collect(maps.Keys(o.failed)), func(name string) bool { return strings.HasPrefix(name, "Benchmark") })
	switch {
	case run.Ending == proc.Finished && o.passed, explained && !died:
		for _, b := range unfinished {
			o.results[b] = Result{Err: &subject.Dropped{Status: records.Skipped, Reason: "it gave no result; it may skip itself, or change its name from run to run"}}
		}
	case len(unfinished) > 0:
		o.results[unfinished[0]] = Result{Err: o.complaint.dropped(run, timeout)}
	case run.Ending != proc.Finished:
		// Each gave its result, and then the binary failed, as it does on finding a leak.
		for _, b := range benchmarks {
			o.results[b] = Result{Err: o.complaint.dropped(run, timeout)}
		}
	}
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

// complaint follows a binary's output for the best account of what went wrong.
type complaint struct{ crash, logged, first string }

func (c *complaint) read(line string) {
	const longest = 200
	shorten := func(text string) string {
		return strings.ToValidUTF8(strings.Trim(text[:min(len(text), longest)], " \t\x16\x0e\x0f"), "")
	}
	short, crash := shorten(line), max(strings.Index(line, "panic: "), strings.Index(line, "fatal error: "))
	switch {
	case c.crash != "":
	case crash >= 0:
		c.crash = shorten(line[crash:])
	case strings.HasPrefix(strings.TrimLeft(line, "\x0f"), "    ") && strings.Contains(short, ".go:"):
		c.logged = short
	case c.first == "" && short != "PASS" && short != "FAIL" && !strings.HasSuffix(line, " allocs/op") && !strings.HasPrefix(short, "Benchmark") && !isHeader(short):
		c.first = short
	}
}

func isHeader(line string) bool {
	key, _, _ := strings.Cut(line, ": ")
	return slices.Contains([]string{"goos", "goarch", "pkg", "cpu"}, key)
}

// dropped says why a run of the binary that did not finish well takes its benchmark out.
func (c *complaint) dropped(run proc.Result, timeout time.Duration) *subject.Dropped {
	switch {
	case run.Ending == proc.TimedOut:
		return &subject.Dropped{Status: records.Hung, Reason: fmt.Sprintf("no result in %v; --timeout allows more", timeout.Round(time.Second/10))}
	case c.crash == "" && c.logged != "":
		return &subject.Dropped{Status: records.Failed, Reason: c.logged}
	}
	return &subject.Dropped{Status: records.Crashed, Reason: strings.TrimSuffix(run.Status+": "+cmp.Or(c.crash, c.first), ": ")}
}
