package build

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestSourceChangesOnlyWithWhatTheBenchmarkUses(t *testing.T) {
	const original = "package p\nimport \"math/rand\"\nvar _ = set(5)\n//go:embed a\nvar text string\nconst size = 1\ntype maker struct{}\nfunc (maker) Make() {}\nfunc input() (int, maker) { return size, text, rand.Int() }\nfunc BenchmarkA() { input() }\nfunc TestB() {}\n"
	read := func(text string) source {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "a_test.go"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		return readSource(dir, []string{"a_test.go"})
	}
	for edit, same := range map[[2]string]bool{
		{"{ input() }", "{\n// why\ninput()\n}"}: true, {"TestB() {}", "TestB() { input() }"}: true, {"= 1", "= 2"}: false,
		{"embed a", "embed b"}: false, {"set(5)", "set(6)"}: false, {"math/rand", "math/rand/v2"}: false,
		{"Make() {}", "Make() { size }"}: false, {"TestB", "TestMain"}: false, {"{ input() }", "{}"}: false,
	} {
		if read(strings.Replace(original, edit[0], edit[1], 1)).same(read(original), "BenchmarkA") != same {
			t.Errorf("%q: want same to be %v", edit, same)
		}
	}
}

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

func TestAFileInANewerGoKeepsItsBenchmarks(t *testing.T) {
	const future = "package p\nfunc helper() { 1 <=> 2 }\nfunc BenchmarkA(*testing.B) {}\n"
	old, edited := source{}, source{}
	old.addUnparsed([]byte(future))
	edited.addUnparsed([]byte(strings.Replace(future, "2", "3", 1)))
	if got := old.functions(benchmarkName()); len(got) != 1 || !old.same(old, "BenchmarkA") || old.same(edited, "BenchmarkA") {
		t.Error(got)
	}
}

func TestDataBelongsToTheBenchmarksThatNameIt(t *testing.T) {
	s := source{
		"A": {{"open", `"testdata/a.json"`}}, "B": {{"join", `"testdata/b"`, ",", "name"}}, "C": {{"golden", `"page"`}}, "D": {{"text"}},
		"text": {{"//go:embed testdata/d.txt", "text"}}, "TestE": {{`"testdata/e"`}},
	}
	for file, want := range map[string]string{
		"testdata/a.json": "A", "testdata/b/1": "B", "testdata/page.golden": "C", "testdata/d.txt": "D", "testdata/e/1": "", "testdata/unnamed": "ABCD",
	} {
		functions := strings.Split("ABCD", "")
		readers := s.readers([]string{file}, functions)
		if got := strings.Join(slices.DeleteFunc(functions, func(f string) bool { return !readers[f] }), ""); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
