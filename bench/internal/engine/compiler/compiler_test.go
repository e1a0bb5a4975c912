package compiler

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const source = `package p

var kept *int

func small(a int) int { return a + 1 }

//go:noinline
func keep(p *int) { kept = p }

func Work(values []int, i int) int {
	local := small(i)
	keep(&local)
	return values[i]
}
`

// The lines come from the real compiler, so a release that words them differently fails here.
func TestEachKindOfDecisionIsReadOnce(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "p.go"), []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-gcflags="+Flags, "p.go")
	build.Dir = dir
	output, err := build.CombinedOutput()
	if err != nil {
		t.Fatal(err, string(output))
	}
	log := Log{PathOf: filepath.Base}
	for line := range strings.SplitSeq(strings.Repeat(string(output), 2), "\n") {
		log.Read(line)
	}
	var got []string
	for _, d := range log.Decisions {
		got = append(got, strings.TrimSpace(fmt.Sprint(d.Kind, " ", d.File, ":", d.Line, " ", d.Subject, " ", d.Why)))
	}
	want := []string{
		fmt.Sprint(Inlines, " p.go:11 small"), fmt.Sprint(CannotInline, " p.go:8 keep marked go:noinline"), fmt.Sprint(Escapes, " p.go:11 local"),
		fmt.Sprint(Leaks, " p.go:8 p derefs=0"), fmt.Sprint(ChecksBounds, " p.go:13 IsInBounds"),
	}
	for _, decision := range want {
		if at := slices.Index(got, decision); at < 0 || slices.Contains(got[at+1:], decision) {
			t.Fatalf("want %q once in %q", decision, got)
		}
	}
	flow := log.Decisions[slices.Index(got, want[Escapes])].Flow
	if !slices.Equal(flow, []Step{{Position{"p.go", 12}, "&local", false}, {Position{"p.go", 12}, "keep(&local)", true}}) {
		t.Errorf("local escapes by %+v", flow)
	}
}

func TestBareName(t *testing.T) {
	for function, want := range map[string]string{"work": "work", "p.(*T).Get": "Get", "p.Map[go.shape.int,a/b.C]": "Map"} {
		if got := BareName(function); got != want {
			t.Errorf("%s: got %s", function, got)
		}
	}
}
