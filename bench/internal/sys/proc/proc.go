// Package proc runs a program under limits of time, memory and output, and leaves none of
// its children running. On Linux it can also watch a program, or let
// several take the machine in turns of a few milliseconds.
package proc

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Command is a program to run, directly and not through a shell.
type Command struct {
	Args  []string
	Dir   string
	Env   []string // added to this process's
	Input []byte
	// Timeout is how long it may run. 0 is no limit. It starts again after this process was suspended.
	Timeout   time.Duration
	MaxOutput int
	// MaxMemory is the most that any one of its processes may hold, in bytes. 0 is no limit.
	MaxMemory int64
	// Line, if set, is given each line of standard output and standard error as it
	// arrives, and neither is kept.
	Line func(text string)
	// Gated makes the program wait at its next write until Line has returned. It needs
	// [CanPair].
	Gated bool
	// Started, if set, is called before any Line.
	Started func(*Process)
}

// Process is a program that [Run] has started.
type Process struct {
	pid      int
	deadline *deadline
	// ended is set once pid may belong to another program.
	ended atomic.Bool
}

// Socket stands for any socket among the files that a program holds.
const Socket = "a socket"

// SetTimeout replaces the command's Timeout, counting from now.
func (p *Process) SetTimeout(timeout time.Duration) { p.deadline.set(timeout) }

// Ending is how a program ended.
type Ending int

// The endings.
const (
	Finished Ending = iota
	Crashed         // a signal, or an exit status other than 0
	TimedOut
	OutputLimit // more than MaxOutput bytes
	MemoryLimit // more than MaxMemory bytes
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
	// the peak of the process that started it, and PeakIsBound says when that may be so.
	PeakBytes   int64
	PeakIsBound bool
}

const (
	keptErrorBytes = 4 << 10
	// peakSlack is how far two of the system's counts of one process's memory may differ.
	peakSlack = 1 << 20
	// drainTime is how long a process that left the group may hold the pipes open.
	drainTime = time.Second
)

var errTimedOut, errTooMuch = errors.New("timed out"), errors.New("too much output or memory")

// Run fails only if the program cannot be started, or ctx is done.
func Run(ctx context.Context, c Command) (Result, error) {
	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	cmd := exec.CommandContext(limited, c.Args[0], c.Args[1:]...)
	cmd.Dir = c.Dir
	cmd.Env = append(cmd.Environ(), c.Env...)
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
	if c.Line != nil {
		cmd.Stderr = cmd.Stdout
	}
	var lines io.Reader = ours[1]
	if c.Gated {
		gate, err := newGate(ours[1], theirs[1])
		if err != nil {
			return Result{}, err
		}
		defer gate.close()
		lines = gate
	}
	started := time.Now()
	if err := start(cmd); err != nil {
		return Result{}, err
	}
	closeAll(theirs)
	process := &Process{pid: cmd.Process.Pid, deadline: &deadline{expire: func() { stop(errTimedOut) }}}
	process.SetTimeout(c.Timeout)
	defer process.SetTimeout(0)
	if c.Started != nil {
		c.Started(process)
	}
	stopLimiting := limitMemory(cmd.Process.Pid, c.MaxMemory, func() { stop(errTooMuch) })

	// Errors on the pipes only mean that the program has gone, which Wait reports.
	var output, errorText bytes.Buffer
	var pipes sync.WaitGroup
	pipes.Go(func() {
		_, _ = ours[0].Write(c.Input)
		_ = ours[0].Close()
	})
	pipes.Go(func() {
		if c.Line != nil {
			readLines(lines, c.Line)
		} else if _, err := io.CopyN(&output, ours[1], int64(c.MaxOutput)+1); err == nil {
			stop(errTooMuch)
		}
	})
	pipes.Go(func() {
		_, _ = io.CopyN(&errorText, ours[2], keptErrorBytes)
		_, _ = io.Copy(io.Discard, ours[2])
	})
	waitErr := cmd.Wait()
	process.ended.Store(true)
	result := Result{Elapsed: time.Since(started)}
	seenPeak := stopLimiting()
	timedOut := errors.Is(context.Cause(limited), errTimedOut)
	_ = killTree(cmd.Process)
	defer time.AfterFunc(drainTime, func() { closeAll(ours) }).Stop()
	pipes.Wait()
	if cmd.ProcessState == nil {
		return result, waitErr
	}

	ownPeak, _ := OwnPeak()
	result.Status, result.PeakBytes = cmd.ProcessState.String(), max(peakOf(cmd.ProcessState), seenPeak)
	result.PeakIsBound = result.PeakBytes <= ownPeak+peakSlack
	result.Output, result.Errors = output.Bytes(), strings.TrimSpace(errorText.String())
	switch {
	case output.Len() > c.MaxOutput:
		result.Ending = OutputLimit
	case c.MaxMemory > 0 && (seenPeak > c.MaxMemory || result.PeakBytes > c.MaxMemory && !result.PeakIsBound):
		result.Ending = MemoryLimit
	case timedOut:
		result.Ending = TimedOut
	case !cmd.ProcessState.Success():
		result.Ending = Crashed
	}
	return result, ctx.Err()
}

// readLines keeps only the end of a very long line, so endless output costs no memory.
func readLines(from io.Reader, take func(string)) {
	const longest = 64 << 10
	reader := bufio.NewReaderSize(from, longest)
	var before string
	for {
		part, err := reader.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			before = string(part)
			continue
		}
		if line := before + string(part); line != "" {
			take(strings.TrimRight(line, "\r\n"))
		}
		if err != nil {
			return
		}
		before = ""
	}
}

func closeAll(files [3]*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
