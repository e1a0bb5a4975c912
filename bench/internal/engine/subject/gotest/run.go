package gotest

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// invocation is one run of a test binary.
type invocation struct {
	args []string
	// length is the benchtime that it would have alone. others is how many programs it
	// shares the time with, which stretches that.
	length subject.Benchtime
	others int
	// line gets each line of output. The timeout starts again whenever it reports progress.
	line    func(text string) (progress bool)
	timeout time.Duration
	gated   bool
	// attend, if set, is called when the program has started, and its result when it has ended.
	attend func(*proc.Process) (done func())
}

// run starts the test binary as go test does. It gets temporary folders of its own, so
// that no two runs meet there.
func (p *Package) run(ctx context.Context, in invocation) (proc.Result, error) {
	t := p.Tree
	dir, err := build.NewFolder(t.Scratch)
	if err != nil {
		return proc.Result{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	env := slices.Concat(t.Env(dir), padding(), []string{"PATH=" + filepath.Join(t.Go.GOROOT, "bin") + string(os.PathListSeparator) + t.Getenv("PATH")})
	if in.others > 0 {
		// Otherwise the runtime lowers GOMAXPROCS when it finds itself held to one CPU.
		env = append(env, "GODEBUG="+strings.TrimLeft(t.Getenv("GODEBUG")+",updatemaxprocs=0", ","))
	}
	in.length.Duration *= time.Duration(1 + in.others)

	var process *proc.Process
	done := func() {}
	defer func() { done() }()
	return proc.Run(ctx, proc.Command{
		Args: append([]string{p.Binary}, t.Flags.TestArgs(in.length, in.args)...), Dir: p.Dir, Env: env, Timeout: in.timeout, Gated: in.gated,
		Started: func(started *proc.Process) {
			if process = started; in.attend != nil {
				done = in.attend(process)
			}
		},
		Line: func(text string) {
			if in.line(text) {
				process.SetTimeout(in.timeout)
			}
		},
	})
}

// padding returns a random number of variables, of random lengths. The runtime copies the
// environment to the heap before anything else, so its size moves a benchmark's first objects.
// The sides' paths are part of it, and any luck that they bring must not stay with one side.
func padding() (env []string) {
	for i := range rand.IntN(64) {
		env = append(env, fmt.Sprintf("GRIDLAB_%d=%s", i, strings.Repeat("x", rand.IntN(4<<rand.IntN(7)))))
	}
	return env
}

// choosing returns the flags that run the user's choice of benchmarks, less those named.
func (p *Package) choosing(without []string) []string {
	var patterns []string
	for _, name := range without {
		patterns = append(patterns, Exactly(name))
	}
	if p.Omitted != "" {
		patterns = append(patterns, p.Omitted)
	}
	return []string{"-test.bench=" + cmp.Or(p.Tree.Flags.Bench, "."), p.skipping(patterns...)}
}

// skipping adds patterns to the user's -skip.
func (p *Package) skipping(patterns ...string) string {
	if own := p.Tree.Flags.Skip; own != "" {
		patterns = append(patterns, own)
	}
	return "-test.skip=" + strings.Join(patterns, "|")
}

// Exactly returns the pattern that matches a benchmark's name, and its sub-benchmarks.
func Exactly(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}
