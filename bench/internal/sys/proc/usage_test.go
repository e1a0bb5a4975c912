package proc

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"
)

// usageOf has a look each millisecond. For each, running says whether the program has the
// CPU until the next, and ready whether it wants it.
func usageOf(milliseconds int, state func(i int) (running, ready bool)) (u Usage, end time.Time) {
	var cpu time.Duration
	for i := range milliseconds + 1 {
		running, ready := state(i)
		// The runtime's helper is always ready, and never gets anything done.
		u = append(u, look{time.UnixMilli(int64(i)), cpu, map[string]thread{"1": {cpu, ready}, "2": {0, true}}})
		if running {
			cpu += time.Millisecond
		}
	}
	return u, time.UnixMilli(int64(milliseconds))
}

func TestShareIsOfTheTimedPeriodAlone(t *testing.T) {
	// It has the CPU to itself, then a quarter of it, and has ended 10 ms before we hear.
	u, end := usageOf(210, func(i int) (bool, bool) { return i < 100 || i < 200 && i%4 == 3, true })
	for length, want := range map[time.Duration]float64{100 * time.Millisecond: 0.25, 150 * time.Millisecond: 0.5, time.Hour: 0.625} {
		if got, ok := u.Share(end, length); !ok || math.Abs(got-want) > 1e-9 {
			t.Errorf("over %v: got %v, want %v", length, got, want)
		}
	}
	if _, ok := u[:1].Share(end, time.Second); ok {
		t.Error("one look gave a share")
	}
}

func TestWaitingForACPUIsBusyAndSleepingIsNot(t *testing.T) {
	for name, c := range map[string]struct {
		state func(i int) (running, ready bool)
		want  bool
	}{
		"on a loaded machine": {func(i int) (bool, bool) { return i%3 == 0, true }, true},
		"sleeps in set-up":    {func(i int) (bool, bool) { return i > 100, i > 100 }, true},
		"sleeps a twentieth":  {func(i int) (bool, bool) { return i%20 > 0, i%20 > 0 }, false},
	} {
		if u, end := usageOf(200, c.state); u.Busy(end, 100*time.Millisecond) != c.want || u.Busy(end, 5*time.Millisecond) {
			t.Errorf("%s: want %v, and no verdict from a few looks", name, c.want)
		}
	}
}

func TestAProgramIsHeldToItsCPUAndItsLinesArePassedOn(t *testing.T) {
	cpu := CurrentCPU()
	if cpu == nil {
		t.Skip("this system holds no program to a CPU")
	}
	var lines []string
	result, err := Run(t.Context(), Command{
		Args: []string{"sh", "-c", "grep Cpus_allowed_list /proc/self/status; printf '%0200000d end' 0 >&2"}, CPU: cpu,
		Line: func(text string) bool { lines = append(lines, text); return false },
	})
	if err != nil || result.Ending != Finished || len(lines) != 2 || lines[0] != fmt.Sprint("Cpus_allowed_list:\t", *cpu) || !strings.HasSuffix(lines[1], "0 end") || len(lines[1]) > 1<<17 {
		t.Errorf("%v, %v, %.60q", err, result.Ending, lines)
	}
}

func TestASleepIsSeenWhileOnlyTheCPUIsWatched(t *testing.T) {
	cpu := CurrentCPU()
	if cpu == nil {
		t.Skip("this system holds no program to a CPU")
	}
	result, err := Run(t.Context(), Command{Args: []string{"sleep", "0.2"}, CPU: cpu, Watch: WatchCPU})
	if asleep := result.Usage.Asleep(time.Now(), result.Elapsed); err != nil || asleep < 0.2 || asleep > 1 {
		t.Errorf("%v, %v", asleep, err)
	}
	if busy, end := usageOf(100, func(int) (bool, bool) { return false, true }); busy.Asleep(end, time.Second) != 0 {
		t.Error("waiting for a CPU was taken for sleep")
	}
}
