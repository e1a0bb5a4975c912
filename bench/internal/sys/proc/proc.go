// Package proc runs a program under limits of time and output, and leaves none of
// its children running.
package proc

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// Command is a program to run, directly and not through a shell.
type Command struct {
	Args      []string
	Env       []string // added to this process's
	Input     []byte
	Timeout   time.Duration
	MaxOutput int
}

// Ending is how a program ended.
type Ending int

// The endings.
const (
	Finished Ending = iota
	Crashed         // a signal, or an exit status other than 0
	TimedOut
	Flooded // more than MaxOutput bytes
)

// Result is what a program did.
type Result struct {
	Ending Ending
	Status string // such as "exit status 2"
	Output []byte
	// Errors is the start of its standard error.
	Errors  string
	Elapsed time.Duration
	// PeakBytes is its peak resident memory, or 0 if unknown. Linux reports at least
	// the peak of the process that started it.
	PeakBytes int64
}

const (
	keptErrorBytes = 4 << 10
	// drainTime is how long a process that left the group may hold the pipes open.
	drainTime = time.Second
)

var errTimedOut, errFlooded = errors.New("timed out"), errors.New("too much output")

// Run fails only if the program cannot be started, or ctx is done.
func Run(ctx context.Context, c Command) (Result, error) {
	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	cmd := exec.CommandContext(limited, c.Args[0], c.Args[1:]...)
	cmd.Env = append(os.Environ(), c.Env...)
	cmd.Cancel = func() error { return killTree(cmd.Process) }
	isolate(cmd)

	// With pipes of our own, Wait returns when the program ends, even if a child of
	// it still holds them.
	var ours, theirs [3]*os.File
	defer func() { closeAll(ours); closeAll(theirs) }()
	for i := range ours {
		var err error
		if ours[i], theirs[i], err = os.Pipe(); err != nil {
			return Result{}, err
		}
	}
	ours[0], theirs[0] = theirs[0], ours[0]
	cmd.Stdin, cmd.Stdout, cmd.Stderr = theirs[0], theirs[1], theirs[2]
	started := time.Now()
	if err := cmd.Start(); err != nil {
		return Result{}, err
	}
	closeAll(theirs)
	defer time.AfterFunc(c.Timeout, func() { stop(errTimedOut) }).Stop()

	// Errors on the pipes only mean that the program has gone, which Wait reports.
	var output, errorText bytes.Buffer
	var pipes sync.WaitGroup
	pipes.Go(func() {
		_, _ = ours[0].Write(c.Input)
		_ = ours[0].Close()
	})
	pipes.Go(func() {
		if _, err := io.CopyN(&output, ours[1], int64(c.MaxOutput)+1); err == nil {
			stop(errFlooded)
		}
	})
	pipes.Go(func() {
		_, _ = io.CopyN(&errorText, ours[2], keptErrorBytes)
		_, _ = io.Copy(io.Discard, ours[2])
	})
	waitErr := cmd.Wait()
	result := Result{Elapsed: time.Since(started)}
	timedOut := errors.Is(context.Cause(limited), errTimedOut)
	_ = killTree(cmd.Process)
	defer time.AfterFunc(drainTime, func() { closeAll(ours) }).Stop()
	pipes.Wait()
	if cmd.ProcessState == nil {
		return result, waitErr
	}

	result.Status, result.PeakBytes = cmd.ProcessState.String(), peakOf(cmd.ProcessState)
	result.Output, result.Errors = output.Bytes(), strings.TrimSpace(errorText.String())
	switch {
	case output.Len() > c.MaxOutput:
		result.Ending = Flooded
	case timedOut:
		result.Ending = TimedOut
	case !cmd.ProcessState.Success():
		result.Ending = Crashed
	}
	return result, ctx.Err()
}

func closeAll(files [3]*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
