package records

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/perf/benchfmt"

	"example.com/gridlab/bench/internal/sys/textio"
)

// written returns the text of a run in which each benchmark has the rounds that are given.
func written(t *testing.T, complete bool, rounds map[string][]int, outcomes ...Outcome) string {
	t.Helper()
	folder, err := Create(t.TempDir(), NewRun("test"))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.Sorted(maps.Keys(rounds)) {
		for _, round := range rounds[name] {
			values := []benchfmt.Value{{Value: float64(round), Unit: "x/op"}}
			err = errors.Join(err, folder.Add(Sample{Package: "p", Name: name, Round: round, IsPlain: round%3 == 1, IsLate: round == 2, Iterations: 1, Values: values}))
		}
	}
	for _, outcome := range outcomes {
		err = errors.Join(err, folder.Drop(outcome))
	}
	err = errors.Join(err, folder.Close(complete))
	text, errRead := os.ReadFile(filepath.Join(folder.Dir, SamplesFile))
	if err := errors.Join(err, errRead); err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestJoinedRunsKeepTheirRoundsAndTheirFailures(t *testing.T) {
	failure := Outcome{Package: "p", Benchmark: "BenchmarkC", Status: Failed, Reason: "    a_test.go:7: --- FAIL: 1 2 ns/op\n"}
	first := written(t, true, map[string][]int{"BenchmarkA": {1, 2, 3}, "BenchmarkB": {1, 3}}, failure)
	second := written(t, true, map[string][]int{"BenchmarkA": {7}, "BenchmarkB": {7, 8}})
	for name, c := range map[string]struct{ text, want string }{
		"two runs":           {first + second, "[1 3 7] [1 3 7] true; complete true, failed 1, damaged 0"},
		"from Windows":       {strings.ReplaceAll(second+first, "\n", "\r\n"), "[7 1 3] [7 1 3] true; complete true, failed 1, damaged 0"},
		"a stopped one":      {written(t, false, nil) + second, "[7] [7] true; complete false, failed 0, damaged 0"},
		"one that is cut":    {strings.TrimSuffix(second, "#gridlab end\n"), "[7] [7] true; complete false, failed 0, damaged 0"},
		"go test after it":   {second + "BenchmarkA 1 9 x/op\n", "[7 9] [7 8] false; complete true, failed 0, damaged 0"},
		"the same run twice": {second + second, "[7] [7] true; complete true, failed 0, damaged 3"},
		"a damaged failure":  {strings.Replace(first, `"}`, "", 1), "[1 3] [1 3] true; complete true, failed 0, damaged 1"},
	} {
		file, err := Read(textio.NewReader("f", strings.NewReader(c.text)))
		if err != nil {
			t.Fatal(err)
		}
		a, b, paired := Pair(file.Benchmarks[0].Samples["x/op"], file.Benchmarks[1].Samples["x/op"])
		got := fmt.Sprintf("%v %v %v; complete %v, failed %d, damaged %d", a, b, paired, file.Run.Complete, len(file.Run.Failures()), len(file.Damage))
		if got != c.want || len(file.Run.Outcomes) > 0 && file.Run.Outcomes[0] != failure {
			t.Errorf("%s: %s, %v", name, got, file.Run.Outcomes)
		}
	}
}

func TestEachRoundKeepsItsLayout(t *testing.T) {
	text := written(t, true, map[string][]int{"BenchmarkA": {1, 2, 4}}) + written(t, true, map[string][]int{"BenchmarkA": {3}})
	file, err := Read(textio.NewReader("f", strings.NewReader(text)))
	if err != nil {
		t.Fatal(err)
	}
	var isPlain []bool
	for _, round := range file.Benchmarks[0].Samples["x/op"].Rounds {
		isPlain = append(isPlain, round.IsPlain)
	}
	if !slices.Equal(isPlain, []bool{true, false, true, false}) {
		t.Errorf("%v from\n%s", isPlain, text)
	}
}

func TestOnlyTheMarkedSampleIsLate(t *testing.T) {
	text := written(t, true, map[string][]int{"BenchmarkA": {2, 3}, "BenchmarkB": {3}})
	file, err := Read(textio.NewReader("f", strings.NewReader(text)))
	if err != nil {
		t.Fatal(err)
	}
	a, b := file.Benchmarks[0].Samples["x/op"], file.Benchmarks[1].Samples["x/op"]
	if len(a.Late) != 1 || !a.Late[a.Rounds[0]] || len(b.Late) > 0 {
		t.Errorf("%v and %v from\n%s", a.Late, b.Late, text)
	}
}

func TestOnlyTheFreshRoundsOfASuspectCount(t *testing.T) {
	run := func(id, mark string) string {
		return "#gridlab start " + id + "\n" + RunKey + ": " + id + "\n#gridlab round 1\nBenchmarkA 1 1 B/op\n#gridlab round 11\nBenchmarkA 1 2 B/op\n" + mark + "\n#gridlab end\n"
	}
	const mark = `#gridlab confirmed {"package":"","benchmark":"BenchmarkA","after":10}`
	for text, want := range map[string]string{
		run("a", mark):                  "[2] true",
		run("a", mark) + run("b", mark): "[2 2] true",
		run("a", mark) + run("b", ""):   "[2 1 2] false",
		mark + "\nBenchmarkA 1 1 B/op":  "[1] false",
	} {
		file, err := Read(textio.NewReader("f", strings.NewReader(text)))
		if err != nil || len(file.Damage) > 0 {
			t.Fatal(err, file.Damage)
		}
		if b := file.Benchmarks[0]; fmt.Sprint(b.Samples[UnitBytes].Values, b.Confirmed) != want {
			t.Errorf("%+v from\n%s", b, text)
		}
	}
}
