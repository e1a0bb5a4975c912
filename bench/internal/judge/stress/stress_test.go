package stress

import (
	"bufio"
	"bytes"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/gridlab/bench/internal/judge/input"
	"example.com/gridlab/bench/internal/sys/proc"
	"example.com/gridlab/impl/leaper"
)

// TestMain makes the test binary a solver when it is given "solver NAME".
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "solver" {
		// A solver built with -race would otherwise sleep a second as it exits.
		_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
		m.Run()
		return
	}
	solvers[os.Args[2]]()
	_ = out.Flush()
}

var in, out = bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)

func next() (v int64) {
	_, _ = fmt.Fscan(in, &v)
	return v
}

func kingSolver(attacks func(qx, qy, x, y int64) bool) func() {
	return func() {
		n, qx, qy, start, target := next(), next(), next(), [2]int64{next(), next()}, [2]int64{next(), next()}
		seen := make([]bool, (n+1)*(n+1))
		for todo := [][2]int64{start}; len(todo) > 0; todo = todo[1:] {
			for i := range int64(9) {
				x, y := todo[0][0]+i%3-1, todo[0][1]+i/3-1
				if min(x, y) >= 1 && max(x, y) <= n && !seen[y*n+x] && !attacks(qx, qy, x, y) {
					seen[y*n+x], todo = true, append(todo, [2]int64{x, y})
				}
			}
		}
		fmt.Fprint(out, " ", strings.ToLower(input.YesNo(seen[target[1]*n+target[0]])), "\r\n\n")
	}
}

func leaperSolver(answer func(leaper.Query) bool) func() {
	return func() {
		for range next() {
			fmt.Fprint(out, input.YesNo(answer(query([4]int64{next(), next(), next(), next()}))), " ")
		}
	}
}

// evenSum is the published rule that demands an even x/g+y/g of every leaper.
func evenSum(q leaper.Query) bool {
	g := new(big.Int).GCD(nil, nil, big.NewInt(q.P), big.NewInt(q.Q)).Int64()
	return leaper.Formula(q) && (g == 0 || (q.X+q.Y)/g%2 == 0)
}

func knightsSolver(place func(i, n int64) (x, y int64)) func() {
	return func() {
		n := next()
		for i := range n {
			x, y := place(i, n)
			fmt.Fprintln(out, x, y)
		}
	}
}

func comb(i, _ int64) (x, y int64) { return i/3*2 + min(i%3, 1), i % 3 / 2 * 3 }

var solvers = map[string]func(){
	"king":         kingSolver(func(qx, qy, x, y int64) bool { return x == qx || y == qy || x-y == qx-qy || x+y == qx+qy }),
	"mixed queen":  kingSolver(func(qx, qy, x, y int64) bool { return x == qy || y == qx || x-y == qy-qx || x+y == qx+qy }),
	"small arrays": kingSolver(func(qx, qy, x, y int64) bool { return x == qx || y == qy || max(x, y) > 20 }),
	"leaper":       leaperSolver(leaper.Formula),
	"even sum":     leaperSolver(evenSum),
	"only p=0":     leaperSolver(func(q leaper.Query) bool { return leaper.Formula(q) && (q.Q != 0 || evenSum(q)) }),
	"overflow":     leaperSolver(func(q leaper.Query) bool { q.X = int64(int16(q.X)); return leaper.Formula(q) }),
	"knights":      knightsSolver(comb),
	"outline":      knightsSolver(func(i, _ int64) (x, y int64) { return 1000 * (i / 2), 1000 * (i % 2) }),
	"repeats":      knightsSolver(func(i, n int64) (x, y int64) { return comb(i%200, n) }),
	"crash":        leaperSolver(func(q leaper.Query) bool { return 1/max(q.P*q.P, q.Q*q.Q) >= 0 && leaper.Formula(q) }),
	// It is wrong on a batch, and only crashes on less.
	"two faults": func() {
		if next() == 1 {
			os.Exit(3)
		}
	},
	"silent": func() {},
	"greedy": func() {
		held := bytes.Repeat([]byte{1}, 600<<20)
		fmt.Fprintln(out, held[0], 0)
	},
	// It hangs just once, as if other jobs had starved it.
	"starved": func() {
		if _, err := os.OpenFile(os.Args[3], os.O_CREATE|os.O_EXCL, 0o666); err == nil {
			time.Sleep(time.Hour)
		}
		leaperSolver(leaper.Formula)()
	},
	"endless": func() {
		for line := strings.Repeat("YES\n", 1000); ; {
			fmt.Fprint(out, line)
		}
	},
	"hang": func() {
		child := exec.Command(os.Args[0], "solver", "heartbeat", os.Args[3])
		child.Stdout = os.Stdout
		_ = child.Run()
	},
	"heartbeat": func() {
		for beat := range 1000 {
			_ = os.WriteFile(os.Args[3], fmt.Append(nil, beat), 0o666)
			time.Sleep(10 * time.Millisecond)
		}
	},
}

func try(t *testing.T, problem string, timeout time.Duration, solver ...string) Result {
	t.Helper()
	return tryWith(t, problem, Test{Timeout: timeout, Jobs: 2}, solver...)
}

func tryWith(t *testing.T, problem string, test Test, solver ...string) Result {
	t.Helper()
	test.Command, test.Seed, test.Notes = append([]string{os.Args[0], "solver"}, solver...), 1, t.Output()
	result, err := Problems()[problem](t.Context(), test)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestRightSolversPass(t *testing.T) {
	for name := range Problems() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var printed strings.Builder
			result := try(t, name, time.Minute, name)
			result.Write(&printed)
			if result.Failure != nil || result.Cases < 15 || !strings.HasPrefix(printed.String(), "passed") {
				t.Error(printed.String())
			}
		})
	}
}

func TestFaultsAreCaughtAndShrunk(t *testing.T) {
	for _, c := range []struct {
		problem, solver string
		kind            Kind
		input, reason   string
	}{
		{"king", "mixed queen", WrongAnswer, "3\n", ""},
		{"king", "small arrays", WrongAnswer, "21\n", "path: "},
		{"king", "silent", WrongAnswer, "3\n", "printed 0"},
		{"leaper", "even sum", WrongAnswer, "1\n1 0 0 1\n", "moves: 1×(0,1)"},
		{"leaper", "only p=0", WrongAnswer, "1\n1 0 0 1\n", "moves: 1×(0,1)"},
		{"leaper", "overflow", WrongAnswer, "1\n", ""},
		{"leaper", "crash", Crash, "1\n0 0 0 0\n", "exit status 2"},
		{"leaper", "two faults", WrongAnswer, "2\n", "printed 0"},
		{"knights", "outline", WrongAnswer, "11\n", "11 cells"},
		{"knights", "repeats", WrongAnswer, "201\n", "duplicate"},
		{"knights", "endless", EndlessOutput, "1\n", "16 MiB"},
	} {
		t.Run(c.solver, func(t *testing.T) {
			t.Parallel()
			f := try(t, c.problem, time.Minute, c.solver).Failure
			if f == nil || f.Kind != c.kind || !strings.HasPrefix(f.Input, c.input) || !strings.Contains(f.Reason, c.reason) {
				t.Errorf("%.300s", fmt.Sprint(f))
			}
		})
	}
}

func TestTheJobsDoNotChangeTheResult(t *testing.T) {
	t.Parallel()
	for solver, problem := range map[string]string{"mixed queen": "king", "overflow": "leaper", "outline": "knights"} {
		var printed [2]strings.Builder
		for i, jobs := range []int{1, 5} {
			tryWith(t, problem, Test{Timeout: time.Minute, Jobs: jobs}, solver).Write(&printed[i])
		}
		if printed[0].String() != printed[1].String() || !strings.HasPrefix(printed[0].String(), "wrong answer") {
			t.Errorf("%s\n%s", &printed[0], &printed[1])
		}
	}
}

func TestATimeOutAmongJobsIsTriedAgainAlone(t *testing.T) {
	t.Parallel()
	if f := try(t, "leaper", 4*time.Second, "starved", filepath.Join(t.TempDir(), "hung")).Failure; f != nil {
		t.Errorf("%.300s", fmt.Sprint(f))
	}
}

func TestMemoryBeyondTheLimitFails(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it reports no peak memory")
	}
	if f := tryWith(t, "knights", Test{Timeout: time.Minute, Memory: 500 << 20}, "greedy").Failure; f == nil || f.Kind != TooMuchMemory || f.Input != "1\n" {
		t.Errorf("got %v", f)
	}
}

func TestAPassBeyondTheUsualLimitsGetsWarnings(t *testing.T) {
	for run, want := range map[*proc.Result]string{
		{Elapsed: time.Second, PeakBytes: 256 << 20}: `^\[\]$`,
		{PeakBytes: 401 << 20, PeakIsBound: true}:    `^\[\]$`,
		{Elapsed: 3300 * time.Millisecond}:           `^\[warning: it took 3.30 s.* case 7, "8 4"\]$`,
		{Elapsed: time.Second, PeakBytes: 401 << 20}: `^\[warning: it held 401 MiB`,
	} {
		cost := Cost{7, "8\n4\n", *run}
		if got := fmt.Sprint(Result{Slowest: cost, Largest: cost}.Warnings()); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAHangIsEndedWithItsChildren(t *testing.T) {
	heartbeat := filepath.Join(t.TempDir(), "heartbeat")
	if f := try(t, "knights", time.Second, "hang", heartbeat).Failure; f == nil || f.Kind != TimeOut {
		t.Fatalf("got %v", f)
	}
	time.Sleep(50 * time.Millisecond)
	_ = os.Remove(heartbeat)
	time.Sleep(100 * time.Millisecond)
	if _, err := os.Stat(heartbeat); err == nil {
		t.Error("the child is still running")
	}
}

// Published tests that start in check prove nothing, so ours must not.
func TestCasesKeepToTheJudgesLimits(t *testing.T) {
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		largest := map[string]bool{}
		for _, p := range kingCases(random) {
			if p.N < 3 || p.N > 1000 || p.Attacks(p.King) || p.Attacks(p.Target) || p.Validate() != nil {
				t.Fatalf("illegal: %v", p)
			}
			largest[kingAnswer(p)] = largest[kingAnswer(p)] || p.N == 1000
		}
		if !largest["YES"] || !largest["NO"] {
			t.Errorf("the largest boards have only %v", largest)
		}
		for _, batch := range leaperCases(random) {
			for _, q := range batch {
				if len(batch) > 10_000 || max(q.P, q.Q, q.X, q.Y, -q.P, -q.Q, -q.X, -q.Y) > 1e9 {
					t.Fatalf("illegal: %v among %d", q, len(batch))
				}
			}
		}
	}
}

func TestAnAnswerHasNeitherMoreNorFewerWords(t *testing.T) {
	for right, judge := range map[string]func([]string) string{
		"YES":     func(words []string) string { return kingProblem.judge(board(8, 4, 4, 1, 3, 3, 1), words) },
		"YES NO":  func(words []string) string { return leaperProblem.judge([]leaper.Query{{}, {X: 1}}, words) },
		"0 0 1 1": func(words []string) string { return knightsProblem.judge(2, words) },
	} {
		words := strings.Fields(right)
		if judge(words) != "" || judge(words[:len(words)-1]) == "" || judge(append(words, words[0])) == "" || judge(append(words, "5", "5")) == "" {
			t.Errorf("only %s itself may pass", right)
		}
	}
}
