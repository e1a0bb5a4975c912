package gotest

import (
	"strings"
	"testing"
	"time"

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

func TestAPilotFindsTheTightestPairingThatIsRight(t *testing.T) {
	needPairing(t)
	wants := map[string]string{
		"serial": "", "locks_a_temporary_file": "", "sleeps": "it sleeps", "stops_its_timer": "it often stops its timer",
		"allocates": "it keeps the garbage collector", "parallel": "it has work for more than one CPU", "reports_a_rate": "it reports items/s",
		"locks_a_file": "it uses the file lock,", "writes_a_file": "it uses the file data,", "has_a_socket": "it uses a socket,",
	}
	for _, b := range discover(t, "-bench=Kind", "-cpu=2", "-outside", t.TempDir()) {
		want := wants[strings.TrimPrefix(b.name, "BenchmarkKind/")]
		// A pilot that is badly disturbed may give a cautious answer, but never a bold one.
		var limit Limit
		right := false
		for try := 0; try < 10 && !right; try++ {
			pilot, err := b.Pilot(t.Context(), false)
			if limit = pilot.Limit; err != nil || pilot.Failure != nil || want != "" && limit == NoLimit {
				t.Fatalf("%s: %v, %+v", b.name, err, pilot)
			}
			right = strings.HasPrefix(limit.Why, want) && (want != "" || limit == NoLimit)
		}
		if !right || limit.Isolates != strings.HasPrefix(want, "it uses") {
			t.Errorf("%s: %+v", b.name, limit)
		}
	}
}

func TestInSlicesABenchmarkIsNotChargedForItsPauses(t *testing.T) {
	needPairing(t)
	b := discover(t, "-bench=Kind/serial", "-outside", t.TempDir())[0]
	subject.Together(4, subject.Slices, func(i int, slot subject.Slot) {
		if i > 0 {
			return
		}
		// Other programs can stretch the time by any factor, so it is set against the clock.
		length := subject.Benchtime{Duration: 100 * time.Millisecond}
		s, err := b.SampleByItself(t.Context(), slot, length)
		if share := s.Timed().Seconds() / (4 * length.Duration.Seconds()); err != nil || share < 0.1 || share > 0.6 || s.Nanoseconds() < 0.6*work {
			t.Errorf("%v: it had %.2f of the time: %v", err, share, s)
		}
	})
}

func TestEachProcessHasATemporaryFolderOfItsOwn(t *testing.T) {
	needPairing(t)
	b := discover(t, "-bench=Kind/temporary", "-outside", t.TempDir())[0]
	subject.Together(2, subject.SharedCPU, func(_ int, slot subject.Slot) {
		if _, err := b.SampleByItself(t.Context(), slot, subject.Benchtime{Duration: 100 * time.Millisecond}); err != nil {
			t.Error(err)
		}
	})
}
