package gotest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/gridlab/bench/internal/engine/results"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/proc"
)

func discover(t *testing.T, args ...string) []*Benchmark {
	t.Helper()
	t.Parallel()
	tree := &Tree{Dir: "testdata/odd", Scratch: t.TempDir(), Flags: &Flags{}}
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

// Each of these benchmarks reports a number of its own, so a sample shows which one ran.
func TestEachNameGetsItsOwnSampleOrItsOwnFailure(t *testing.T) {
	benchmarks := discover(t, "-bench", "Odd|Bad", "-cpu=3", "-benchtime", "2x", "-timeout=2s", "-args", "-offset=100")
	var got []string
	for _, b := range benchmarks {
		err := b.Check(t.Context())
		var sample results.Sample
		if err == nil {
			Match([]*Benchmark{b})
			sample, err = b.Sample(t.Context(), subject.Slot{})
		}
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
BenchmarkBad/hang hung: no result in 2s; --timeout allows more
BenchmarkBad/skip skipped: not today
BenchmarkBad/late failed: only when it runs for longer
BenchmarkBad/quits crashed: exit status 0
BenchmarkBad/fine-3 2 0`
	if text := strings.Join(got, "\n"); text != want {
		t.Errorf("got\n%s", text)
	}
}

func TestOnlyWhatKeepsOneCPUBusyMayShareIt(t *testing.T) {
	if proc.CurrentCPU() == nil || testing.Short() {
		t.Skip("needs Linux, and takes a while")
	}
	for _, b := range discover(t, "-bench=Kind", "-cpu=2") {
		// A pilot that is badly disturbed says no, to be safe, so a yes may take a few tries.
		want := strings.HasSuffix(b.name, "serial")
		for try := 0; try == 0 || want && try < 10 && !b.pilot.sharable; try++ {
			if err := b.Check(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		if b.pilot.sharable != want {
			t.Errorf("%s: sharable is %v", b.name, b.pilot.sharable)
		}
	}
}

func TestMatch(t *testing.T) {
	const ms = time.Millisecond
	serial := pilot{cost: 1000, sharable: true, cpus: 1}
	for want, change := range map[string]func(*pilot){
		"true 1 120000 120000 1":   func(*pilot) {},
		"true 1 80000 80000 1":     func(p *pilot) { p.cost = 2000 },
		"true 1 120000 12000 1":    func(p *pilot) { p.cost = 10_000 },
		"true 1 120000 1 1":        func(p *pilot) { p.cost = 5e9 },
		"true 1 300000 300000 1":   func(p *pilot) { p.fixed = 9 * ms },
		"true 1 600000 600000 1":   func(p *pilot) { p.fixed = 900 * ms },
		"true 1 120000 120000 0.9": func(p *pilot) { p.cpus = 1.22 },
		"false 3 40000 40000 0.8":  func(p *pilot) { p.cpus = 1.5 },
		"false 3 40000 40000 1":    func(p *pilot) { p.sharable = false },
		"false 1 120000 120000 1":  func(p *pilot) { p.sharable, p.setUp = false, 500*ms },
	} {
		pkg, length, other := &Package{tree: &Tree{Flags: &Flags{}}}, Length{120 * ms, 600 * ms}, serial
		change(&other)
		a, b := &Benchmark{Package: pkg, Length: length, pilot: &serial}, &Benchmark{Package: pkg, Length: length, pilot: &other}
		shared, turns := Match([]*Benchmark{a, b, {}})
		if got := fmt.Sprintf("%v %d %d %d %.1g", shared, turns, a.iterations, b.iterations, b.wallPerCPU); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSharingACPUScalesTimesAndRatesButNoCounts(t *testing.T) {
	sample, _ := parseResult("BenchmarkA \tprinted 7     100\t 400 ns/op\t 5 MB/s\t 40 ns/item\t NaN x/op\t 8 B/op\t 1 allocs/op")
	scaleTimes(sample, 0.25)
	if got := fmt.Sprint(sample.Iterations, results.Series([]results.Sample{sample}, "ns/op"), sample.Value("MB/s"), sample.Value("ns/item"), sample.Value("B/op"), len(sample.Values)); got != "100 [100] 20 10 8 5" {
		t.Error(got)
	}
	for _, unit := range []string{"p99-ns", "gc-ns/op", "ms", "widgets"} {
		if _, known := timePower(unit); known {
			t.Errorf("%s was taken as safe to share", unit)
		}
	}
}

func TestFlags(t *testing.T) {
	for args, want := range map[string]string{
		"-tags a,b -race --short -cpu 1,2 -v": "[-tags=a,b -race=true] [-test.short=true] 1,2",
		"-mine 5 -test.short -ldflags=-X=a":   "[] [-test.short=true -mine 5] -X=a",
		"-args -tags x":                       "[] [-tags x] ",
		"-count=10":                           "the go test flag -count cannot be used: --for says how long to sample",
		"-tags":                               "the go test flag -tags needs a value",
		"./pkg":                               `"./pkg" is not a flag; packages go before --`,
	} {
		var f Flags
		err := f.Parse(strings.Fields(args))
		if got := fmt.Sprint(f.build, " ", f.binary, " ", f.cpus+f.linker); err == nil && got != want || err != nil && err.Error() != want {
			t.Errorf("%s: got %s, %v", args, got, err)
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
