package measure

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/gridlab/bench/internal/limits"
	"example.com/gridlab/bench/internal/proc"
	"example.com/gridlab/bench/internal/results"
	"example.com/gridlab/bench/internal/suite"
)

// Timing is how long workers are to run, and may run.
type Timing struct {
	Benchtime Benchtime
	// Timeout is how long a worker may take beyond its benchtime. If it is 0, that
	// depends on the size of the case.
	Timeout time.Duration
}

// Benchtime is go test's -benchtime: a duration, or a count such as 100x.
type Benchtime struct {
	Duration time.Duration
	Count    int
}

// Set parses a flag's value.
func (b *Benchtime) Set(text string) (err error) {
	*b = Benchtime{}
	if count, isCount := strings.CutSuffix(text, "x"); isCount {
		b.Count, err = strconv.Atoi(count)
	} else {
		b.Duration, err = time.ParseDuration(text)
	}
	if err != nil || b.Count <= 0 && b.Duration <= 0 || b.Duration > 24*time.Hour {
		return errors.New("want a positive duration such as 50ms, or a count such as 100x")
	}
	return nil
}

func (b Benchtime) String() string {
	if b.Count > 0 {
		return fmt.Sprintf("%dx", b.Count)
	}
	return b.Duration.String()
}

// Type names the value in a flag's usage.
func (Benchtime) Type() string { return "duration" }

// Built is a case whose input is on disk for workers to read.
type Built struct {
	suite.Group
	inputFile string
	want      suite.Answer
	items     int64
	// large is true of a case that may take minutes.
	large bool
}

// Build builds a group's case into a file in dir.
func Build(group suite.Group, dir string) (*Built, error) {
	instance, err := group.Case.Build()
	if err != nil {
		return nil, fmt.Errorf("case %s: %w", group.Case.Name, err)
	}
	file, err := os.CreateTemp(dir, "input")
	if err != nil {
		return nil, err
	}
	_, err = file.Write(instance.Input)
	const largeItems = 2 * suite.UsualSize * suite.UsualSize
	return &Built{group, file.Name(), instance.Want, instance.Items, instance.Items > largeItems}, cmp.Or(err, file.Close())
}

func (b *Built) threads() int {
	if b.Case.Threaded {
		return runtime.GOMAXPROCS(0)
	}
	return 1
}

// Subject is one contender on one case, as one executable has it.
type Subject struct {
	*Built
	Contender  string
	Executable string
	// once is how long the checked operation took.
	once time.Duration
	// dropped is why a run has stopped measuring it.
	dropped *results.Outcome
}

// Name returns the benchmark's name.
func (s *Subject) Name() string { return s.Core.Benchmark(s.Case, s.Contender) }

// sampleName adds the GOMAXPROCS suffix, as go test does.
func (s *Subject) sampleName() string {
	if s.threads() == 1 {
		return s.Name()
	}
	return fmt.Sprintf("%s-%d", s.Name(), s.threads())
}

// Check runs the operation once. The outcome is nil if the answer is right.
func (s *Subject) Check(ctx context.Context, t Timing) (*results.Outcome, error) {
	if slices.Contains(s.Case.TooSlow, s.Contender) {
		return s.outcome(results.Skipped, suite.TooSlowReason), nil
	}
	reply, outcome, err := s.work(ctx, t, Job{}, 0)
	s.once = reply.Elapsed
	return outcome, err
}

// Time times the operation in a fresh process, and checks its answer again.
func (s *Subject) Time(ctx context.Context, t Timing, job Job) (Reply, *results.Outcome, error) {
	// A slow operation hides the cost of a cold start, and is not worth running twice.
	const warmUp, slow = 6 * time.Millisecond, 20 * time.Millisecond
	if job.Benchtime = t.Benchtime.String(); s.once < slow {
		job.WarmUp = warmUp
	}
	return s.work(ctx, t, job, 3*(t.Benchtime.Duration+time.Duration(t.Benchtime.Count)*s.once))
}

func (s *Subject) work(ctx context.Context, t Timing, job Job, expected time.Duration) (Reply, *results.Outcome, error) {
	if t.Timeout == 0 {
		if t.Timeout = 20 * time.Second; s.large {
			t.Timeout = 5 * time.Minute
		}
	}
	job.Core, job.Contender, job.InputFile = s.Core.Name, s.Contender, s.inputFile
	input, err := json.Marshal(job)
	if err != nil {
		return Reply{}, nil, err
	}
	result, err := proc.Run(ctx, proc.Command{
		Args: []string{s.Executable, WorkerCommand}, Env: []string{"GOMAXPROCS=" + strconv.Itoa(s.threads())},
		Input: input, Timeout: t.Timeout + expected, MaxOutput: limits.SolverOutput,
	})
	if err != nil {
		return Reply{}, nil, err
	}
	var reply Reply
	output := bytes.TrimSpace(result.Output)
	replied := json.Unmarshal(output[bytes.LastIndexByte(output, '\n')+1:], &reply) == nil
	switch {
	case result.Ending == proc.TimedOut:
		return reply, s.outcome(results.Hung, fmt.Sprintf("no answer in %v; --timeout allows more", t.Timeout+expected)), nil
	case result.Ending != proc.Finished || !replied:
		firstLine, _, _ := strings.Cut(result.Errors, "\n")
		return reply, s.outcome(results.Crashed, strings.TrimSuffix(result.Status+": "+firstLine, ": ")), nil
	case reply.Declined != "":
		return reply, s.outcome(results.Skipped, strings.NewReplacer("declined: memory limit reached: ", "", "declined: ", "").Replace(reply.Declined)), nil
	}
	if err := s.want.Check(reply.Answer); err != nil {
		return reply, s.outcome(results.Wrong, err.Error()), nil
	}
	return reply, nil, nil
}

func (s *Subject) outcome(status results.Status, reason string) *results.Outcome {
	return &results.Outcome{Package: s.Core.Package, Benchmark: s.Name(), Status: status, Reason: reason}
}
