package gotest

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/retry"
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
		retry.Until(t, func() error {
			pilot, err := b.Pilot(t.Context(), false)
			limit := pilot.Limit
			// A pilot that is badly disturbed may give a cautious answer, but never one that pairs a shared file.
			if err != nil || pilot.Failure != nil || strings.HasPrefix(want, "it uses") && !limit.Isolates {
				t.Fatalf("%s: %v, %+v", b.name, err, pilot)
			}
			if !strings.HasPrefix(limit.Why, want) || want == "" && limit != NoLimit || limit.Isolates != strings.HasPrefix(want, "it uses") {
				return fmt.Errorf("%s: %#v", b.name, pilot)
			}
			return nil
		})
	}
}

func TestInSlicesABenchmarkIsNotChargedForItsPauses(t *testing.T) {
	needPairing(t)
	b := discover(t, "-bench=Kind/serial", "-outside", t.TempDir())[0]
	retry.Until(t, func() (err error) {
		var s records.Sample
		started := time.Now()
		subject.Together(4, subject.Slices, func(i int, slot subject.Slot) {
			if i == 0 {
				s, err = b.SampleByItself(t.Context(), slot, subject.Benchtime{Duration: 100 * time.Millisecond})
			}
		})
		// Other programs can stretch the time by any factor, so it is set against the clock.
		if share := s.Timed().Seconds() / time.Since(started).Seconds(); err != nil || share > 0.5 || s.Nanoseconds() < 0.6*work {
			return errors.Join(err, fmt.Errorf("it had %.2f of the time: %v", share, s))
		}
		return nil
	})
}

func TestEachProcessHasATemporaryFolderOfItsOwn(t *testing.T) {
	needPairing(t)
	b := discover(t, "-bench=Kind/temporary", "-outside", t.TempDir())[0]
	subject.Together(2, subject.SharedCPU, func(_ int, slot subject.Slot) {
		_, err := b.SampleByItself(t.Context(), slot, subject.Benchtime{Duration: 100 * time.Millisecond})
		if _, disturbed := errors.AsType[Limit](err); err != nil && !disturbed {
			t.Error(err)
		}
	})
}
