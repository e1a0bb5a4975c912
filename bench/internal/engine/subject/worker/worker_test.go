package worker

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/engine/subject/operation"
	"example.com/gridlab/bench/internal/sys/proc"
)

// TestMain makes the test binary a worker. If its input is a reply, it gives that
// reply, so that the parent's arithmetic is tested on known numbers.
func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] != Command {
		// A worker built with -race would otherwise sleep a second as it exits.
		_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
		m.Run()
		return
	}
	request, _ := io.ReadAll(os.Stdin)
	var j job
	_ = json.Unmarshal(request, &j)
	if j.Problem == "scripted" {
		fmt.Println("something that it printed\n" + j.Contender)
	} else if err := Serve(toys{}, bytes.NewReader(request), os.Stdout); err != nil {
		panic(err)
	}
}

type toys struct{}

var (
	errShy = errors.New("shy")
	kept   []byte
)

func (toys) Prepare(task Task, input []byte) (operation.Op, error) {
	run := map[string]func() error{
		"allocates": func() error { kept = make([]byte, 4096); return nil },
		"declines":  func() error { return errShy },
		"fails":     func() error { return errors.New("broken") },
		"naps":      func() error { time.Sleep(20 * time.Millisecond); return nil },
		"grows a buffer": func() error {
			if kept == nil {
				kept = make([]byte, 1<<20)
				time.Sleep(50 * time.Millisecond)
			}
			return nil
		},
		"hangs": func() error { time.Sleep(time.Hour); return nil },
	}[task.Contender]
	return operation.Op{Run: run, Answer: func() operation.Answer {
		return operation.Answer{Count: int64(runtime.GOMAXPROCS(0)), Digest: uint64(len(input))}
	}}, nil
}

func (toys) Declined(err error) string {
	if errors.Is(err, errShy) {
		return "not today"
	}
	return ""
}

func toy(t *testing.T, task Task, threads int, want operation.Answer) *Subject {
	file := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(file, []byte("12345"), 0o666); err != nil {
		t.Fatal(err)
	}
	return &Subject{
		Executable: os.Args[0], Package: "p", Benchmark: "BenchmarkToy", Task: task, Threads: threads,
		Timing: subject.Timing{Benchtime: subject.Benchtime{Count: 50}},
		Load: func() (Input, error) {
			return Input{File: file, Want: want, Items: 8, Item: "thing", Timeout: time.Minute}, nil
		},
	}
}

func sampleOf(t *testing.T, s *Subject) records.Sample {
	t.Helper()
	if err := s.Check(t.Context()); err != nil {
		t.Fatal(err)
	}
	sample, err := s.Sample(t.Context(), subject.Slot{})
	if err != nil {
		t.Fatal(err)
	}
	return sample
}

func TestTotalsBecomeAmountsPerOperation(t *testing.T) {
	script := Task{"scripted", `{"Iterations": 40, "Elapsed": 1000, "Bytes": 1280, "Allocs": 119, "PeakBytes": 7000}`}
	sample := sampleOf(t, toy(t, script, 1, operation.Answer{}))
	got := fmt.Sprint(sample.Name, " ", sample.Iterations)
	for _, v := range sample.Values {
		got += fmt.Sprint(" ", v.Value, " ", v.Unit)
	}
	if got != "BenchmarkToy 40 25 ns/op 3.125 ns/thing 32 B/op 2 allocs/op 7000 peak-RSS-bytes" {
		t.Error(got)
	}
}

// The toys answer with their GOMAXPROCS, so a worker that lacks its own is wrong.
func TestAWorkerGetsItsThreadsAndItsIterations(t *testing.T) {
	for threads, name := range map[int]string{1: "BenchmarkToy", 3: "BenchmarkToy-3"} {
		sample := sampleOf(t, toy(t, Task{"toy", "allocates"}, threads, operation.Answer{Count: int64(threads), Digest: 5}))
		if bytes := sample.Values[2].Value; sample.Name != name || sample.Iterations != 50 || bytes < 4096 || bytes > 4500 {
			t.Errorf("%+v", sample)
		}
	}
}

func TestEachFailureHasItsStatus(t *testing.T) {
	for _, c := range []struct {
		contender string
		want      operation.Answer
		dropped   string
	}{
		{"allocates", operation.Answer{Count: 2}, "wrong answer: it counted 1, and the right count is 2"},
		{"allocates", operation.Answer{Count: 1, Digest: 6}, "wrong answer: its count of 1 is right, but not its members"},
		{"declines", operation.Answer{Count: 1}, "skipped: not today"},
		{"fails", operation.Answer{Count: 1}, "crashed: exit status 2: panic: broken"},
		{"hangs", operation.Answer{Count: 1}, "hung: no answer in 50ms; --timeout allows more"},
	} {
		s := toy(t, Task{"toy", c.contender}, 1, c.want)
		if c.contender == "hangs" {
			s.Timing.Timeout = 50 * time.Millisecond
		}
		errCheck := s.Check(t.Context())
		_, errSample := s.Sample(t.Context(), subject.Slot{})
		for _, err := range []error{errCheck, errSample} {
			if _, dropped := subject.OutcomeOf(s, err); !dropped || err.Error() != c.dropped {
				t.Errorf("got %v, want %s", err, c.dropped)
			}
		}
	}
}

// The clock here is a fake one, which only the operation moves.
func TestOnlyTheLoopIsTimed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		runs := 0
		found, err := job{Benchtime: subject.Benchtime{Count: 5}, WarmUp: true}.time(operation.Op{Run: func() error {
			runs++
			time.Sleep(time.Second)
			return nil
		}})
		if err != nil || runs != 6 || found.Iterations != 5 || found.Elapsed != 5*time.Second {
			t.Errorf("%d runs gave %+v, %v", runs, found, err)
		}
	})
}

func TestASlowFirstRunIsInNoSample(t *testing.T) {
	s := toy(t, Task{"toy", "grows a buffer"}, 1, operation.Answer{Count: 1, Digest: 5})
	s.Timing.Benchtime.Count = 1
	if sample := sampleOf(t, s); sample.Values[2].Value >= 1<<20 {
		t.Errorf("the buffer was counted: %+v", sample)
	}
}

func TestWorkersThatShareACPUCountOnlyTheirOwnTime(t *testing.T) {
	cpu := proc.CurrentCPU()
	if cpu == nil {
		t.Skip("this system holds no program to a CPU")
	}
	// Sleeping stands for the time in which the others run.
	s := toy(t, Task{"toy", "naps"}, 1, operation.Answer{Count: 1, Digest: 5})
	s.Timing.Benchtime.Count = 2
	alone := sampleOf(t, s)
	shared, err := s.Sample(t.Context(), subject.Slot{CPU: cpu})
	if err != nil || alone.Nanoseconds() < 2e7 || shared.Nanoseconds() > 1e7 || shared.Iterations != 2 {
		t.Errorf("%+v, and sharing %+v, %v", alone, shared, err)
	}
}
