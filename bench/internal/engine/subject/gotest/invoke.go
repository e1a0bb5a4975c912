package gotest

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

// invocation is one run of a test binary.
type invocation struct {
	// probed may be empty.
	probed Probed
	args   []string
	// length is its benchtime.
	length subject.Benchtime
	// line gets each line of output. The timeout starts again after any event.
	line    func(text string) event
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
	env := t.Env(dir)
	if p.sharesTemporary {
		env = t.Flags.Env
	}
	// The padding would make counts vary, if a benchmark reads its environment.
	if in.probed.Binary == "" {
		env = slices.Concat(env, padding())
	}
	env = slices.Concat(env, in.probed.Env, []string{"PATH=" + filepath.Join(t.Go.GOROOT, "bin") + string(os.PathListSeparator) + t.Getenv("PATH")})

	var process *proc.Process
	done := func() {}
	defer func() { done() }()
	return proc.Run(ctx, proc.Command{
		Args: append([]string{cmp.Or(in.probed.Binary, p.Binary)}, t.Flags.TestArgs(in.length, slices.Concat(in.args, in.probed.Args))...),
		Dir:  p.Dir, Env: env, Timeout: in.timeout, Gated: in.gated,
		Started: func(started *proc.Process) {
			if process = started; in.attend != nil {
				done = in.attend(process)
			}
		},
		Line: func(text string) {
			if in.line(text) != nothing {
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
