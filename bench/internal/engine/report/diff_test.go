package report

import (
	"regexp"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/gate"
)

func diffOf(t *testing.T, before, after string) *gate.Diff {
	t.Helper()
	d, err := gate.Compare(analyse(t, strings.Repeat(before+"\n", 6), nil).File, analyse(t, strings.Repeat(after+"\n", 6), nil).File)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestADiffShowsEachFigureInItsPlace(t *testing.T) {
	d := diffOf(t, "BenchmarkA 1 100 ns/op 8 MB/s", "BenchmarkA 1 125 ns/op 10 MB/s")
	var text strings.Builder
	Diff{Diff: d, Decision: d.Decide(gate.Threshold{Fraction: 0.05, IsSet: true})}.writeText(&text)
	for _, want := range []string{`A +100 ns +±0% +125 ns +±0% +\+25.0% .*slower`, `A +7.629Mi .* 9.537Mi .*better`, `regression: .*BenchmarkA sec/op \+25.0%\n$`} {
		if !regexp.MustCompile(want).MatchString(text.String()) {
			t.Errorf("no %s in\n%s", want, text.String())
		}
	}
}
