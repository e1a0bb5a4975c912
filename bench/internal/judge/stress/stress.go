// Package stress tests a program against a judge's problem, and shrinks the first
// input that it fails on.
package stress

import (
	"context"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/progress"
)

// MaxOutput is the most that a program may print for one input, in bytes.
const MaxOutput = 16 << 20

// Test is a program to try.
type Test struct {
	Command []string
	Seed    uint64
	Timeout time.Duration
	Notes   io.Writer
}

// Kind names a way to fail.
type Kind string

// The kinds of failure.
const (
	WrongAnswer   Kind = "wrong answer"
	Crash         Kind = "crash"
	TimeOut       Kind = "time-out"
	EndlessOutput Kind = "endless output"
)

// Failure is an input on which the program failed.
type Failure struct {
	Kind                                    Kind
	Input, Expected, Actual, Reason, Errors string
}

// Result is what a test found.
type Result struct {
	Cases int // tried before the failure, or in all
	// Slowest is the slowest of those that passed.
	Slowest proc.Result
	Failure *Failure
	// CutShort is true if shrinking ran out of time.
	CutShort bool
}

// problem is what a test needs to know of a problem whose inputs are of type C.
type problem[C any] struct {
	// cases lists inputs within the judge's limits, small ones first.
	cases    func(*rand.Rand) []C
	write    func(io.Writer, C)
	expected func(C) string
	// judge returns why the output's words are wrong, or "".
	judge func(c C, words []string) string
	// smaller yields strictly smaller inputs, the boldest first. words is the output
	// for c if that was a wrong answer.
	smaller func(c C, words []string) iter.Seq[C]
}

// Problems maps each problem's name to its test.
func Problems() map[string]func(context.Context, Test) (Result, error) {
	return map[string]func(context.Context, Test) (Result, error){"king": kingProblem.run, "leaper": leaperProblem.run, "knights": knightsProblem.run}
}

// shrinkTime keeps a program that hangs, at the default time-out, under half a minute.
const shrinkTime = 12 * time.Second

func (p problem[C]) run(ctx context.Context, t Test) (result Result, err error) {
	cases := p.cases(rand.New(rand.NewPCG(t.Seed, 0)))
	meter := progress.New(t.Notes, int64(len(cases)))
	defer meter.Clear()
	passed := map[string]bool{}
	for _, c := range cases {
		meter.Update(int64(result.Cases), "testing")
		run, failure, err := p.try(ctx, t, c)
		if err != nil {
			return result, err
		}
		if failure != nil {
			meter.Note(fmt.Sprintf("%s on case %d; shrinking it", failure.Kind, result.Cases+1))
			result.Failure, result.CutShort, err = p.shrink(ctx, t, c, failure, passed)
			return result, err
		}
		passed[p.input(c)] = true
		result.Cases++
		if run.Elapsed > result.Slowest.Elapsed {
			result.Slowest = run
		}
	}
	return result, nil
}

func (p problem[C]) input(c C) string {
	var text strings.Builder
	p.write(&text, c)
	return text.String()
}

func (p problem[C]) try(ctx context.Context, t Test, c C) (proc.Result, *Failure, error) {
	input := p.input(c)
	run, err := proc.Run(ctx, proc.Command{Args: t.Command, Input: []byte(input), Timeout: t.Timeout, MaxOutput: MaxOutput})
	if err != nil {
		return run, nil, err
	}
	f := &Failure{Input: input, Actual: string(run.Output), Errors: run.Errors}
	switch run.Ending {
	case proc.Crashed:
		f.Kind, f.Reason = Crash, "the program ended with "+run.Status
	case proc.TimedOut:
		f.Kind, f.Reason = TimeOut, fmt.Sprintf("the program was still running after %v", t.Timeout)
	case proc.Flooded:
		f.Kind, f.Reason = EndlessOutput, fmt.Sprintf("the program printed more than %d MiB", MaxOutput>>20)
	case proc.Finished:
		f.Kind, f.Reason = WrongAnswer, p.judge(c, wordsOf(f.Actual))
		if f.Reason == "" {
			return run, nil, nil
		}
	}
	f.Expected = p.expected(c)
	return run, f, nil
}

func wordsOf(output string) []string { return strings.Fields(strings.TrimPrefix(output, "\ufeff")) }

// shrink moves to smaller inputs that fail in the same way, while there is one.
func (p problem[C]) shrink(ctx context.Context, t Test, c C, f *Failure, tried map[string]bool) (_ *Failure, cutShort bool, _ error) {
	deadline := time.Now().Add(shrinkTime)
	for shrunk := true; shrunk; {
		shrunk = false
		var words []string
		if f.Kind == WrongAnswer {
			words = wordsOf(f.Actual)
		}
		for candidate := range p.smaller(c, words) {
			input := p.input(candidate)
			if tried[input] {
				continue
			}
			tried[input] = true
			if time.Now().After(deadline) {
				return f, true, nil
			}
			_, failure, err := p.try(ctx, t, candidate)
			if ctx.Err() != nil {
				return f, true, nil //nolint:nilerr // Ctrl-C still gets the failure found so far.
			}
			if err != nil {
				return nil, false, err
			}
			shrunk = failure != nil && failure.Kind == f.Kind
			if shrunk {
				c, f = candidate, failure
				break
			}
		}
	}
	return f, false, nil
}
