package count

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/gotest"
)

// slowdown is the most by which counters slow code down. They are atomic, and stand in the tightest loops.
const slowdown = 30

// A plan has the iterations of a package's benchmarks, by their names without GOMAXPROCS.
type plan map[string]int

// A call is what a benchmark's function ran while its timer did.
type call struct {
	profile
	// isSetUpUntimed is true if it reset its timer, or started it again.
	isSetUpUntimed bool
}

// calls has the last of each benchmark, by its full name. From an observer it has all together, by the name without GOMAXPROCS.
type calls map[string]call

func (c calls) of(b *gotest.Benchmark) (call, bool) {
	found, isFound := c[b.FullName()]
	return found, isFound
}

// A prober runs the probed binaries of one package, of which one may have counters. The other end of its files is in build/probe.go.txt.
type prober struct {
	*gotest.Package
	// code is nil until the counting binary has described itself.
	code *code
}

// run gives some work a binary that follows a plan, and returns the calls that have ended, even if the work fails.
// If they cannot be had, the error is a [*subject.Dropped].
func (p *prober) run(ctx context.Context, kind build.Probe, iterations plan, work func(gotest.Probed) error) (calls, error) {
	binary, err := p.Probed(ctx, kind)
	if err != nil {
		return nil, cannotCount(ctx, fmt.Errorf("it does not build with counters: %w", err))
	}
	dir, err := build.NewFolder(p.Tree.Scratch)
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	var text []byte
	for name, n := range iterations {
		text = fmt.Appendln(text, name, n)
	}
	if err := os.WriteFile(filepath.Join(dir, "plan"), text, 0o666); err != nil {
		return nil, err
	}
	probed := gotest.Probed{Binary: binary, Env: []string{"GRIDLAB_PROBE=" + dir}, Slowdown: slowdown}
	if kind == build.Uncounted {
		return nil, work(probed)
	}
	if kind == build.Observing {
		probed.Env = append(probed.Env, "GRIDLAB_OBSERVE=1")
	}
	if p.code == nil {
		// A binary describes its code only as it ends, and a run for counts may be cut short.
		described := probed
		described.Args = []string{"-test.gocoverdir=" + dir}
		if _, _, err := p.Survey(ctx, described, nil); err != nil {
			return nil, err
		}
		if p.code, err = readCode(dir, p.Tree.CountedFiles()); err != nil {
			return nil, cannotCount(ctx, err)
		}
	}
	errWork := work(probed)
	text, err = os.ReadFile(filepath.Join(dir, "counts"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	ended, err := p.code.parseCalls(string(text), kind)
	if err != nil {
		return nil, cannotCount(ctx, err)
	}
	return ended, errWork
}

// cannotCount returns the trouble of benchmarks that run well without counters, unless the work was stopped.
func cannotCount(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return &subject.Dropped{Status: records.Skipped, Reason: cause.Error()}
}

// parseCalls reads a probe's file of counts. It leaves out a last line that was cut short.
func (c *code) parseCalls(text string, kind build.Probe) (calls, error) {
	all := calls{}
	for line := range strings.Lines(text[:strings.LastIndexByte(text, '\n')+1]) {
		name, rest, _ := strings.Cut(line, " ")
		var numbers []int64
		for word := range strings.FieldsSeq(rest) {
			number, err := strconv.ParseInt(word, 10, 64)
			if err != nil {
				return nil, errFormat
			}
			numbers = append(numbers, number)
		}
		if len(numbers) == 0 {
			return nil, errFormat
		}
		p, err := c.profileOf(numbers[1:])
		if err != nil {
			return nil, err
		}
		if kind == build.Observing {
			p.add(all[name].profile, 1)
		}
		all[name] = call{p, numbers[0] > 1}
	}
	return all, nil
}

// profileOf takes, for each function, its package, its index there, its number of blocks, and their counts.
func (c *code) profileOf(numbers []int64) (profile, error) {
	const header = 3
	p := profile{}
	for len(numbers) > 0 {
		if len(numbers) < header {
			return nil, errFormat
		}
		blocks, counts := c.blocksOf(int(numbers[0]), int(numbers[1])), numbers[header:]
		if c.err != nil || int64(len(blocks)) != numbers[2] || len(counts) < len(blocks) {
			return nil, errFormat
		}
		for i, b := range blocks {
			if counts[i] > 0 {
				p[b] += float64(counts[i])
			}
		}
		numbers = counts[len(blocks):]
	}
	return p, nil
}
