package project

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/table"
)

// unchanged compares a module with itself, but for some files.
func unchanged(t *testing.T, code string, edited ...string) *Comparison {
	t.Helper()
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("go.mod", "module shop\n\ngo 1.24\n")
	write("shop_test.go", "package shop\n\nimport \"testing\"\n\nfunc BenchmarkA(*testing.B) {}\n"+code)
	for _, args := range []string{"init -q", "add .", "-c user.name=test -c user.email= -c commit.gpgsign=false commit -qm old"} {
		git := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir}, strings.Fields(args)...)...)
		if out, err := git.CombinedOutput(); err != nil {
			t.Fatal(err, string(out))
		}
	}
	for _, name := range edited {
		write(name, "edited")
	}
	p, err := Open(Settings{Choice: build.Choice{Dir: dir}, Progress: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	c, err := p.Compare(t.Context(), build.Variants{Old: "HEAD"}, Scope{Tests: table.AllTests})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAnotherGoVersionChoosesEveryBenchmark(t *testing.T) {
	t.Parallel()
	c := unchanged(t, "")
	before := len(c.Chosen)
	c.trees[1].Go.GOVERSION = "go1.99.0"
	if err := c.choose(t.Context(), Scope{}); err != nil || before != 0 || len(c.Chosen) != 1 || !strings.Contains(c.Chosen[0].Reason, "the Go version") {
		t.Error(before, c.Chosen, err)
	}
}

func TestCodeInANewerGoIsSampledUnlessItsInputsAreTheSame(t *testing.T) {
	t.Parallel()
	const future = "func helper() { open(\"NOTES.md\") <=> 2 }\n"
	for file, want := range map[string]int{"README.md": 0, "NOTES.md": 1, "input.csv": 1} {
		if c := unchanged(t, future, file); len(c.Chosen) != want {
			t.Errorf("%s: %v", file, c.Chosen)
		}
	}
	c := unchanged(t, future)
	c.trees[1].Go.GOVERSION = "go1.99.0"
	if err := c.choose(t.Context(), Scope{}); err != nil || !strings.Contains(strings.Join(c.Notes(), ""), "GOTOOLCHAIN=go1.99.0 go install") {
		t.Error(c.Notes(), err)
	}
}
