package gotest

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/build"
	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/subject"
	"example.com/gridlab/bench/internal/sys/progress"
)

// discover builds the benchmarks of testdata/odd anew, and finds those that the flags choose.
func discover(t *testing.T, args ...string) []*Benchmark {
	t.Helper()
	choice := build.Choice{Dir: "testdata/odd", Patterns: []string{"."}}
	if err := choice.Flags.Parse(args); err != nil {
		t.Fatal(err)
	}
	workshop, err := build.Open(choice, progress.Silent())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(workshop.Close)
	tree, err := workshop.Here(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	p, err := Discover(t.Context(), tree.Packages[0], nil)
	if err != nil {
		t.Fatal(err)
	}
	return p.Benchmarks
}

// Each of these benchmarks reports a number of its own, so a sample shows which one ran.
func TestEachNameGetsItsOwnSampleOrItsOwnFailure(t *testing.T) {
	t.Parallel()
	benchmarks := discover(t, "-bench", "Odd|Bad", "-cpu=3", "-benchtime", "2x", "-timeout=2s", "-args", "-offset=100")
	var got []string
	for _, b := range benchmarks {
		sample, err := records.Sample{}, b.Trouble()
		if err == nil {
			sample, err = b.SampleByItself(t.Context(), subject.Slot{}, subject.Benchtime{})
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
BenchmarkBad/skip skipped: not today
BenchmarkBad/late failed: only when it runs for longer
BenchmarkBad/quits crashed: exit status 0
BenchmarkBad/fine-3 2 0
BenchmarkBad/hang hung: no result in 2s; --timeout allows more`
	if text := strings.Join(got, "\n"); text != want {
		t.Errorf("got\n%s", text)
	}
}

func TestPairingScalesTheTimeAndItsRateAndNothingElse(t *testing.T) {
	sample, _ := parseResult("BenchmarkA \tprinted 7     100\t 400 ns/op\t 5 MB/s\t 40 ns/item\t NaN x/op\t 8 B/op\t 1 allocs/op")
	s := scaled(sample, 0.25)
	if got := fmt.Sprint(s.Iterations, s.Nanoseconds(), s.Value("MB/s"), s.Value("ns/item"), s.Value("B/op"), len(s.Values)); got != "100 100 20 40 8 5" {
		t.Error(got)
	}
}
