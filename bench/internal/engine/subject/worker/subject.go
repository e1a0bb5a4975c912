package worker

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/bench/internal/sys/proc"
)

// maxOutput bounds what a worker may print.
const maxOutput = 16 << 20

// Subject is one task on one input, as one executable has it.
type Subject struct {
	Executable         string
	Package, Benchmark string
	Task               Task
	// Threads is the worker's GOMAXPROCS.
	Threads int
	Timing  subject.Timing
	// Load makes the input. Check calls it, so that the wait shows as progress.
	Load func() (Input, error)
	// Trials may be nil.
	Trials *Trials

	input Input
	// once is how long the checked operation took.
	once time.Duration
}

// Input is what a task works on, with its right answer.
type Input struct {
	File string
	Want operation.Answer
	// Items is how many things, each called an Item, the time is spread over.
	Items int64
	Item  string
	// Large is as for [subject.Needs].
	Large bool
	// Timeout applies if the subject's Timing has none.
	Timeout time.Duration
}

// Name returns the benchmark's package and its full name.
func (s *Subject) Name() (pkg, benchmark string) { return s.Package, s.Benchmark }

// Check runs the operation once, and drops the subject unless the answer is right, and
// those to its trials are too.
func (s *Subject) Check(ctx context.Context) (err error) {
	s.input, err = s.Load()
	if err != nil {
		return err
	}
	found, err := s.work(ctx, job{Benchtime: subject.Benchtime{Count: 1}}, subject.Slot{}, 0)
	s.once = found.Elapsed
	if err != nil || s.Trials == nil {
		return err
	}
	return s.Trials.check(ctx, s)
}

// Needs goes by the input and the threads.
func (s *Subject) Needs() subject.Needs {
	return subject.Needs{Large: s.input.Large, Threaded: s.Threads > 1}
}

// Sample times the operation in a fresh process, and checks its answer again.
func (s *Subject) Sample(ctx context.Context, slot subject.Slot) (records.Sample, error) {
	found, err := s.time(ctx, job{}, slot)
	if err != nil {
		return records.Sample{}, err
	}
	n := max(found.Iterations, 1)
	nanoseconds := float64(found.Elapsed) / float64(n)
	values := []benchfmt.Value{
		{Value: records.Rounded(nanoseconds), Unit: "ns/op"},
		{Value: records.Rounded(nanoseconds / float64(s.input.Items)), Unit: "ns/" + s.input.Item},
		{Value: float64(found.Bytes / uint64(n)), Unit: records.UnitBytes},
		{Value: float64(found.Allocs / uint64(n)), Unit: records.UnitAllocs},
	}
	if found.PeakBytes > 0 {
		values = append(values, benchfmt.Value{Value: float64(found.PeakBytes), Unit: records.UnitPeak})
	}
	name := s.Benchmark
	if s.Threads > 1 {
		name += "-" + strconv.Itoa(s.Threads) // as go test does
	}
	return records.Sample{Package: s.Package, Name: name, Iterations: n, Values: values}, nil
}

// Profile records the timed loop in a fresh process, and checks its answer again.
func (s *Subject) Profile(ctx context.Context, kind subject.ProfileKind, slot subject.Slot) (subject.Profile, error) {
	dir := filepath.Dir(s.input.File)
	found, err := s.time(ctx, job{Profile: kind, ProfileDir: dir}, slot)
	if err != nil {
		return subject.Profile{}, err
	}
	data, err := os.ReadFile(filepath.Join(dir, string(kind)+".pprof"))
	return subject.Profile{Data: data, Operations: found.Iterations, Loop: "worker.(*looper).loop", Code: ownCode()}, err
}

func (s *Subject) time(ctx context.Context, j job, slot subject.Slot) (reply, error) {
	// Even a slow operation is warmed up, as under go test: its first run pays for buffers and fresh memory.
	j.Benchtime, j.WarmUp = s.Timing.Benchtime, true
	alone := j.Benchtime.Duration + time.Duration(j.Benchtime.Count+1)*s.once
	return s.work(ctx, j, slot, 3*time.Duration(1+slot.Others)*alone)
}

// work has a job done on the subject's input, and checks the answer.
func (s *Subject) work(ctx context.Context, j job, slot subject.Slot, expected time.Duration) (reply, error) {
	j.InputFile, j.Slot = s.input.File, slot
	found, err := s.ask(ctx, j, expected)
	if wrong := s.input.Want.Check(found.Answer); err == nil && wrong != nil {
		err = &subject.Dropped{Status: records.Wrong, Reason: wrong.Error()}
	}
	return found, err
}

// ask gives a job to a new worker, which may take the expected time besides the time-out.
func (s *Subject) ask(ctx context.Context, j job, expected time.Duration) (reply, error) {
	j.Task = s.Task
	encoded, err := json.Marshal(j)
	if err != nil {
		return reply{}, err
	}
	timeout := cmp.Or(s.Timing.Timeout, s.input.Timeout) + expected
	env := []string{"GOMAXPROCS=" + strconv.Itoa(s.Threads)}
	if j.Slot.CPU != nil {
		// A young heap hands pages back to the system and asks for them again at random
		// moments. That adds to the noise of a short sample, unless it costs nothing.
		env = append(env, "GODEBUG=madvdontneed=0,"+os.Getenv("GODEBUG"))
	}
	result, err := proc.Run(ctx, proc.Command{
		Args: []string{s.Executable, Command}, Env: env,
		Input: encoded, Timeout: timeout, MaxOutput: maxOutput,
	})
	if err != nil {
		return reply{}, err
	}
	var found reply
	output := bytes.TrimSpace(result.Output)
	replied := json.Unmarshal(output[bytes.LastIndexByte(output, '\n')+1:], &found) == nil
	switch {
	case result.Ending == proc.TimedOut:
		return found, &subject.Dropped{Status: records.Hung, Reason: fmt.Sprintf("no answer in %v; --timeout allows more", timeout)}
	case result.Ending != proc.Finished || !replied:
		firstLine, _, _ := strings.Cut(result.Errors, "\n")
		return found, &subject.Dropped{Status: records.Crashed, Reason: strings.TrimSuffix(result.Status+": "+firstLine, ": ")}
	case found.Declined != "":
		return found, &subject.Dropped{Status: records.Skipped, Reason: found.Declined}
	}
	return found, nil
}

// ownCode takes the module that this program was built from for the user's.
func ownCode() subject.Code {
	_, self, _, _ := runtime.Caller(0)
	root, _, _ := strings.Cut(self, "/bench/internal/engine/")
	return subject.Code{Root: filepath.FromSlash(root), Locate: func(file string) (string, bool) {
		return filepath.FromSlash(file), strings.HasPrefix(file, root+"/")
	}}
}
