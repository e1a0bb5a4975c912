package measure

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/pkg/profile"

	"example.com/gridlab/bench/internal/proc"
	"example.com/gridlab/bench/internal/suite"
)

// WorkerCommand is the argument that makes gridlab serve one Job.
const WorkerCommand = "worker"

// ProfileKind is what a profile records.
type ProfileKind string

// The kinds of profile.
const (
	CPU    ProfileKind = "cpu"
	Memory ProfileKind = "mem"
)

// Job is what a worker process is to do. scripts/compare sends jobs to other
// revisions, so fields may be added to Job and Reply, but never changed.
type Job struct {
	Core, Contender string
	InputFile       string
	// Benchtime is as for go test. If it is empty, the operation runs once.
	Benchtime string
	// WarmUp is how long to run before timing, so that the heap has been touched.
	WarmUp     time.Duration
	Profile    ProfileKind
	ProfileDir string
}

// Reply is what a worker found.
type Reply struct {
	Declined      string
	Answer        suite.Answer
	Iterations    int
	Elapsed       time.Duration
	Bytes, Allocs uint64
	PeakBytes     int64
}

// Serve reads a Job from in, and writes its Reply to out as the last line.
func Serve(cores []suite.Core, in io.Reader, out io.Writer) error {
	var job Job
	if err := json.NewDecoder(in).Decode(&job); err != nil {
		return fmt.Errorf("reading the job: %w", err)
	}
	// Allocations from before a memory profile starts must not be in it.
	runtime.MemProfileRate = 0
	reply, err := job.serve(cores)
	if suite.Declined(err) {
		reply = Reply{Declined: err.Error()}
	} else if err != nil {
		return err
	}
	fmt.Fprintln(out)
	return json.NewEncoder(out).Encode(reply)
}

func (job Job) serve(cores []suite.Core) (Reply, error) {
	for _, core := range cores {
		for _, contender := range core.Contenders {
			if core.Name != job.Core || contender.Name != job.Contender {
				continue
			}
			input, err := os.ReadFile(job.InputFile)
			if err != nil {
				return Reply{}, err
			}
			op, err := contender.Prepare(input)
			if err != nil {
				return Reply{}, err
			}
			reply, err := job.time(op)
			if err == nil {
				// How much of a program is mapped differs by 5% between two copies of it.
				peak, files := proc.OwnPeak()
				reply.PeakBytes = peak - files
				reply.Answer = op.Answer()
			}
			return reply, err
		}
	}
	return Reply{Declined: "this build does not have it"}, nil
}

func (job Job) time(op suite.Op) (Reply, error) {
	started := time.Now()
	if job.Benchtime == "" {
		err := op.Run()
		return Reply{Iterations: 1, Elapsed: time.Since(started)}, err
	}
	for time.Since(started) < job.WarmUp {
		if err := op.Run(); err != nil {
			return Reply{}, err
		}
	}
	testing.Init()
	if err := flag.Set("test.benchtime", job.Benchtime); err != nil {
		return Reply{}, err
	}
	if job.Profile != "" {
		defer job.startProfile()()
	}
	var err error
	result := testing.Benchmark(func(b *testing.B) { err = suite.Loop(b, op) })
	return Reply{Iterations: result.N, Elapsed: result.T, Bytes: result.MemBytes, Allocs: result.MemAllocs}, err
}

func (job Job) startProfile() (stop func()) {
	const bytesPerSample = 4096
	options := []func(*profile.Profile){profile.ProfilePath(job.ProfileDir), profile.NoShutdownHook, profile.Quiet, profile.CPUProfile}
	if job.Profile == Memory {
		options = append(options, profile.MemProfileAllocs, profile.MemProfileRate(bytesPerSample))
	}
	running := profile.Start(options...)
	return func() {
		// A memory profile holds only what the last collection saw.
		if job.Profile == Memory {
			runtime.GC()
		}
		running.Stop()
	}
}
