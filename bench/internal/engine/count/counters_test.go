package count

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/tools/cover"

	"example.com/gridlab/bench/internal/engine/build"
)

func TestCountersAreThoseOfTheTextProfile(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a binary")
	}
	dir := t.TempDir()
	binary, text := filepath.Join(t.TempDir(), "covered"), filepath.Join(t.TempDir(), "text")
	for _, args := range [][]string{
		{"go", "test", "-c", "-vet=off", "-o", binary, "-cover", "-covermode=atomic", "-coverpkg=example.com/...", "../../sys/human"},
		{binary, "-test.count=300", "-test.gocoverdir=" + dir, "-test.coverprofile=" + text},
	} {
		if output, err := exec.CommandContext(t.Context(), args[0], args[1:]...).CombinedOutput(); err != nil {
			t.Fatal(err, string(output))
		}
	}
	find := func(name string) build.CountedFile { return build.CountedFile{Path: name} }
	files, err := cover.ParseProfiles(text)
	want := profile{}
	for _, file := range files {
		for _, b := range file.Blocks {
			want.add(profile{{find(file.FileName), position{b.StartLine, b.StartCol}, position{b.EndLine, b.EndCol}, b.NumStmt}: float64(b.Count)}, 1)
		}
	}
	got, errGot := readCounters(dir, find)
	if err != nil || errGot != nil || len(want) < 5 || !maps.Equal(got, want) {
		t.Fatalf("%v, %v\ngot  %v\nwant %v", err, errGot, got, want)
	}

	paths, _ := filepath.Glob(filepath.Join(dir, "covcounters.*"))
	whole, _ := os.ReadFile(paths[0])
	// The file ends with a footer, which is not read.
	const footer = 16
	for length := range len(whole) - footer {
		if err := os.WriteFile(paths[0], whole[:length], 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := readCounters(dir, find); err == nil {
			t.Fatalf("%d of %d bytes were read as a whole file", length, len(whole))
		}
	}
}

func TestACounterThatMayWrapIsRefused(t *testing.T) {
	for count, isRefused := range map[float64]bool{1e9: false, 3e9: true} {
		if err := ran(build.CountedFile{}, 1, count).checkRange(); (err != nil) != isRefused {
			t.Errorf("%v: %v", count, err)
		}
	}
}
