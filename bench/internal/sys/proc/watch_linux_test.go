package proc

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/gridlab/bench/internal/sys/retry"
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

func TestAWatchSeesSleepAndTheFilesThatMayBeWritten(t *testing.T) {
	needPairing(t)
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	retry.Until(t, func() error {
		var stop func() (Usage, []string)
		result, err := Run(t.Context(), Command{
			Args: []string{"sh", "-c", "exec sleep 0.5 3>written"}, Dir: dir,
			Started: func(p *Process) { stop = p.Watch() },
		})
		usage, held := stop()
		if d := usage.Demand(Period{time.Now(), result.Elapsed}); d.None < 0.3 || !slices.Contains(held, filepath.Join(dir, "written")) {
			return fmt.Errorf("%+v, %v", d, held)
		}
		return err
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
