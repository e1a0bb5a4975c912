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
)

// scriptedModule is a repository whose benchmarks report scripted times, so that the command
// can be tested with its default settings.
type scriptedModule struct {
	*testing.T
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
	m := scriptedModule{t, t.TempDir(), filepath.Join(t.TempDir(), "log")}
	if err := os.CopyFS(m.dir, os.DirFS("testdata/scripted")); err != nil {
		t.Fatal(err)
	}
	m.write("go.mod", "module scripted\n\ngo 1.24\n")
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
			Confirmed           bool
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
				summary += fmt.Sprintf("; %.2f %s by %d %s%s (%s)", c.Ratio, c.Verdict, c.Samples, map[bool]string{true: "fresh "}[c.Confirmed], method.Method, method.Why)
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
	const plainly = "plain runs of the package"
	for name, c := range map[string]struct{ old, new, args, want string }{
		"no change": {"100", "100", "--bench A", "exit 0; 1.00 same by 6 short samples in turns"},
		// After 6 rounds the 95% interval lies within the threshold, and the 99.9% one does not.
		"some noise": {"100", "pick(c.round%2 == 0, 98, 102)", "--bench A --for 1m", "exit 0; 1.00 same by 9 short samples"},
		// That has room for 11 rounds, or for fewer on a loaded machine.
		"a short time":                {"100", "pick(c.round%2 == 0, 94, 107)", "--bench A --for 3.4s", "exit 0; .... undecided by [6-9] short|^exit 0; .... undecided by 1[01] short"},
		"a suspect":                   {"100", "pick(c.round < 6, pick(c.round%2 == 0, 95, 125), 109)", "--bench A --for 3.4s", "exit 1; 1.09 worse by 6 fresh"},
		"a suspect with set rounds":   {"100", "pick(c.round%2 == 0, 95, 125)", "--bench A --rounds 6 --method plain", "exit 2; 1.09 undecided by 6 plain"},
		"a set number":                {"100", "100", "--bench A --rounds 7", "exit 0; 1.00 same by 7 short samples"},
		"the plain way":               {"100", "120", "--bench A --method plain", "exit 1; 1.20 worse by 6 " + plainly + " (--method plain asks for it)"},
		"a late cost":                 {"100", "pick(c.short, 100, 110)", "--bench A", "exit 1; 1.10 worse by 6 full-length samples in turns (its ns/op differs in short runs"},
		"one that noise could hide":   {"100", "pick(c.short, 0, 9) + pick(c.round%2 == 0, 97, 103)", "--bench A --for 1m", "exit 1; 1.09 worse by .* full-length samples"},
		"an early cost":               {"100", "pick(c.short, 150, 100)", "--bench A", "exit 0; 1.00 same by 6 full-length samples"},
		"a cost of both":              {"pick(c.short, 100, 300)", "pick(c.short, 100, 300)", "--bench A", "exit 0; 1.00 same by 6 full-length samples"},
		"a late check":                {"pick(c.short, -1, 100)", "pick(c.short, -1, 50)", "--bench A", "exit 0; 0.50 better by 6 full-length samples in turns (a short run failed"},
		"a late failure":              {"100", "pick(c.short, 100, -1)", "", "exit 1$"},
		"state that noise could hide": {"100", "pick(c.later, 9, 0) + pick(c.round%2 == 0, 97, 103)", "--for 1m", "exit 1; 1.00 same by .*; 1.09 worse by .* " + plainly},
		"noise and no state":          {"100", "pick(c.round%2 == 0, 96, 104)", "--for 1m", "exit 0; 1.00 same by \\d+ short.*; 1.00 same by \\d+ short"},
		"earlier state":               {"100", "pick(c.later, 200, 100)", "", "exit 1; 1.00 same by 6 short.*; 2.00 worse by 6 " + plainly + " (its ns/op differs when the package runs"},
	} {
		t.Run(name, func(t *testing.T) {
			got := newScriptedModule(t, c.old, c.new).compare("HEAD " + c.args)
			if !regexp.MustCompile("^"+strings.NewReplacer("(", `\(`, ")", `\)`).Replace(c.want)).MatchString(got) || strings.Contains(got, "not yet checked") {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestEachRoundHasANewLayoutOfTheRevisionThatWasNamed(t *testing.T) {
	m := newScriptedModule(t, "100", "150", "300")
	if got := m.compare("HEAD~1 --new HEAD --bench A"); !strings.HasPrefix(got, "exit 1; 1.50 worse by 6 short") {
		t.Error(got)
	}
	const lengths, layouts = 2, 3
	for _, side := range []string{"0", "1"} {
		if len(m.logged(side, layouts)) != 6 || !slices.Contains(m.logged(side, lengths), "1s") {
			t.Errorf("side %s ran for %v, in the layouts %v", side, m.logged(side, lengths), m.logged(side, layouts))
		}
	}
}

func TestARankingIsThatOfGoTest(t *testing.T) {
	// By itself, B is as fast as A.
	output, status := newScriptedModule(t, "pick(c.later, 50, 100)").gridlab("rank --col .name")
	if status != 0 || !strings.Contains(string(output), "B wins") || !strings.Contains(string(output), "measured by plain runs of the package") {
		t.Errorf("exit %d\n%s", status, output)
	}
}

func TestABisectionFindsAStepThatOnlyGoTestWouldSee(t *testing.T) {
	const late = "pick(c.short, 100, 130)"
	output, status := newScriptedModule(t, "100", "100", late, late, late).gridlab("bisect HEAD~3 --bench A")
	for _, want := range []string{"+30.0% [+30.0%, +30.0%] slower", "1 step among 4 commits", "measured by full-length samples", `--bench ^BenchmarkA\$ --profile cpu`} {
		if status != 0 || !strings.Contains(string(output), want) || !regexp.MustCompile(`(?m)^ +2 .* 1.300 .*◀ step`).Match(output) {
			t.Fatalf("exit %d\n%s", status, output)
		}
	}
}

func TestEveryCommitIsCheckedAgainstGoTest(t *testing.T) {
	// The ends are alike, so nothing there speaks against short samples.
	output, status := newScriptedModule(t, "100", "pick(c.short, 100, 130)", "100.1", "100.1").gridlab("bisect HEAD~2..HEAD --bench A --every")
	if status != 0 || !strings.Contains(string(output), "+30.0% [+30.0%, +30.0%] slower") || !strings.Contains(string(output), "2 steps among 2 commits") {
		t.Errorf("exit %d\n%s", status, output)
	}
}

func TestASearchKeepsWhatItsChecksFound(t *testing.T) {
	// Short samples agree with go test at the ends, and blame the commit after the step.
	output, status := newScriptedModule(t, "100", "pick(c.short, 100, 130)", "130", "130").gridlab("bisect HEAD~2..HEAD --bench A")
	if status != 0 || !regexp.MustCompile(`(?m)^ +1 .* 1.300 .*◀ step`).Match(output) {
		t.Errorf("exit %d\n%s", status, output)
	}
}
