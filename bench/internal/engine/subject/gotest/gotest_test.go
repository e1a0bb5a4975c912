package gotest

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/progress"
)

// discover builds the benchmarks of testdata/odd anew, and finds those that the flags choose.
func discover(t *testing.T, args ...string) []*Benchmark {
	t.Helper()
	choice := build.Choice{Dir: "testdata/odd", Patterns: []string{"."}}
	if err := choice.Flags.Parse(args); err != nil {
		t.Fatal(err)
	}
	workshop, err := build.Open(choice, progress.Silent())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(workshop.Close)
	tree, err := workshop.Here(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	p, err := Discover(t.Context(), tree.Packages[0], func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	return p.Benchmarks
}

// sampleAll runs the package until each benchmark has a sample or is dropped, and describes each.
func sampleAll(t *testing.T, benchmarks []*Benchmark, inStep bool) (described []string) {
	t.Helper()
	samples := map[*Benchmark]records.Sample{}
	for range 2 * len(benchmarks) {
		wanted := slices.DeleteFunc(slices.Clone(benchmarks), func(b *Benchmark) bool { return !b.Runs() || samples[b].Iterations > 0 && !b.NeedsRetry })
		if len(wanted) == 0 {
			break
		}
		run := NewRun(Plan{Wanted: wanted, InStep: inStep && wanted[0].Package.FirstIsolated() == nil})
		for run.Advance(t.Context(), subject.Slot{}); len(run.At()) > 0; run.Advance(t.Context(), subject.Slot{}) {
			run.Step(subject.Slot{})
		}
		if err := run.Finish(t.Context()); err != nil {
			t.Fatal(err)
		}
		for _, b := range wanted {
			samples[b], _ = run.TakeSample(b, subject.Turns)
		}
	}
	for _, b := range benchmarks {
		if sample := samples[b]; b.Runs() {
			described = append(described, fmt.Sprint(sample.Name, " ", sample.Iterations, " ", sample.Value("id")))
		} else {
			described = append(described, b.name+" "+regexp.MustCompile(`odd_test.go:\d+: `).ReplaceAllString(b.Trouble().Error(), ""))
		}
	}
	return described
}

// Each of these benchmarks reports a number of its own, so a sample shows which one ran.
func TestEachNameGetsItsOwnSampleOrItsOwnFailure(t *testing.T) {
	t.Parallel()
	if !proc.CanPair() {
		t.Skip("needs to keep a program in step")
	}
	got := sampleAll(t, discover(t, "-bench", "Odd|Bad", "-cpu=3", "-benchtime", "2x", "-timeout=2s", "-args", "-offset=100"), true)
	const want = `BenchmarkOdd/a-3 2 100
BenchmarkOdd/a#01-3 2 101
BenchmarkOdd/a/b-3 2 102
BenchmarkOdd/(x|y_[*-3 2 103
BenchmarkOdd/size-8-3 2 104
BenchmarkOdd/#00-3 2 105
BenchmarkOdd/µ\x00-3 2 106
BenchmarkBad/fatal failed: no luck
BenchmarkBad/panic crashed: exit status 2: panic: oops
BenchmarkBad/exit crashed: exit status 0
BenchmarkBad/hang hung: no result in 2s; --timeout allows more
BenchmarkBad/skip skipped: not today
BenchmarkBad/late failed: only when it runs for longer
BenchmarkBad/quits crashed: exit status 0
BenchmarkBad/fine-3 2 0`
	if text := strings.Join(got, "\n"); text != want {
		t.Errorf("got\n%s", text)
	}
}

// Discovery runs two iterations, and these go wrong only in longer runs.
func TestWhatGoesWrongAtFullLengthIsBlamedOnTheRightBenchmark(t *testing.T) {
	const want = `BenchmarkLate/first 3 1
BenchmarkLate/fatal failed: too long
BenchmarkLate/panic crashed: exit status 2: panic: oops
BenchmarkLate/exit crashed: exit status 0
BenchmarkLate/last 3 2
BenchmarkLateParent/sub failed: its work is wrong
BenchmarkLatePanic/sub crashed: exit status 2: panic: after its sub-benchmark
BenchmarkLateLast 3 3`
	for _, inStep := range []bool{false, proc.CanPair()} {
		got := sampleAll(t, discover(t, "-bench", "Late", "-cpu=1", "-benchtime", "3x"), inStep)
		if text := strings.Join(got, "\n"); text != want {
			t.Errorf("in step %v: got\n%s", inStep, text)
		}
	}
}

// However loaded the machine is, each of two runs has it for about half of the time.
func TestRunsInSlicesKeepTheirStateAndAreNotChargedForTheirPauses(t *testing.T) {
	if !proc.CanPair() {
		t.Skip("needs to keep programs in step")
	}
	reads := discover(t, "-bench", "State", "-benchtime", "200ms")[1]
	plan := Plan{Wanted: []*Benchmark{reads}, Parts: 2, InStep: true}
	runs := []*Run{NewRun(plan), NewRun(plan)}
	for _, run := range runs {
		run.Advance(t.Context(), subject.Slot{})
	}
	subject.InSlices([]int{0, 1}, runs[0].SampleLength(), func(i int, slot subject.Slot) { runs[i].Step(slot) })
	for _, run := range runs {
		run.Learn()
		if err := run.Finish(t.Context()); err != nil {
			t.Fatal(err)
		}
		byClock := run.output.endingOf(reads).Sample
		for _, pairing := range []subject.Pairing{subject.Slices, subject.CPUTime} {
			own, _ := run.TakeSample(reads, pairing)
			share := own.Nanoseconds() / byClock.Nanoseconds()
			if share > 0.75 || pairing == subject.Slices && share < 0.25 || own.Value("filled") != 7 || byClock.Timed() < 399*time.Millisecond {
				t.Errorf("%v by the clock, and %v of its own", byClock, own)
			}
		}
	}
}

func TestAMetricIsScaledAsItFollowsTheClock(t *testing.T) {
	b := &Benchmark{}
	b.discovered.Sample, _ = parseResult("BenchmarkA \t 9\t 100 ns/op\t 20 MB/s\t 10 ns/cell\t 50 cells/s\t 128 kbit/s\t 70 p99-ns\t 9 B/op\t 1 allocs/op")
	paired, _ := parseResult("BenchmarkA \tprinted 7     100\t 400 ns/op\t 5 MB/s\t 40.1 ns/cell\t 12.5 cells/s\t 128 kbit/s\t NaN x/op\t 8 B/op\t 1 allocs/op")
	var got []string
	for _, v := range b.scaled(paired, 0.5).Values {
		got = append(got, fmt.Sprint(v.Value, " ", v.Unit))
	}
	if text := strings.Join(got, ", "); text != "200 ns/op, 10 MB/s, 20.05 ns/cell, 25 cells/s, 128 kbit/s, 8 B/op, 1 allocs/op" {
		t.Error(text)
	}
	paired.Values = append(paired.Values, benchfmt.Value{Value: 900, Unit: "p99-ns"})
	if _, known := b.powerOfClock("p99-ns", paired); known {
		t.Error("a metric that follows the clock in no simple way must not be scaled")
	}
}

func TestWhatAProcessWantedLimitsItsPairing(t *testing.T) {
	for demand, want := range map[proc.Demand]subject.Pairing{
		{Looks: 100, Idle: 1, Several: 20, Overlap: 0.004}: subject.CPUTime,
		{Looks: 100, Overlap: 0.05}:                        subject.Slices,
		{Looks: 100, Several: 40}:                          subject.Slices,
		{Looks: 100, Idle: 3}:                              subject.Slices,
		{Looks: 1000, Idle: 10}:                            subject.Slices,
		{Looks: 100, Idle: 5, Asleep: 1}:                   subject.Slices,
		{Looks: 100, Idle: 5, Asleep: 5, Overlap: 0.5}:     subject.Turns,
	} {
		if got := limitOfDemand(demand); got.Pairing != want {
			t.Errorf("%+v: got %+v, want %v", demand, got, want)
		}
	}
}

func TestASocketsPathHasTheRoomThatGoTestGivesIt(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	t.Setenv("GOTMPDIR", "")
	b := discover(t, "-bench", "Path", "-benchtime", "1x", "-args", "-offset="+fmt.Sprint(len(os.TempDir())))[0]
	if !b.Runs() || b.Limit.Pairing != subject.Alone {
		t.Error(b.Trouble(), b.Limit)
	}
}
