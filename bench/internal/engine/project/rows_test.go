package project

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/build"
)

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// benchmarks returns a test file, given each function's name and body in turn.
func benchmarks(namesAndBodies ...string) string {
	text := "package shop\n\nimport \"testing\"\n"
	for i := 0; i < len(namesAndBodies); i += 2 {
		text += fmt.Sprintf("\nfunc Benchmark%s(b *testing.B) {\n\tfor range b.N {\n\t\t%s\n\t}\n}\n", namesAndBodies[i], namesAndBodies[i+1])
	}
	return text
}

func TestBenchmarksArePairedByName(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, map[string]string{
		"go.mod": "module example.com/shop\n\ngo 1.24\n", "shop.go": "package shop\n\nfunc Sum(n int) int { return n }\n",
		"shop_test.go": benchmarks("Kept", "Sum(1)", "Edited", "Sum(1)", "Gone", "Sum(1)", "Broken", "Sum(1)"),
	})
	for _, args := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm old"} {
		git := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir}, strings.Fields(args)...)...)
		if out, err := git.CombinedOutput(); err != nil {
			t.Fatal(err, string(out))
		}
	}
	write(t, dir, map[string]string{"shop_test.go": benchmarks("Kept", "Sum(1)", "Edited", "Sum(2)", "Added", "Sum(3)", "Broken", "b.Fatal()")})

	p, err := Open(Settings{Choice: build.Choice{Dir: dir}, Progress: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	c, err := p.Compare(t.Context(), build.Variants{Old: "HEAD"}, Scope{All: true})
	if err == nil {
		err = c.lineUp(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, r := range c.rows {
		found = append(found, r[0].Function()+"="+r[1].Function())
	}
	for _, name := range unmatched(c.columns, c.rows, 0) {
		found = append(found, "old:"+name.Benchmark)
	}
	for _, b := range c.columns[1].troubled {
		found = append(found, "troubled:"+b.Function())
	}
	if got, want := strings.ReplaceAll(strings.Join(found, " "), "Benchmark", ""), "Kept=Kept Edited=Edited Added=Added old:Gone troubled:Broken"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if notes := p.workshop.Notes; !strings.Contains(notes[0], "changed (BenchmarkAdded, BenchmarkBroken, BenchmarkEdited)") {
		t.Errorf("the notes are %q", notes)
	}
}
