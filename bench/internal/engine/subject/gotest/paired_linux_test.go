package gotest

import (
	"errors"
	"math"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// work is the CPU time, in nanoseconds, of one operation of these benchmarks.
const work = 100_000

func needPairing(t *testing.T) {
	t.Helper()
	if !proc.CanPair() || testing.Short() {
		t.Skip("needs to pair programs, and takes a while")
	}
}

// twoSides matches the benchmarks of two builds, as if their pilots had seen nothing amiss.
func twoSides(t *testing.T, args ...string) (matches []*Match) {
	t.Helper()
	needPairing(t)
	args = append(args, "-outside", t.TempDir())
	rivals := discover(t, args...)
	for i, b := range discover(t, args...) {
		b.pilot.limit, rivals[i].pilot.limit = noLimit, noLimit
		matches = append(matches, NewMatch([]*Benchmark{b, rivals[i]}, Auto, 100*time.Millisecond))
	}
	return matches
}

func takeRound(t *testing.T, m *Match, pairing subject.Pairing) (samples [2]results.Sample, err error) {
	var errs [2]error
	m.Plan()
	subject.Together(2, pairing, func(i int, slot subject.Slot) { samples[i], errs[i] = m.Benchmarks[i].Sample(t.Context(), slot) })
	return samples, errors.Join(errs[:]...)
}

func TestAPilotFindsTheTightestPairingThatIsRight(t *testing.T) {
	needPairing(t)
	wants := map[string]string{
		"serial": "", "locks_a_temporary_file": "", "sleeps": "it sleeps", "stops_its_timer": "it often stops its timer",
		"allocates": "it keeps the garbage collector", "parallel": "it has work for more than one CPU", "reports_a_rate": "it reports items/s",
		"locks_a_file": "it uses the file lock,", "writes_a_file": "it uses the file data,", "has_a_socket": "it uses a socket,",
	}
	for _, b := range discover(t, "-bench=Kind", "-cpu=2", "-outside", t.TempDir()) {
		NewMatch([]*Benchmark{b}, Auto, 0)
		want := wants[strings.TrimPrefix(b.name, "BenchmarkKind/")]
		// A pilot that is badly disturbed may give a cautious answer, but never a bold one.
		right := false
		for try := 0; try < 10 && !right; try++ {
			if err := b.Check(t.Context()); err != nil || b.pilot.failure != nil || want != "" && b.pilot.limit == noLimit {
				t.Fatalf("%s: %v, %+v", b.name, err, b.pilot)
			}
			right = strings.HasPrefix(b.pilot.limit.why, want) && (want != "" || b.pilot.limit == noLimit)
		}
		if !right || b.pilot.limit.isolates != strings.HasPrefix(want, "it uses") {
			t.Errorf("%s: %+v", b.name, b.pilot.limit)
		}
	}
}

func TestOnASharedCPUABenchmarkSeesTheWholeMachineAndPaysForItsOwnTime(t *testing.T) {
	samples, err := takeRound(t, twoSides(t, "-bench=State/reads", "-benchtime=700ms")[0], subject.SharedCPU)
	for _, s := range samples {
		if err != nil || math.Abs(s.Nanoseconds()/work-1) > 0.15 || math.Abs(s.Value(unitRate)/10-1) > 0.15 {
			t.Errorf("%v: %v", err, s)
		}
		if s.Value("cpus") != float64(runtime.NumCPU()) || s.Value("threads") != float64(runtime.GOMAXPROCS(0)) || s.Value("kbit/s") != 128 {
			t.Error(s)
		}
		if s.Value("benchtime") != 1.4 {
			t.Errorf("with half of the time, it must run for twice as long: %v", s)
		}
	}
}

func TestInSlicesABenchmarkIsNotChargedForItsPauses(t *testing.T) {
	b := twoSides(t, "-bench=Kind/serial")[0].Benchmarks[0]
	subject.Together(4, subject.Slices, func(i int, slot subject.Slot) {
		if i > 0 {
			return
		}
		// Other programs can stretch the time by any factor, so it is set against the clock.
		length := subject.Benchtime{Duration: 100 * time.Millisecond}
		s, err := b.sampleByItself(t.Context(), slot, length)
		if share := s.Timed().Seconds() / (4 * length.Duration.Seconds()); err != nil || share < 0.1 || share > 0.6 || s.Nanoseconds() < 0.6*work {
			t.Errorf("%v: it had %.2f of the time: %v", err, share, s)
		}
	})
}

func TestWhatGoesWrongBesideARivalIsTriedAgainAlone(t *testing.T) {
	// On a loaded machine, a sleeper's threads may all be seen waiting for the CPU instead.
	for name, why := range map[string]string{"Locked": "^beside its rival it failed", "SleepsLate": "^it sleeps|^it has work for more"} {
		m := twoSides(t, "-bench="+name, "-benchtime=600ms")[0]
		if _, err := takeRound(t, m, subject.SharedCPU); !errors.Is(err, subject.ErrRestart) {
			t.Fatalf("%s: %v", name, err)
		}
		if pairing, _, _ := m.Plan(); pairing == subject.SharedCPU || !regexp.MustCompile(why).MatchString(m.Methods[1].Why) || m.anyDropped() {
			t.Errorf("%s: %v, %+v", name, pairing, m.Methods[1])
		}
	}
}

func TestAWitnessIsPairedAndFindsWhatEarlierBenchmarksLeft(t *testing.T) {
	matches := twoSides(t, "-bench=State|Locked", "-benchtime=200ms")
	reads, locked := matches[1], matches[2]
	witnesses, err := witnessInOrder(t.Context(), []*Match{reads, locked}, silently)
	if w := witnesses[reads]; err != nil || w.pairing != subject.SharedCPU || len(w.samples) != 2 {
		t.Fatalf("%v: %+v", err, w)
	}
	for _, s := range witnesses[reads].samples {
		if s.Value("filled") != 7 || math.Abs(s.Nanoseconds()/work-1) > 0.15 {
			t.Error(s)
		}
	}
	if w := witnesses[locked]; w.pairing != subject.Turns || len(w.samples) != 2 {
		t.Errorf("what fails beside its rival must be witnessed alone: %+v", w)
	}
}

func TestRoundsInOrderArePairedToo(t *testing.T) {
	matches := twoSides(t, "-bench=State|Locked", "-benchtime=200ms")
	m, later := matches[1], matches[2]
	m.whyInOrder, later.limit = "it must", limit{isolates: true}
	samples, err := takeRound(t, m, subject.Turns)
	if err != nil || m.Methods[0].How != "runs of the package on a shared CPU" || samples[0].Value("pid") == samples[1].Value("pid") {
		t.Fatalf("%v: %+v: %v", err, m.Methods[0], samples)
	}
	for _, s := range samples {
		if s.Value("filled") != 7 || s.Value("benchtime") != 0.4 || math.Abs(s.Nanoseconds()/work-1) > 0.15 {
			t.Error(s)
		}
	}
}

func TestWhatIsSlowerOnASharedCPUDoesNotGetOne(t *testing.T) {
	if runtime.NumCPU() < 2 {
		t.Skip("needs two CPUs")
	}
	m := twoSides(t, "-bench=SlowWhenHeld")[0]
	// A pilot that is badly disturbed may rule sharing out for another reason.
	for range 10 {
		m = NewMatch(m.Benchmarks, Auto, 0)
		if err := errors.Join(m.Benchmarks[0].Check(t.Context()), m.Benchmarks[1].Check(t.Context())); err != nil || m.limit == noLimit {
			t.Fatalf("%v, %+v", err, m.limit)
		}
		if strings.HasPrefix(m.limit.why, "sharing a CPU") {
			return
		}
	}
	t.Error(m.limit)
}

func TestEachProcessHasATemporaryFolderOfItsOwn(t *testing.T) {
	b := twoSides(t, "-bench=Kind/temporary")[0].Benchmarks[0]
	subject.Together(2, subject.SharedCPU, func(_ int, slot subject.Slot) {
		if _, err := b.sampleByItself(t.Context(), slot, subject.Benchtime{Duration: 100 * time.Millisecond}); err != nil {
			t.Error(err)
		}
	})
}
