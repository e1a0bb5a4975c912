package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/sys/proc"
)

// scriptedModule is a repository whose benchmarks report scripted times, so that the command
// can be tested with its default settings.
type scriptedModule struct {
	*testing.T
	// log is set for the scripts that need one. The sides would meet in it, so they then run alone.
	dir, log string
}

// newScriptedModule commits each script but the last, which stays in the working tree. A
// script is an expression for the time, in terms of the conditions c.
func newScriptedModule(t *testing.T, scripts ...string) scriptedModule {
	t.Helper()
	if testing.Short() {
		t.Skip("links for every round")
	}
	t.Parallel()
	m := scriptedModule{t, t.TempDir(), ""}
	if err := os.CopyFS(m.dir, os.DirFS("testdata/scripted")); err != nil {
		t.Fatal(err)
	}
	m.write("go.mod", "module scripted\n\ngo 1.18\n")
	m.git("init -q")
	for i, script := range scripts {
		m.write("cost.go", fmt.Sprintf("package scripted\n\nconst side = \"%d\"\n\nfunc cost(c conditions) float64 { return %s }\n", i, script))
		if i < len(scripts)-1 {
			m.git("add .")
			m.git("-c user.name=test -c user.email= -c commit.gpgsign=false commit -qm script")
		}
	}
	return m
}

func (m scriptedModule) write(name, text string) {
	if err := os.WriteFile(filepath.Join(m.dir, name), []byte(text), 0o666); err != nil {
		m.Fatal(err)
	}
}

func (m scriptedModule) git(args string) {
	if out, err := exec.CommandContext(m.Context(), "git", append([]string{"-C", m.dir}, strings.Fields(args)...)...).CombinedOutput(); err != nil {
		m.Fatal(err, string(out))
	}
}

func (m scriptedModule) gridlab(args string) (output []byte, status int) {
	cmd := exec.CommandContext(m.Context(), "gridlab", append(strings.Fields(args), "--out", m.TempDir())...)
	var notes strings.Builder
	cmd.Dir, cmd.Env, cmd.Stderr = m.dir, append(os.Environ(), "SCRIPT_LOG="+m.log, "GOFLAGS="), &notes
	output, err := cmd.Output()
	if len(output) == 0 {
		m.Fatal(err, notes.String())
	}
	return output, cmd.ProcessState.ExitCode()
}

// compare sums up the exit status, and what the gate says of each benchmark's time.
func (m scriptedModule) compare(args string) string {
	output, status := m.gridlab("compare --fail-above 5% --format json " + args)
	var report struct {
		Comparisons []struct {
			Name, Unit, Verdict string
			Ratio               float64
			Samples             int
		}
		Methods []struct{ Benchmark, Method, Why string }
	}
	if err := json.Unmarshal(output, &report); err != nil {
		m.Fatal(err)
	}
	summary := fmt.Sprint("exit ", status)
	for _, c := range report.Comparisons {
		for _, method := range report.Methods {
			if c.Unit == "sec/op" && method.Benchmark == c.Name {
				summary += fmt.Sprintf("; %.2f %s by %d %s (%s)", c.Ratio, c.Verdict, c.Samples, method.Method, method.Why)
			}
		}
	}
	return summary
}

// logged returns the different values in one column of a side's log.
func (m scriptedModule) logged(side string, column int) (values []string) {
	log, _ := os.ReadFile(m.log)
	for line := range strings.Lines(string(log)) {
		if words := strings.Fields(line); words[0] == side && !slices.Contains(values, words[column]) {
			values = append(values, words[column])
		}
	}
	return values
}

func TestVerdictsAreThoseOfGoTest(t *testing.T) {
	t.Parallel()
	const inTurns = "runs in step, in turns (it reports a time of its own)"
	for name, c := range map[string]struct{ old, new, args, want string }{
		"a late cost, and state": {
			"100", "pick(c.short, 100, pick(c.later, 200, 110))", "", "exit 1; 1.10 worse by 3 " + inTurns + "; 2.00 worse by 3 " + inTurns,
		},
		"a late check":   {"pick(c.short, -1, 100)", "pick(c.short, -1, 50)", "--bench A --no-count", "exit 0; 0.50 better by 3 " + inTurns},
		"a late failure": {"100", "pick(c.short, 100, -1)", "--bench A", "exit 1"},
		// With so short a --for, only being a suspect gets it more than three rounds.
		"a suspect": {"100", "pick(c.round == 1, 108, 115)", "--bench A --for 1ms --method plain --no-count", "exit 1; 1.14 worse by 5 plain runs of the package (--method plain asks for it)"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newScriptedModule(t, c.old, c.new)
			if strings.Contains(c.new, "c.round") {
				m.log = filepath.Join(t.TempDir(), "log")
			}
			if got := m.compare("HEAD " + c.args); got != c.want && proc.CanPair() {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestEachRoundHasANewLayoutOfTheRevisionThatWasNamed(t *testing.T) {
	m := newScriptedModule(t, "100", "150", "300")
	m.log = filepath.Join(t.TempDir(), "log")
	if got := m.compare("HEAD~1 --new HEAD --bench A --no-count"); !strings.HasPrefix(got, "exit 1; 1.50 worse by 3 ") {
		t.Error(got)
	}
	const lengths, layouts, plain = 2, 3, 4
	for _, side := range []string{"0", "1"} {
		got := fmt.Sprint(m.logged(side, lengths), len(m.logged(side, layouts)), m.logged(side, plain))
		if got != "[20ms 1s] 3 [true false]" {
			t.Errorf("side %s: %s", side, got)
		}
	}
}

func TestAGainThatGoTestDoesNotSeeIsNone(t *testing.T) {
	output, status := newScriptedModule(t, "pick(c.plain, 100, 140)", "118").gridlab("compare HEAD --bench A --fail-above 5% --for 1h --no-count")
	want := regexp.MustCompile(`\nthe layout decides BenchmarkA.*: \+18.0% in the plain layout, which go test gives, and -15.7% in random ones\n`)
	if status != exitBadInput || !want.Match(output) || strings.Contains(string(output), "faster") {
		t.Errorf("exit %d\n%s", status, output)
	}
}

func TestARankingShowsWhatGoTestWouldGive(t *testing.T) {
	// By itself, B is as fast as A.
	output, status := newScriptedModule(t, "pick(c.later, 50, 100)").gridlab("rank --col .name --for 1h")
	want := regexp.MustCompile(`\nthe layout decides Benchmark.*: (\+100|-50).0% in the plain layout, which go test gives, and \+0.0% in random ones, with a process for each`)
	if proc.CanPair() && (status != 0 || !want.Match(output) || !strings.Contains(string(output), "a tie of")) {
		t.Errorf("exit %d\n%s", status, output)
	}
}

func TestBriefSamplesCannotMisplaceAStep(t *testing.T) {
	// Brief samples blame the commit after the step.
	output, status := newScriptedModule(t, "100", "pick(c.short, 100, 130)", "130", "130").gridlab("bisect HEAD~2..HEAD --bench A")
	for _, want := range []string{"+30.0% [+30.0%, +30.0%] slower", "1 step among 2 commits", `--bench ^BenchmarkA\$ --profile cpu`} {
		if status != 0 || !strings.Contains(string(output), want) || !regexp.MustCompile(`(?m)^ +1 .* 1.300 .*◀ step`).Match(output) {
			t.Fatalf("exit %d\n%s", status, output)
		}
	}
}
