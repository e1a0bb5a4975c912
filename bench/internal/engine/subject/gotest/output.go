package gotest

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// run starts the test binary in its package's folder, as go test does.
func (p *Package) run(ctx context.Context, c proc.Command, args ...string) (proc.Result, error) {
	c.Args = slices.Concat([]string{p.binary, "-test.run=^$", "-test.benchmem"}, args, p.tree.Flags.binary)
	c.Dir, c.Env = p.Dir, append(p.tree.temporary(), c.Env...)
	return proc.Run(ctx, c)
}

// exactly returns the pattern that matches a benchmark's name, and its sub-benchmarks.
func exactly(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}

// measurements is the end of a result's line. Package testing writes it in one piece, but
// whatever the benchmark printed may come before it. With -benchmem it ends in allocs/op.
var measurements = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\d+)((?:\t *[-+\d.NaInf]+ \S+)+\t *\d+ allocs/op)$`)
})

// parseResult returns the iterations and the values of a result's line.
func parseResult(line string) (sample results.Sample, ok bool) {
	if !strings.HasSuffix(line, " allocs/op") {
		return sample, false
	}
	match := measurements().FindStringSubmatch(line)
	if match == nil {
		return sample, false
	}
	sample.Iterations, _ = strconv.Atoi(match[1])
	for pair := range slices.Chunk(strings.Fields(match[2]), 2) {
		// A metric such as hits per miss may be undefined in a short run.
		if value, err := strconv.ParseFloat(pair[0], 64); err == nil && len(pair) == 2 && !math.IsNaN(value) && !math.IsInf(value, 0) {
			sample.Values = append(sample.Values, benchfmt.Value{Value: value, Unit: pair[1]})
		}
	}
	return sample, true
}

// complaint follows a binary's output for the best account of what went wrong.
type complaint struct{ crash, logged, first string }

func (c *complaint) read(line string) {
	const longest = 200
	shorten := func(text string) string {
		return strings.ToValidUTF8(strings.Trim(text[:min(len(text), longest)], " \t\x16\x0e\x0f"), "")
	}
	short, crash := shorten(line), max(strings.Index(line, "panic: "), strings.Index(line, "fatal error: "))
	switch {
	case c.crash != "":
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
		return &subject.Dropped{Status: results.Hung, Reason: fmt.Sprintf("no result in %v; --timeout allows more", timeout.Round(time.Second/10))}
	case c.crash == "" && c.logged != "":
		return &subject.Dropped{Status: results.Failed, Reason: c.logged}
	}
	return &subject.Dropped{Status: results.Crashed, Reason: strings.TrimSuffix(run.Status+": "+cmp.Or(c.crash, c.first), ": ")}
}
