package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// shell runs a script as GitHub Actions does, and returns its output and exit status.
func shell(t *testing.T, dir, script string, env ...string) (string, int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "bash", "-e", "-c", script)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	output, _ := cmd.CombinedOutput()
	return string(output), cmd.ProcessState.ExitCode()
}

// pullRequest makes a workspace as actions/checkout does: a shallow clone at a detached merge
// commit that is on no branch. The pull request is 50% slower than main, which has moved on.
func pullRequest(t *testing.T, depth string) (m scriptedModule, workspace string) {
	t.Helper()
	m, workspace = newScriptedModule(t, "100", "150"), t.TempDir()
	const script = `
		git() { command git -c user.name=test -c user.email= -c commit.gpgsign=false -c tag.gpgsign=false "$@"; }
		git branch -M main; git tag -am one v1; git checkout -qb change; git commit -qam slower
		git checkout -q main; git commit -q --allow-empty -m later
		git checkout -q --detach; git merge -q --no-edit change; git update-ref refs/pull/1/merge HEAD
		origin=$PWD; git init -q "$WORKSPACE/project"; cd "$WORKSPACE/project"; git remote add origin "file://$origin"
		git fetch -q --no-tags --depth="$DEPTH" origin +refs/pull/1/merge:refs/remotes/pull/1/merge
		git checkout -q --force refs/remotes/pull/1/merge`
	if output, status := shell(t, m.dir, script, "WORKSPACE="+workspace, "DEPTH="+depth); status != 0 {
		t.Fatal(output)
	}
	return m, workspace
}

func TestTheWorkflowInTheDocs(t *testing.T) {
	page, err := os.ReadFile("../../docs/ci.md")
	if err != nil {
		t.Fatal(err)
	}
	page, _, _ = bytes.Cut(page, []byte("## Large suites"))
	// The project's Go may be too old to build gridlab, and a pull request from a fork gets no variables.
	if found := regexp.MustCompile(`go-version-file|vars\.`).Find(page); found != nil {
		t.Errorf("the workflow has %s", found)
	}
	_, workspace := pullRequest(t, string(regexp.MustCompile(`fetch-depth: (\d+)`).FindSubmatch(page)[1]))
	root, _ := filepath.Abs("../../..")
	if err := os.Symlink(root, filepath.Join(workspace, "gridlab")); err != nil {
		t.Fatal(err)
	}
	temporary, summary := t.TempDir(), filepath.Join(t.TempDir(), "summary")
	var statuses []int
	var log string
	for _, step := range regexp.MustCompile(`working-directory: (\w+)\n +run: \|?((?s).*?)\n {6}- `).FindAllStringSubmatch(string(page), -1) {
		output, status := shell(t, filepath.Join(workspace, step[1]), step[2], "RUNNER_TEMP="+temporary, "GITHUB_STEP_SUMMARY="+summary, "GOFLAGS=-buildvcs=false")
		statuses, log = append(statuses, status), log+output
	}
	text, _ := os.ReadFile(summary)
	kept := regexp.MustCompile(`runner.temp }}(.*)`).FindSubmatch(page)[1]
	_, err = os.Stat(filepath.Join(temporary, string(kept), "report.html"))
	if !slices.Equal(statuses, []int{0, exitVerdict}) || err != nil || !strings.HasPrefix(string(text), "### Benchmarks: failed (2 slower; ") {
		t.Errorf("exit %v; %v\n%s\n%s", statuses, err, log, text)
	}
}

func TestAShallowCloneIsToldHowToFetchARevision(t *testing.T) {
	for _, revision := range []string{"HEAD^1", "main", "origin/main~1", "v1", "refs/tags/v1", "$(git -C $ORIGIN rev-parse v1^0)", "$(git -C $ORIGIN rev-parse --short v1^0)"} {
		t.Run(revision, func(t *testing.T) {
			m, workspace := pullRequest(t, "1")
			dir := filepath.Join(workspace, "project")
			output, status := shell(t, dir, "gridlab compare "+revision, "ORIGIN="+m.dir)
			_, command, _ := strings.Cut(output, "shallow clone; run ")
			if status != exitBadInput || !strings.HasPrefix(command, "git fetch") {
				t.Fatal(output)
			}
			if output, status := shell(t, dir, command+"git merge-base HEAD "+revision, "ORIGIN="+m.dir); status != 0 {
				t.Error(command, output)
			}
		})
	}
}
