// Package stress tests a program against a judge's problem, and shrinks the first
// input that it fails on.
package stress

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/bench/internal/sys/progress"
)

// The usual limits of these judges. A program that passes beyond them gets a warning.
const (
	usualTime   = time.Second
	usualMemory = 256 << 20
)

// Test is a program to try.
type Test struct {
	Command []string
	Seed    uint64
	Timeout time.Duration
	// Memory is the most that the program may hold, in bytes. 0 is no limit.
	Memory int64
	// Jobs is how many inputs are tried at once. The result does not depend on it.
	Jobs  int
	Notes io.Writer
}

// Kind names a way to fail.
type Kind string

// The kinds of failure.
const (
	WrongAnswer   Kind = "wrong answer"
	Crash         Kind = "crash"
	TimeOut       Kind = "time-out"
	TooMuchMemory Kind = "too much memory"
	EndlessOutput Kind = "endless output"
)

// Failure is an input on which the program failed.
type Failure struct {
	Kind                                    Kind
	Input, Expected, Actual, Reason, Errors string
	// Answer is a right output, where Expected may only describe one.
	Answer string
}

// Cost is what the program needed for a case that it passed.
type Cost struct {
	Number int // from 1
	Input  string
	proc.Result
}

// Result is what a test found.
type Result struct {
	Cases int // passed before the failure, or in all
	// Slowest and Largest are those that took the most time and the most memory.
	Slowest, Largest Cost
	Failure          *Failure
	// CutShort is true if shrinking ran out of tries.
	CutShort bool
	// all yields each case's input with a right output.
	all iter.Seq2[string, string]
}

// problem is what a test needs to know of a problem whose inputs are of type C.
type problem[C any] struct {
	// cases lists inputs within the judge's limits, small ones first.
	cases func(*rand.Rand) []C
	write func(io.Writer, C)
	// answer returns a right output. If there are many, describe says what they have in common.
	answer, describe func(C) string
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

func (p problem[C]) run(ctx context.Context, t Test) (result Result, err error) {
	cases := p.cases(rand.New(rand.NewPCG(t.Seed, 0)))
	meter := progress.New(t.Notes, int64(len(cases)))
	defer meter.Clear()
	var costs []Cost
	var failed outcome[C]
	passed := map[string]bool{}
	for o := range p.tryAll(ctx, t, cases) {
		if o.err != nil || o.failure != nil {
			failed = o
			break
		}
		result.Cases++
		passed[o.input], costs = true, append(costs, Cost{result.Cases, o.input, o.run})
		meter.Update(int64(result.Cases), "testing")
	}
	switch {
	case failed.err != nil:
		return result, failed.err
	case failed.failure != nil:
		meter.Note(fmt.Sprintf("%s on case %d; shrinking it", failed.failure.Kind, result.Cases+1))
		result.Failure, result.CutShort, err = p.shrink(ctx, t, failed, passed)
		return result, err
	}
	result.Largest = slices.MaxFunc(costs, func(a, b Cost) int { return cmp.Compare(a.PeakBytes, b.PeakBytes) })
	result.all = func(yield func(string, string) bool) {
		for _, c := range cases {
			if !yield(p.input(c), p.answer(c)) {
				return
			}
		}
	}
	result.Slowest, err = p.slowest(ctx, t, cases, costs)
	return result, err
}

// slowest times the slowest few cases again, alone, if they would earn a warning that may
// be the other jobs' fault.
func (p problem[C]) slowest(ctx context.Context, t Test, cases []C, costs []Cost) (Cost, error) {
	const few = 3
	byTime := func(a, b Cost) int { return cmp.Compare(b.Elapsed, a.Elapsed) }
	slices.SortStableFunc(costs, byTime)
	if t.Jobs <= 1 || costs[0].Elapsed <= usualTime {
		return costs[0], nil
	}
	for i, c := range costs[:few] {
		alone := p.try(ctx, t, cases[c.Number-1])
		costs[i].Elapsed = min(c.Elapsed, alone.run.Elapsed)
		if alone.err != nil || costs[i].Elapsed > usualTime {
			return costs[i], alone.err
		}
	}
	return slices.MinFunc(costs[:few], byTime), nil
}

func (p problem[C]) input(c C) string {
	var text strings.Builder
	p.write(&text, c)
	return text.String()
}
