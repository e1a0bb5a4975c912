package gotest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/textio"
)

// complaint follows a binary's output for the best account of what went wrong.
type complaint struct {
	crash, logged, first string
	// function is the outermost benchmark function in the stack that crashed. stacks counts those so far.
	function string
	stacks   int
}

// benchmarkFrame matches a frame of a benchmark function, or of a literal in one.
var benchmarkFrame = textio.Pattern(`^\S+?\.(Benchmark[^.(\s]*)[.(]`)

// restart forgets what belonged to a benchmark that has ended. A crash ends them all.
func (c *complaint) restart() { c.logged, c.first = "", "" }

func (c *complaint) read(line string) {
	// longest keeps a reason to a line or two of a report.
	const longest = 200
	shorten := func(text string) string {
		return strings.ToValidUTF8(strings.Trim(text[:min(len(text), longest)], " \t\x16\x0e\x0f"), "")
	}
	short, crash := shorten(line), max(strings.Index(line, "panic: "), strings.Index(line, "fatal error: "))
	switch {
	case c.crash != "" && strings.HasPrefix(line, "goroutine "):
		c.stacks++
	case c.crash != "":
		if frame := benchmarkFrame().FindStringSubmatch(line); frame != nil && c.stacks == 1 {
			c.function = frame[1]
		}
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

// isUsageError reports whether package flag or package testing refused the binary's arguments.
func (c *complaint) isUsageError() bool {
	starts := []string{"flag provided but not defined", "flag needs an argument", "invalid value ", "invalid boolean ", "testing: invalid "}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(c.first, start) })
}
