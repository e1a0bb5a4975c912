package report

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/table"
)

// gated compares two files, and holds them to thresholds. It allows what is named Known.
func gated(t *testing.T, thresholds, before, after string) Page {
	t.Helper()
	gate := table.Gate{Allowed: []*regexp.Regexp{regexp.MustCompile("Known")}}
	d, err := table.Compare(analyse(t, before, nil).File, analyse(t, after, nil).File)
	if err != nil || thresholds != "" && gate.Thresholds.Set(thresholds) != nil {
		t.Fatal(err)
	}
	decision, err := d.Decide(gate)
	if err != nil {
		t.Fatal(err)
	}
	return Diff{Diff: d, Decision: decision}.Page()
}

func sixTimes(lines string) string { return strings.Repeat(lines+"\n", 6) }

const asHTML Format = "html"

func written(t *testing.T, p Page, format Format) string {
	t.Helper()
	var out strings.Builder
	write := func() error { return p.Write(&out, format) }
	if format == asHTML {
		write = func() error { return p.WriteHTML(&out) }
	}
	if err := write(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func expect(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if pattern, absent := strings.CutPrefix(pattern, "! "); regexp.MustCompile(pattern).MatchString(text) == absent {
			t.Errorf("%s should match: %v, in\n%.3000s", pattern, !absent, text)
		}
	}
}

func TestABenchmarkHasOneRow(t *testing.T) {
	p := gated(t, "5%",
		sixTimes("BenchmarkAlpha 1 100 ns/op 8 MB/s 64 B/op 2 allocs/op\nBenchmarkBeta 1 100 ns/op 64 B/op 2 allocs/op 7 hits/op\nBenchmarkGamma 1 9 B/op\nBenchmarkKnown 1 1 ns/op"),
		sixTimes("BenchmarkAlpha 1 125 ns/op 6.4 MB/s 64 B/op 2 allocs/op\nBenchmarkBeta 1 100 ns/op 64 B/op 1 allocs/op 7 hits/op\nBenchmarkGamma 1 9 B/op\nBenchmarkKnown 1 2 ns/op"))
	expect(t, written(t, p, Text),
		`Alpha +100 ns +±0% +125 ns +±0% +\+25.0% .* 6  slower +B/s 7.629Mi → 6.104Mi \(-20.0%, worse\)\n`,
		`Beta .* same +allocs/op 2 → 1 \(-50.0%, better\); hits/op 7 → 7 \(\+0.0%, same\)\n`, `Gamma +9 B/op +±0% +9 B/op`, `Known .* slower, allowed\n`, `! 64`,
		`geomean +\+35.7% +\[\+35.7%, \+35.7%\]\n`, `\n2 slower, no change found in 2 \(within ±0.0%\); 1 better in allocs/op; geomean \+35.7% \[.*\]\n`, `\nregression: BenchmarkAlpha sec/op \+25.0%\n`,
		`\nfailed: 1 benchmark is significantly worse by more than 5%; 1 allowed\n$`, `! \x1b`)
	for _, format := range []Format{Markdown, asHTML} {
		text := written(t, p, format)
		for _, name := range []string{"Alpha", "Beta", "Gamma", "Known"} {
			if count := strings.Count(text, name); count != 1 {
				t.Errorf("the %s names %s %d times", format, name, count)
			}
		}
	}
	expect(t, written(t, p, JSON), `"gate": "failed"`, `(?s)("unit".*){10}`, `"regression": false,\s+"allowed": true`)
}

func TestZeroAllocationsDoNotCountAsDecidedBenchmarks(t *testing.T) {
	noisy := strings.Repeat("BenchmarkA 1 93 ns/op 0 B/op 0 allocs/op\nBenchmarkA 1 107 ns/op 0 B/op 0 allocs/op\n", 4)
	p := gated(t, "5%", noisy, noisy)
	expect(t, written(t, p, Text), `\nno change found in 1 \(within ±9.9%\)\npassed: none of 1 benchmark .*; the largest slowdown not ruled out is \+\d+\.\d%, in BenchmarkA\n$`, `! allocs`)
}

func TestTextCountsTheUnreachedFunctionsThatItHasNoRoomFor(t *testing.T) {
	p := gated(t, "", sixTimes("BenchmarkA 1 1 ns/op"), sixTimes("BenchmarkA 1 1 ns/op"))
	for i := range 20 {
		p.Unreached = append(p.Unreached, fmt.Sprint("m.F", i+1))
	}
	expect(t, written(t, p, Text), `reaches m.F20\n`, `! more functions`)
	p.Unreached = append(p.Unreached, "m.F21")
	expect(t, written(t, p, Text), `reaches m.F19\nno benchmark reaches 2 more functions;`, `! m.F2[01]`)
}

func TestColourIsOnlyForVerdicts(t *testing.T) {
	p := gated(t, "5%", sixTimes("Benchmark_slower 1 100 ns/op\nBenchmarkB/faster 1 100 ns/op"), sixTimes("Benchmark_slower 1 50 ns/op\nBenchmarkB/faster 1 200 ns/op"))
	var coloured strings.Builder
	p.WriteText(&coloured, true)
	expect(t, coloured.String(), `  _slower .*\x1b\[32mfaster\x1b\[0m\n`, `  B/faster .*\x1b\[31mslower\x1b\[0m\n`, `\n\x1b\[31mfailed: `)
	if plain := regexp.MustCompile(`\x1b\[\d+m`).ReplaceAllString(coloured.String(), ""); plain != written(t, p, Text) {
		t.Errorf("colour changed the layout:\n%s", plain)
	}
}

func TestNamesStayText(t *testing.T) {
	const name = "<img>|_@x#12:smile:tada:GH-7,https://www.example.com"
	p := gated(t, "5%", sixTimes("pkg: p\nBenchmarkA 1 100 ns/op 0 allocs/op\nBenchmarkB/"+name+" 1 100 ns/op"), sixTimes("pkg: p\nBenchmarkA 1 100 ns/op 1 allocs/op\nBenchmarkB/"+name+" 1 400 ns/op"))
	markdown := written(t, p, Markdown)
	expect(t, markdown, `^### Benchmarks: failed \(1 slower, no change found in 1 \(within ±0.0%\); 1 worse in allocs/op; geomean .*\)`, `not paired`, `! <img|@x|#12|:smile:|:tada:|GH-7|://|www\.`)
	expect(t, strings.ReplaceAll(markdown, "\u200b", ""), `\| B/&lt;img>\\\|\\_@x#12:smile:tada:GH-7,https://www.example.com \| 100 ns \| 400 ns \| \+300.0% `)
	expect(t, written(t, p, asHTML), `! <img`, `&lt;img`)
	expect(t, written(t, p, Text), `regression: BenchmarkA allocs/op \+∞% \(p\)`)
	expect(t, written(t, p, JSON), `"old": 0,\s+"new": 1,\s+"ratio": null,\s+"low": null,\s+"high": null,\s+"samples": 6,\s+"verdict": "worse"`, `"format": 1,`)
}

// suite makes so many benchmarks of each kind. The later ones change more.
func suite(counts map[string]int, padding int) (before, after string) {
	var sides [2]strings.Builder
	for name, count := range counts {
		for i := range count * 6 {
			step, sign := float64(i/6), float64(i%2*2-1)
			time := map[string]float64{"Slow": 20000 + 10*step, "Fast": 5000 - step, "Same": 10000, "Noisy": 10000 + sign*(5000+step), "Unsure": 10000 + sign*(700+step/100), "Added": 1}[name]
			line := fmt.Sprintf("Benchmark%s/%s%d/x 1", name, strings.Repeat("é*", padding), i/6)
			if fmt.Fprintln(&sides[1], line, time, "ns/op"); name != "Added" {
				fmt.Fprintln(&sides[0], line, "10000 ns/op")
			}
		}
	}
	return sides[0].String(), sides[1].String()
}

func TestACommentLeadsWithWhatMattersMost(t *testing.T) {
	before, after := suite(map[string]int{"Same": 2, "Fast": 2, "Unsure": 2, "Noisy": 2, "Slow": 2}, 0)
	expect(t, written(t, gated(t, "5%", before, after), Markdown), `! Left out|Not all fits`,
		`(?s)^### Benchmarks: failed .*cannot judge.*Regressions: 2.*Slow/1.*Slow/0.*judged: 2.*Noisy/1.*Noisy/0.*Undecided: 2.*Unsure/1.*Gains: 2.*Fast/1.*Fast/0.*<details><summary>Same: 2`)
	expect(t, written(t, gated(t, "", before, after), Markdown), `(?s)^### Benchmarks: 2 slower, 2 faster, no change found in 4 \(within ±10.2%\), 2 unclear; geomean \+0.0% \[-10.5%, \+11.7%\]\n.*Regressions: 2.*Undecided: 4.*Gains: 2`)
}

func TestACommentAlwaysFitsAndFoldsNoDoubt(t *testing.T) {
	for _, c := range []struct {
		counts  map[string]int
		padding int
		// everyDoubt is true if there is room for them all.
		everyDoubt bool
	}{
		{map[string]int{"Slow": 1500, "Fast": 1500}, 0, true},
		{map[string]int{"Slow": 1000, "Fast": 500, "Same": 500, "Noisy": 300, "Unsure": 300, "Added": 1000}, 10, true},
		{map[string]int{"Slow": 30, "Fast": 30, "Noisy": 3000, "Unsure": 30}, 10, false},
		{map[string]int{"Slow": 30, "Fast": 30, "Same": 30, "Noisy": 30, "Unsure": 30, "Added": 30}, 2000, false},
	} {
		before, after := suite(c.counts, c.padding)
		text := written(t, gated(t, "5%", before, after), Markdown)
		if len(text) > 65536 || len(text) < 40000 || strings.Count(text, "<details>") != strings.Count(text, "</details>") {
			t.Errorf("%v: %d bytes", c, len(text))
		}
		expect(t, text, `\| Slow/`, `\| Fast/`, `Not all fits`)
		// What is not shown is counted.
		regressions := regexp.MustCompile(`(?s)#### Regressions.*?_Left out: (\d+) more`).FindStringSubmatch(text)
		if left, _ := strconv.Atoi(regressions[1]); left+strings.Count(regressions[0], "| Slow/") != c.counts["Slow"] {
			t.Errorf("%v: %d regressions are left out", c, left)
		}
		open := regexp.MustCompile(`(?s)<details>.*?</details>`).ReplaceAllString(text, "")
		for _, doubt := range []string{" Noisy", " Unsure"} {
			if shown := strings.Count(open, doubt); shown != strings.Count(text, doubt) || c.everyDoubt && shown != c.counts[doubt[1:]] {
				t.Errorf("%v: %d of%s are shown", c, shown, doubt)
			}
		}
	}
}

func TestThePageDrawsEachChangeAgainstItsThreshold(t *testing.T) {
	before, after := suite(map[string]int{"Same": 1, "Fast": 1, "Noisy": 1, "Slow": 2}, 0)
	page := written(t, gated(t, "5%", before, after), asHTML)
	expect(t, page, `(?s)<tbody>.*Slow/1.*Slow/0.*Same/0.*Fast/0`, `! (src|href)="http|ZgotmplZ`)
	place := func(name string) (limit, low, high, change float64) {
		row := regexp.MustCompile(`>` + name + `/0.*<u style="left: (.*?)%.*<b style="left: (.*?)%; width: (.*?)%.*<i style="left: (.*?)%`).FindStringSubmatch(page)
		if _, err := fmt.Sscan(strings.Join(row[1:], " "), &limit, &low, &high, &change); err != nil {
			t.Fatal(err)
		}
		return limit, low, low + high, change
	}
	for name, isRight := range map[string]func(limit, low, high, change float64) bool{
		"Slow":  func(limit, low, _, change float64) bool { return 50 < limit && limit < low && change < 100 },
		"Same":  func(_, _, _, change float64) bool { return change == 50 },
		"Fast":  func(_, _, high, change float64) bool { return 0 < change && high < 50 },
		"Noisy": func(limit, low, high, change float64) bool { return low < change && change < limit && limit < high },
	} {
		if !isRight(place(name)) {
			t.Error(name, fmt.Sprint(place(name)))
		}
	}
	digest := sha256.Sum256([]byte(regexp.MustCompile(`(?s)<script>(.*)</script>`).FindStringSubmatch(page)[1]))
	if !strings.Contains(html.UnescapeString(page), "script-src 'sha256-"+base64.StdEncoding.EncodeToString(digest[:])+"'") {
		t.Error("the page's policy forbids its script")
	}
}
