package gotest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/subject"
)

// discover builds the benchmarks of testdata/odd anew, and finds those that the flags choose.
func discover(t *testing.T, args ...string) []*Benchmark {
	t.Helper()
	scratch, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	tree := &Tree{Dir: "testdata/odd", Source: scratch, Scratch: scratch, GoScratch: scratch, Flags: &Flags{}}
	if err := tree.Flags.Parse(args); err != nil {
		t.Fatal(err)
	}
	packages, err := tree.Packages(t.Context(), []string{"."}, false)
	if err == nil {
		err = packages[0].Link(t.Context(), 1)
	}
	if err != nil {
		t.Fatal(err)
	}
	benchmarks, err := packages[0].Discover(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return benchmarks
}

func silently(_ string, work func() error) error { return work() }

// Each of these benchmarks reports a number of its own, so a sample shows which one ran.
func TestEachNameGetsItsOwnSampleOrItsOwnFailure(t *testing.T) {
	t.Parallel()
	benchmarks := discover(t, "-bench", "Odd|Bad", "-cpu=3", "-benchtime", "2x", "-timeout=2s", "-args", "-offset=100")
	var got []string
	for _, b := range benchmarks {
		NewMatch([]*Benchmark{b}, InTurns, 0).Plan()
		sample, err := b.Sample(t.Context(), subject.Slot{})
		if err != nil {
			got = append(got, b.name+" "+regexp.MustCompile(`odd_test.go:\d+: `).ReplaceAllString(err.Error(), ""))
		} else {
			got = append(got, fmt.Sprint(sample.Name, " ", sample.Iterations, " ", sample.Value("id")))
		}
	}
	const want = `BenchmarkOdd/a-3 2 100
BenchmarkOdd/a#01-3 2 101
BenchmarkOdd/a/b-3 2 102
BenchmarkOdd/(x|y_[*-3 2 103
BenchmarkOdd/size-8-3 2 104
BenchmarkOdd/#00-3 2 105
BenchmarkOdd/µ\x00-3 2 106
BenchmarkBad/fatal failed: no luck
BenchmarkBad/panic crashed: exit status 2: panic: oops
BenchmarkBad/exit crashed: exit status 0
BenchmarkBad/skip skipped: not today
BenchmarkBad/late failed: only when it runs for longer
BenchmarkBad/quits crashed: exit status 0
BenchmarkBad/fine-3 2 0
BenchmarkBad/hang hung: no result in 2s; --timeout allows more`
	if text := strings.Join(got, "\n"); text != want {
		t.Errorf("got\n%s", text)
	}
}

func TestFlags(t *testing.T) {
	for args, want := range map[string]string{
		"-tags a,b -race --short -cpu 1,2":  "[-tags=a,b -race=true] [-test.short=true] 1,2",
		"-mine 5 -test.short -ldflags=-X=a": "[] [-test.short=true -mine 5] -X=a",
		"-args -tags x":                     "[] [-tags x] ",
		"-memprofilerate 1":                 "[] [-test.memprofilerate=1] ",
		"-count=10":                         "the go test flag -count cannot be used: --for says how long to sample",
		"-tags":                             "the go test flag -tags needs a value",
		"./pkg":                             `"./pkg" is not a flag; packages go before --`,
	} {
		var f Flags
		err := f.Parse(strings.Fields(args))
		if got := fmt.Sprint(f.build, " ", slices.Concat(f.testing, f.binary), " ", f.cpus+f.linker); err == nil && got != want || err != nil && err.Error() != want {
			t.Errorf("%s: got %s, %v", args, got, err)
		}
	}
}

func TestFlagsThatAreGivenOutrankGOFLAGS(t *testing.T) {
	var f Flags
	err := errors.Join(f.Parse([]string{"-cpu=2", "-short=false"}), f.Inherit("-mod=mod -cpu=4 -short -count=1 -benchtime=3x -shuffle=on"))
	if got := fmt.Sprint(f.cpus, " ", f.testing, f.build, " ", f.FullLength()); err != nil || got != "2 [-test.short=true -test.short=false] [] 3x" {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := strconv.Atoi(f.Shuffle()); err != nil {
		t.Errorf("the sides would be shuffled apart by %q", f.Shuffle())
	}
}

func TestWhichToolchainsVaryTheLayout(t *testing.T) {
	for goVersion, want := range map[string]bool{"go1.21.13": false, "go1.22.0 X:rangefunc": false, "go1.23rc1": true, "go1.26.8": true, "devel go1.27-abc": true} {
		if (&Tree{GoVersion: goVersion}).VariesLayout() != want {
			t.Errorf("%s: want %v", goVersion, want)
		}
	}
}

func TestSourceChangesOnlyWithWhatTheBenchmarkUses(t *testing.T) {
	const original = "package p\nconst size = 1\nfunc input() int { return size }\nfunc BenchmarkA() { input() }\nfunc TestB() {}\n"
	read := func(text string) Source {
		p := &Package{Dir: t.TempDir(), TestGoFiles: []string{"a_test.go"}}
		if err := os.WriteFile(filepath.Join(p.Dir, "a_test.go"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		source, err := p.ReadSource()
		if err != nil {
			t.Fatal(err)
		}
		return source
	}
	for edit, same := range map[[2]string]bool{{"{ input() }", "{\n// why\ninput()\n}"}: true, {"TestB() {}", "TestB() { input() }"}: true, {"= 1", "= 2"}: false, {"TestB", "TestMain"}: false, {"{ input() }", "{}"}: false} {
		if read(strings.Replace(original, edit[0], edit[1], 1)).Same(read(original), "BenchmarkA") != same {
			t.Errorf("%q: want same to be %v", edit, same)
		}
	}
}
