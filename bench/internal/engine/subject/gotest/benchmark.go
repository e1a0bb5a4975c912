package gotest

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// Benchmark is one benchmark of a package, at one GOMAXPROCS.
type Benchmark struct {
	Package *Package
	// Length is how long a sample or a profile should take.
	Length Length

	name    string
	threads int
	// dropped is set if it did not run well when it was discovered.
	dropped *subject.Dropped
	// pilot is set by a Check that passes.
	pilot *pilot
	// These are set by Match. wallPerCPU turns CPU time into time on the clock.
	iterations int
	wallPerCPU float64
}

// Length is the time that a sample should take: Usual, or up to Longest if that is needed
// to make its fixed costs small.
type Length struct{ Usual, Longest time.Duration }

// Name returns the import path, and the name as go test prints it.
func (b *Benchmark) Name() (pkg, benchmark string) { return b.Package.ImportPath, b.fullName() }

func (b *Benchmark) fullName() string {
	if b.threads > 1 {
		return b.name + "-" + strconv.Itoa(b.threads)
	}
	return b.name
}

// Function returns the name of the function that holds the benchmark.
func (b *Benchmark) Function() string {
	function, _, _ := strings.Cut(b.name, "/")
	return function
}

// Runs reports whether it ran well when it was discovered.
func (b *Benchmark) Runs() bool { return b.dropped == nil }

// Trouble says why it did not run well when it was discovered.
func (b *Benchmark) Trouble() string { return b.dropped.Error() }

// Covers reports whether b did not run well, and other is b or a sub-benchmark of it.
func (b *Benchmark) Covers(other *Benchmark) bool {
	return !b.Runs() && (b.name == wholePackage || other.name == b.name || strings.HasPrefix(other.name, b.name+"/"))
}

func (b *Benchmark) failed() bool { return !b.Runs() && b.dropped.Status != results.Skipped }

// Sample times the benchmark in a fresh process.
func (b *Benchmark) Sample(ctx context.Context, slot subject.Slot) (results.Sample, error) {
	if slot.CPU == nil {
		t, err := b.try(ctx, b.iterations, proc.Command{})
		return t.Sample, err
	}
	t, err := b.try(ctx, b.iterations, proc.Command{CPU: slot.CPU, Watch: proc.WatchCPU, Timeout: b.allowance(b.iterations, slot)})
	if err != nil {
		return results.Sample{}, err
	}
	// The benchmark's clock ran on while the others had the CPU.
	share, known := t.usage.Share(t.ended, t.timed())
	if !known {
		share = 1 // it was over before anything could interrupt it
	}
	// It may also have slept, too rarely for the pilot to see. That time is its own.
	scaleTimes(t.Sample, share*b.wallPerCPU+t.usage.Asleep(t.ended, t.timed()))
	return t.Sample, nil
}

func scaleTimes(s results.Sample, factor float64) {
	for i, v := range s.Values {
		if power, _ := timePower(v.Unit); power != 0 {
			s.Values[i].Value = results.Rounded(v.Value * math.Pow(factor, power))
		}
	}
}

// timePower returns 1 for a time, -1 for a rate and 0 for a count. It is false if the
// unit, such as p99-ns, would be spoiled by sharing a CPU, or might be.
func timePower(unit string) (power float64, known bool) {
	top, bottom, _ := strings.Cut(unit, "/")
	isTime := func(word string) bool { return slices.Contains([]string{"ns", "us", "µs", "ms", "s", "sec"}, word) }
	switch {
	case isTime(top) && bottom != "" && !isTime(bottom):
		return 1, true
	case slices.ContainsFunc(strings.FieldsFunc(top, func(r rune) bool { return !unicode.IsLetter(r) }), isTime):
		return 0, false
	case isTime(bottom):
		return -1, true
	}
	return 0, bottom == "op"
}

// trial is one run of the binary.
type trial struct {
	results.Sample
	// ended is when the result arrived, and elapsed how long the process had run by then.
	ended   time.Time
	elapsed time.Duration
	usage   proc.Usage
}

func (t trial) timed() time.Duration { return time.Duration(t.Nanoseconds() * float64(t.Iterations)) }

// allowance is how long so many iterations may take before the benchmark counts as hung.
func (b *Benchmark) allowance(iterations int, slot subject.Slot) time.Duration {
	expected := 0.0
	if b.pilot != nil {
		expected = 4 * (b.pilot.cost*float64(iterations) + float64(b.pilot.setUp))
	}
	return b.Package.tree.Flags.timeout() + time.Duration(expected)*time.Duration(1+slot.Others)
}

func (b *Benchmark) try(ctx context.Context, iterations int, c proc.Command, args ...string) (t trial, err error) {
	var trouble complaint
	var found, logs, passed bool
	started := time.Now()
	c.Line = func(line string) bool {
		trouble.read(line)
		passed = passed || strings.HasSuffix(line, "PASS")
		// What the benchmark logged comes after its result, and may look like one.
		logs = logs || found && strings.HasPrefix(line, "--- BENCH: "+b.name)
		if sample, ok := parseResult(line); ok && !logs {
			t.Sample, t.ended, t.elapsed, found = sample, time.Now(), time.Since(started), true
		}
		return false
	}
	threads := strconv.Itoa(b.threads)
	if c.CPU != nil && b.pilot.collectsOften() {
		// On one CPU, the garbage collector's threads would only get in each other's way.
		threads = "1"
	}
	c.Env, c.Timeout = append(c.Env, "GOMAXPROCS="+threads), cmp.Or(c.Timeout, b.allowance(iterations, subject.Slot{}))
	// The skip is for a neighbour whose name is this one's, a slash and more.
	args = append(args, "-test.bench="+exactly(b.name), "-test.skip="+exactly(b.name)+"/^", "-test.cpu="+threads, fmt.Sprintf("-test.benchtime=%dx", iterations))
	run, err := b.Package.run(ctx, c, args...)
	switch {
	case err != nil:
		return t, err
	case run.Ending != proc.Finished, found && t.Iterations == 0, !found && !passed:
		return t, trouble.dropped(run, c.Timeout)
	case !found:
		return t, &subject.Dropped{Status: results.Skipped, Reason: "it gave no result when run alone; it may skip itself, or change its name from run to run"}
	}
	t.Package, t.Name, t.usage = b.Package.ImportPath, b.fullName(), run.Usage
	return t, nil
}
