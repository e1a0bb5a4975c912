package report

import (
	"regexp"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/table"
)

func diffOf(t *testing.T, before, after string) *table.Diff {
	t.Helper()
	d, err := table.Compare(analyse(t, strings.Repeat(before+"\n", 6), nil).File, analyse(t, strings.Repeat(after+"\n", 6), nil).File)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestADiffShowsEachFigureInItsPlace(t *testing.T) {
	d := diffOf(t, "BenchmarkA 1 100 ns/op 8 MB/s", "BenchmarkA 1 125 ns/op 10 MB/s")
	var text strings.Builder
	Diff{Diff: d, Decision: d.Decide(table.Threshold{Fraction: 0.05, IsSet: true})}.Page().writeText(&text)
	for _, want := range []string{`A +100 ns +±0% +125 ns +±0% +\+25.0% .*slower`, `A +7.629Mi .* 9.537Mi .*better`, `regression: .*BenchmarkA sec/op \+25.0%\n$`} {
		if !regexp.MustCompile(want).MatchString(text.String()) {
			t.Errorf("no %s in\n%s", want, text.String())
		}
	}
}

func TestEveryFormOfADiff(t *testing.T) {
	const name = "<img>|_@x"
	d := diffOf(t, "pkg: p\nBenchmarkA 1 100 ns/op 0 allocs/op\nBenchmarkB/"+name+" 1 100 ns/op", "pkg: p\nBenchmarkA 1 100 ns/op 1 allocs/op\nBenchmarkB/"+name+" 1 400 ns/op")
	diff := Diff{Diff: d, Decision: d.Decide(table.Threshold{Fraction: 0.05, IsSet: true})}
	for format, wants := range map[Format][]string{
		Text:     {`geomean +\+100.0%`, ` 6  same\n`, `regression: BenchmarkA allocs/op \+∞% \(p\)`},
		Markdown: {`^### Benchmarks: 2 worse, 1 same`, `\| B/&lt;img>\\\|\\_@\x{200b}x \| sec/op \| 100 ns \| 400 ns \| \+300.0% `, `not paired`},
		JSON:     {`"old": 0,\s+"new": 1,\s+"ratio": null,\s+"low": null,\s+"high": null,\s+"samples": 6,\s+"verdict": "worse"`, `"format": 1,`},
	} {
		var out strings.Builder
		err := diff.Page().Write(&out, format)
		for _, want := range wants {
			if err != nil || !regexp.MustCompile(want).MatchString(out.String()) {
				t.Errorf("%v; no %s in\n%s", err, want, out.String())
			}
		}
	}
	var page strings.Builder
	if err := diff.Page().WriteHTML(&page); err != nil || strings.Contains(page.String(), "<img") || !regexp.MustCompile(`(?s)What changed.*&lt;img.*pkg: p`).MatchString(page.String()) {
		t.Errorf("%v\n%s", err, page.String())
	}
}
