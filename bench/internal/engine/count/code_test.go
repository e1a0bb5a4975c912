package count

import (
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/cover"

	"example.com/gridlab/bench/internal/engine/build"
)

func TestBlocksAreThoseOfTheTextProfile(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a binary")
	}
	dir := t.TempDir()
	binary, text := filepath.Join(t.TempDir(), "covered"), filepath.Join(t.TempDir(), "text")
	for _, args := range [][]string{
		{"go", "test", "-c", "-vet=off", "-o", binary, "-cover", "-covermode=atomic", "-coverpkg=example.com/gridlab/bench/internal/sys/human", "../../sys/human"},
		{binary, "-test.run=^$", "-test.gocoverdir=" + dir, "-test.coverprofile=" + text},
	} {
		if output, err := exec.CommandContext(t.Context(), args[0], args[1:]...).CombinedOutput(); err != nil {
			t.Fatal(err, string(output))
		}
	}
	find := func(name string) build.CountedFile { return build.CountedFile{Path: name} }
	files, err := cover.ParseProfiles(text)
	c, errCode := readCode(dir, find)
	if err := errors.Join(err, errCode); err != nil {
		t.Fatal(err)
	}
	want := profile{}
	for _, file := range files {
		for _, b := range file.Blocks {
			want[block{find(file.FileName), "", position{b.StartLine, b.StartCol}, position{b.EndLine, b.EndCol}, b.NumStmt}] = 7
		}
	}
	// A probe would write this line if every block had run seven times.
	line := "BenchmarkA-2 2"
	for function, blocks := 0, 0; blocks < len(want) && c.err == nil; function++ {
		count := len(c.blocksOf(0, function))
		line += fmt.Sprint(" 0 ", function, " ", count, strings.Repeat(" 7", count))
		blocks += count
	}
	got, err := c.parseCalls(line+"\nBenchmarkCutShort 1 0 0", build.Counting)
	// The text has no names of functions.
	unnamed, names := profile{}, map[string]bool{}
	for b, count := range got["BenchmarkA-2"].profile {
		names[b.function], b.function = true, ""
		unnamed[b] = count
	}
	if err != nil || len(got) != 1 || len(want) < 5 || !got["BenchmarkA-2"].isSetUpUntimed || !maps.Equal(unnamed, want) || !names[".Causes.Add"] || !names[".Plural"] {
		t.Fatalf("%v\ngot  %v\nwant %v", err, got, want)
	}
	for _, damaged := range []string{"BenchmarkA", line + " 0", strings.TrimSuffix(line, " 7"), line + " x", "BenchmarkA 1 0 0 99", "BenchmarkA 1 4294967295 0 1 1"} {
		if _, err := c.parseCalls(damaged+"\n", build.Counting); err == nil {
			t.Errorf("%q was read", damaged)
		}
	}
}

func TestACounterThatMayWrapIsRefused(t *testing.T) {
	for count, isRefused := range map[float64]bool{1e9: false, 3e9: true} {
		if ran(build.CountedFile{}, 1, count).mayWrap() != isRefused {
			t.Error(count)
		}
	}
}
