package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/gridlab/bench/internal/catalog/suite"
	"example.com/gridlab/bench/internal/engine/subject/operation"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"gridlab": main,
		"faultylab": func() {
			os.Exit(run(os.Args[1:], []suite.Problem{faultyProblem(), parrotProblem()}, os.Stdin, os.Stdout, os.Stderr))
		},
	})
}

func TestScripts(t *testing.T) {
	// With a cache of its own, each script would compile the standard library.
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "await": await, "empty": empty, "greys": greys},
	})
}

// Lines of progress may come before a message.
var endsInMessage = regexp.MustCompile(`(^|\n)gridlab: .*\n$`)

// exits runs a command and checks its status. Status 2 must come with a message.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] || status == exitBadInput && !endsInMessage.MatchString(ts.ReadFile("stderr")) {
		ts.Fatalf("exit status %d", status)
	}
}

// empty checks that nothing was left in a folder.
func empty(ts *testscript.TestScript, _ bool, args []string) {
	if left, err := os.ReadDir(ts.MkAbs(args[0])); err != nil || len(left) > 0 {
		ts.Fatalf("%v, %v", left, err)
	}
}

// await waits until a file holds some text.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for range 30_000 {
		if content, _ := os.ReadFile(ts.MkAbs(args[0])); strings.Contains(string(content), args[1]) {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	ts.Fatalf("%s never held %q", args[0], args[1])
}

// faultyProblem has a contender for each way to fail. The late ones go wrong in their
// third process: after the check and the first round.
func faultyProblem() suite.Problem {
	contender := func(name string, goodProcesses int, fault func() int64) suite.Contender {
		return suite.Contender{Name: name, Prepare: func([]byte) (operation.Op, error) {
			earlier, _ := os.ReadFile(name + ".count")
			var answer int64
			return operation.Op{
				Run: func() error {
					answer = 42
					if len(earlier) >= goodProcesses {
						answer = fault()
					}
					return nil
				},
				Answer: func() operation.Answer { return operation.Answer{Count: answer} },
			}, os.WriteFile(name+".count", append(earlier, '.'), 0o666)
		}}
	}
	build := func(int) (suite.Instance, error) { return suite.NewInstance(0, operation.Answer{Count: 42}, 1) }
	return suite.Problem{Name: "Toy", Item: "cell", Cases: suite.Sized("only", []int{1}, []int{1}, build), Contenders: []suite.Contender{
		contender("wrong", 0, func() int64 { return 41 }),
		contender("late_wrong", 2, func() int64 { return 41 }),
		contender("late_crash", 2, func() int64 { panic("out of luck") }),
		contender("late_hang", 2, func() int64 { time.Sleep(time.Hour); return 42 }),
		contender("stuck", 0, func() int64 {
			_ = os.WriteFile("stuck.pid", fmt.Append(nil, os.Getpid(), "."), 0o666)
			time.Sleep(time.Hour)
			return 42
		}),
		contender("right", 0, func() int64 { return 42 }),
	}}
}

// parrotProblem asks for its input back. One contender knows only the timed cases.
func parrotProblem() suite.Problem {
	build := func(n int) (suite.Instance, error) { return suite.NewInstance(n, operation.Answer{Count: int64(n)}, 1) }
	contender := func(name string, most int) suite.Contender {
		return suite.NewContender(name, "", suite.Decode[int], func(n int) (int, error) { return min(n, most), nil },
			func(n int) operation.Answer { return operation.Answer{Count: int64(n)} })
	}
	return suite.Problem{
		Name: "Parrot", Item: "cell", Cases: suite.Sized("only", []int{1, 2}, []int{1, 2}, build),
		Contenders: []suite.Contender{contender("by_heart", 2), contender("honest", 100)},
		Trials: func(t *suite.Trials) {
			instance, err := build(3)
			t.Add("the number 3", instance, err)
		},
	}
}
