package proc

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sys/unix"
)

func needPairing(t *testing.T) {
	t.Helper()
	if !CanPair() {
		t.Skip("this system cannot pair programs")
	}
}

func TestOnlyTheEndOfAVeryLongLineIsPassedOn(t *testing.T) {
	var lines []string
	result, err := Run(t.Context(), Command{
		Args: []string{"sh", "-c", "echo start; printf '%0200000d end' 0 >&2"},
		Line: func(text string) { lines = append(lines, text) },
	})
	if err != nil || result.Ending != Finished || len(lines) != 2 || lines[0] != "start" || !strings.HasSuffix(lines[1], "0 end") || len(lines[1]) > 1<<17 {
		t.Errorf("%v, %v, %.60q", err, result.Ending, lines)
	}
}

func TestAProgramThatHasEndedIsNotAsleep(t *testing.T) {
	needPairing(t)
	cmd := exec.CommandContext(t.Context(), "true")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = cmd.Wait() }()
	if err := unix.Waitid(unix.P_PID, cmd.Process.Pid, &unix.Siginfo{}, unix.WEXITED|unix.WNOWAIT, nil); err != nil {
		t.Fatal(err)
	}
	if threads := (&Process{pid: cmd.Process.Pid}).threads(); len(threads) > 0 {
		t.Error(threads)
	}
}

func TestAWatchSeesSleepAndTheFilesThatMayBeWritten(t *testing.T) {
	needPairing(t)
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	// Once the shell has printed, it sleeps for good.
	var usage Usage
	var held []string
	var watch *Watch
	ctx, stop := context.WithCancel(t.Context())
	_, _ = Run(ctx, Command{
		Args: []string{"sh", "-c", "exec 3>written; echo ready; exec sleep 1000"}, Dir: dir,
		Started: func(p *Process) { watch = p.Watch() },
		Line: func(string) {
			defer stop()
			for watch.Take(); len(usage) < 200; time.Sleep(time.Millisecond) {
				more, files := watch.Take()
				usage, held = append(usage, more...), append(held, files...)
			}
		},
	})
	watch.Stop()
	first, last := usage[100].at, usage[len(usage)-1].at
	if d := usage.Demand(Period{last, last.Sub(first)}); d.Asleep < d.Looks/2 || d.Looks == 0 || !slices.Contains(held, filepath.Join(dir, "written")) {
		t.Errorf("%+v, %v", d, held)
	}
}

func TestASuspensionStartsATimeoutAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began, expired := time.Now(), make(chan time.Duration)
		d := &deadline{expire: func() { expired <- time.Since(began) }}
		d.set(time.Minute)
		time.Sleep(time.Second)
		suspensions.Add(1)
		if got := <-expired; got != 2*time.Minute {
			t.Errorf("it expired after %v", got)
		}
	})
}

func TestAGatedProgramWaitsAtItsNextWrite(t *testing.T) {
	needPairing(t)
	dir := t.TempDir()
	var lines []string
	_, err := Run(t.Context(), Command{
		Args: []string{"sh", "-c", "echo one; echo two; : >passed; echo three"}, Dir: dir, Gated: true,
		Line: func(text string) {
			if text == "one" {
				time.Sleep(100 * time.Millisecond)
			}
			if _, err := os.Stat(filepath.Join(dir, "passed")); err == nil && text != "two" {
				text += " (passed)"
			}
			lines = append(lines, text)
		},
	})
	if got := strings.Join(lines, ", "); err != nil || got != "one, two, three (passed)" {
		t.Errorf("%s; %v", got, err)
	}
}
