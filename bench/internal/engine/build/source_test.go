package build

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestOnlyWhatBenchmarksMayRunAsksForVerbose(t *testing.T) {
	for text, want := range map[string]bool{
		`func TestA(*testing.T) { testing.Verbose() }`:              false,
		`func TestMain(*testing.M) { flag.Lookup("test.v") }`:       true,
		`func helper() { testing.Verbose() }`:                       true,
		`func helper() { logs.Quiet() }; import "example.com/logs"`: true,
	} {
		before, after, _ := strings.Cut(text, "; ")
		dir := t.TempDir()
		for name, content := range map[string]string{
			"p_test.go": "package p\n" + after + "\nfunc BenchmarkA(*testing.B) { helper() }\n" + before,
			"logs.go":   "package logs\nfunc Quiet() { testing.Verbose() }",
		} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		tree := &Tree{used: []listing{{Name: "logs", Dir: dir, GoFiles: []string{"logs.go"}}}}
		tree.Go.GOMODCACHE = dir
		p := newPackage(tree, listing{Dir: dir, TestGoFiles: []string{"p_test.go"}})
		if p.AsksForVerbose() != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func packageWith(t *testing.T, tests string) *Package {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "p_test.go"), []byte("package p\n"+tests), 0o666); err != nil {
		t.Fatal(err)
	}
	return newPackage(&Tree{}, listing{Dir: dir, TestGoFiles: []string{"p_test.go"}})
}

func TestBenchmarksAreFoundInOrderEvenInANewerGo(t *testing.T) {
	p := packageWith(t, "func helper() { 1 <=> 2; _ = \"{\" }\nfunc BenchmarkB(*testing.B) {}; func (T) BenchmarkC() {}\n/*\nfunc BenchmarkD() {}\n*/\nfunc BenchmarkA(*testing.B) {}")
	if got := p.Declared(); !slices.Equal(got, []string{"BenchmarkB", "BenchmarkA"}) {
		t.Error(got)
	}
}

func TestDataBelongsToTheBenchmarksThatNameIt(t *testing.T) {
	p := packageWith(t, `func BenchmarkA() { open("testdata/a.json") }; func BenchmarkB() { join("testdata/b", name) }
		func BenchmarkC() { golden("page") }; func TestE() { open("testdata/e") }`)
	for file, want := range map[string]string{"testdata/a.json": "A", "testdata/b/1": "B", "testdata/page.golden": "C", "testdata/e/1": "", "testdata/unnamed": "ABC"} {
		readers := p.readers([]string{file}, func(function string) []string { return p.source.bodies[function] })
		if got := strings.ReplaceAll(strings.Join(readers, ""), "Benchmark", ""); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
