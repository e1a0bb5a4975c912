package shortcut

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/progress"
	"example.com/gridlab/bench/internal/sys/retry"
)

// work is the CPU time, in nanoseconds, of one operation of these benchmarks.
const work = 100_000

// discover builds the benchmarks of package gotest's tests anew, and finds those that the flags choose.
func discover(t *testing.T, args ...string) []*gotest.Benchmark {
	t.Helper()
	choice := build.Choice{Dir: "../../subject/gotest/testdata/odd", Patterns: []string{"."}}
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
	p, err := gotest.Discover(t.Context(), tree.Packages[0], nil)
	if err != nil {
		t.Fatal(err)
	}
	return p.Benchmarks
}

// twoSides matches the benchmarks of two builds, as if their pilots had seen nothing amiss.
func twoSides(t *testing.T, args ...string) (matches []*Match) {
	t.Helper()
	if !proc.CanPair() || testing.Short() {
		t.Skip("needs to pair programs, and takes a while")
	}
	args = append([]string{"-outside=" + t.TempDir()}, args...)
	suite, rivals := NewSuite(Auto, 100*time.Millisecond, progress.Silent()), discover(t, args...)
	for i, b := range discover(t, args...) {
		m := suite.Add(b, rivals[i])
		m.Members[0].pilot.Limit, m.Members[1].pilot.Limit = gotest.NoLimit, gotest.NoLimit
		matches = append(matches, m)
	}
	return matches
}

func takeRound(t *testing.T, m *Match, pairing subject.Pairing) (samples [2]records.Sample, err error) {
	var errs [2]error
	m.Plan()
	subject.Together(2, pairing, func(i int, slot subject.Slot) { samples[i], errs[i] = m.Members[i].Sample(t.Context(), slot) })
	return samples, errors.Join(errs[:]...)
}

// expectEach fails unless there are two samples that take the right time and have these values.
func expectEach(samples []records.Sample, values map[string]float64) error {
	if len(samples) != 2 {
		return fmt.Errorf("there are %d samples", len(samples))
	}
	for _, s := range samples {
		if math.Abs(s.Nanoseconds()/work-1) > 0.15 || math.Abs(s.Value("MB/s")/10-1) > 0.15 {
			return fmt.Errorf("the time is off: %v", s)
		}
		for unit, want := range values {
			if s.Value(unit) != want {
				return fmt.Errorf("want %v %s: %v", want, unit, s)
			}
		}
	}
	return nil
}

func TestOnASharedCPUABenchmarkSeesTheWholeMachineAndPaysForItsOwnTime(t *testing.T) {
	retry.Until(t, func() error {
		samples, err := takeRound(t, twoSides(t, "-bench=State/reads", "-benchtime=700ms")[0], subject.SharedCPU)
		// With half of the time, it must run for twice as long.
		want := map[string]float64{"cpus": float64(runtime.NumCPU()), "threads": float64(runtime.GOMAXPROCS(0)), "kbit/s": 128, "benchtime": 1.4}
		return errors.Join(err, expectEach(samples[:], want))
	})
}

func TestWhatGoesWrongBesideARivalIsTriedAgainAlone(t *testing.T) {
	// On a loaded machine, a sleeper's threads may all be seen waiting for the CPU instead.
	for name, why := range map[string]string{"Locked": "^beside its rival it failed", "SleepsLate": "^it sleeps|^it has work for more"} {
		retry.Until(t, func() error {
			m := twoSides(t, "-bench="+name, "-benchtime=600ms")[0]
			_, err := takeRound(t, m, subject.SharedCPU)
			pairing, _, _ := m.Plan()
			if !errors.Is(err, subject.ErrRestart) || pairing == subject.SharedCPU || !regexp.MustCompile(why).MatchString(m.Members[1].Method.Why) || m.anyDropped() {
				return errors.Join(err, fmt.Errorf("%s: %v, %+v", name, pairing, m.Members[1].Method))
			}
			return nil
		})
	}
}

func TestAWitnessIsPairedAndFindsWhatEarlierBenchmarksLeft(t *testing.T) {
	retry.Until(t, func() error {
		matches := twoSides(t, "-bench=State|Locked", "-benchtime=200ms")
		reads, locked := matches[1], matches[2]
		witnesses, err := reads.suite.witnessInOrder(t.Context(), []*Match{reads, locked}, fullLength)
		if w := witnesses[reads]; err != nil || w.Pairing != subject.SharedCPU {
			return errors.Join(err, fmt.Errorf("it is not paired: %+v", w))
		}
		if w := witnesses[locked]; w.Pairing != subject.Turns || len(w.Samples) != 2 {
			return fmt.Errorf("what fails beside its rival must be witnessed alone: %+v", w)
		}
		return expectEach(witnesses[reads].Samples, map[string]float64{"filled": 7})
	})
}

func TestRoundsInOrderArePairedToo(t *testing.T) {
	retry.Until(t, func() error {
		matches := twoSides(t, "-bench=State|Locked", "-benchtime=200ms")
		m, later := matches[1], matches[2]
		m.whyInOrder, later.limit = "it must", gotest.Limit{Isolates: true}
		samples, err := takeRound(t, m, subject.Turns)
		if err != nil || m.Members[0].Method.How != "runs of the package on a shared CPU" || samples[0].Value("pid") == samples[1].Value("pid") {
			return errors.Join(err, fmt.Errorf("%+v: %v", m.Members[0].Method, samples))
		}
		return expectEach(samples[:], map[string]float64{"filled": 7, "benchtime": 0.4})
	})
}

func TestWhatIsSlowerOnASharedCPUDoesNotGetOne(t *testing.T) {
	if runtime.NumCPU() < 2 {
		t.Skip("needs two CPUs")
	}
	m := twoSides(t, "-bench=SlowWhenHeld")[0]
	retry.Until(t, func() error {
		m = m.suite.Add(benchmarksOf(m.Members)...)
		if err := errors.Join(m.Members[0].Check(t.Context()), m.Members[1].Check(t.Context())); err != nil || !strings.HasPrefix(m.limit.Why, "sharing a CPU") {
			return errors.Join(err, fmt.Errorf("its limit is %q", m.limit.Why))
		}
		return nil
	})
}

func TestAFailureAfterTheLastRoundIsNotLost(t *testing.T) {
	m := twoSides(t, "-bench=Bad/late", "-benchtime=1x")[0]
	m.Plan()
	b := m.Members[1]
	b.Package.Tree.Flags.Benchtime.Count = 2
	_, errRun := b.Package.RunPlain(t.Context(), []*gotest.Benchmark{b.Benchmark})
	again, err := m.suite.Review(t.Context(), []*Match{m})
	if err := errors.Join(errRun, err); err != nil || b.Runs() || len(again) != 1 {
		t.Errorf("%v: %v, %d matches start again", err, b.Trouble(), len(again))
	}
}

func TestAReviewThatIsStoppedKeepsWhatItsWitnessHasConfirmed(t *testing.T) {
	outside := t.TempDir()
	matches := twoSides(t, "-bench=Fixed", "-benchtime=1000000x", "-outside", outside)
	for _, m := range matches {
		m.Plan()
		fixed := slices.Repeat([]records.Sample{{Iterations: 1e6, Values: []benchfmt.Value{{Value: 100, Unit: "ns/op"}}}}, 6)
		m.way, m.limit, m.Samples = way{short: true, turns: 1}, gotest.Limit{}, [][]records.Sample{fixed, fixed}
	}
	// The run that comes second stops the review, at the second benchmark.
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	go func() {
		for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
			if _, err := os.Stat(filepath.Join(outside, "stalled")); err == nil {
				stop()
			}
		}
	}()
	if _, err := matches[0].suite.Review(ctx, matches); !errors.Is(err, context.Canceled) || !matches[0].IsChecked() || matches[1].IsChecked() {
		t.Errorf("%v: %+v, %+v", err, matches[0].Members[0].Method, matches[1].Members[0].Method)
	}
}
