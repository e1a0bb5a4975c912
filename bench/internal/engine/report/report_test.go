package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/engine/records"
	"example.com/gridlab/bench/internal/engine/table"
	"example.com/gridlab/bench/internal/sys/textio"
)

func analyse(t *testing.T, text string, run *records.Run) *table.Ranking {
	t.Helper()
	file, err := records.Read(textio.NewReader("f", strings.NewReader(text)))
	if err != nil {
		t.Fatal(err)
	}
	if run != nil {
		file.Run = *run
	}
	r, err := table.Rank(file, table.Scheme{Contender: "/impl", Size: "/n", Case: "/case", Packages: []string{""}, UsualSize: 1000})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// samples has "slow" grow as n², and "fast" and its twin as n, under a drifting clock.
func samples(fast string) string {
	random := rand.New(rand.NewPCG(1, 2))
	text := records.RunKey + ": x\n"
	for range 10 {
		clock := 1 + random.Float64()
		for _, n := range []float64{100, 1000} {
			for i, name := range []string{"slow", fast, "twin"} {
				time := math.Pow(n, float64(2-min(i, 1))) * clock * (1 + random.Float64()/100)
				text += fmt.Sprintf("BenchmarkSort/case=up/n=%v/impl=%s 1 %v ns/op 64 B/op\n", n, name, time)
			}
		}
	}
	return text
}

func TestTextNamesTheWinner(t *testing.T) {
	run := &records.Run{
		Complete: true,
		Controls: []*records.Control{{Benchmark: "BenchmarkC", First: []float64{100, 100, 100, 100}, Second: []float64{110, 110, 110, 110}}},
		Outcomes: []records.Outcome{{Benchmark: "BenchmarkSort/case=up/n=100/impl=shy", Status: records.Skipped, Reason: "no AVX2"}},
	}
	var text strings.Builder
	Ranking(analyse(t, samples("fast"), run)).WriteText(&text, false)
	for _, want := range []string{
		`Sort: a tie of (fast and twin|twin and fast) \(up n=1000\)`, `(99\d|1,00\d)× \[.*\] as fast as slow\n`, `as fast as (fast|twin) \(tie\)`,
		`slow .* slower .* 64 B`, `shy +skipped: no AVX2`, `slow +2\.00`, `twin +1\.00\n`, `Noise floor: ±10\.0%`,
	} {
		if !regexp.MustCompile(want).MatchString(text.String()) {
			t.Errorf("no %s in\n%s", want, text.String())
		}
	}
}

func TestEveryFormListsTheLostCases(t *testing.T) {
	r := analyse(t, samples("fast")+strings.Repeat("BenchmarkSort/case=up/n=100/impl=small 1 50 ns/op\n", 10), nil)
	var text, page, markdown strings.Builder
	Ranking(r).WriteText(&text, false)
	Ranking(r).WriteSummary(&markdown)
	if err := Ranking(r).WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	for _, got := range []string{text.String(), page.String(), markdown.String()} {
		if !regexp.MustCompile(`up n=100 to small by \d\.\d\d×`).MatchString(got) {
			t.Errorf("no lost case in\n%s", got)
		}
	}
}

func TestEachChartHasItsOwnName(t *testing.T) {
	// A case without the usual size puts every size among the headline cases.
	r := analyse(t, samples("fast")+strings.Repeat("BenchmarkSort/case=odd/n=7/impl=fast 1 50 ns/op\n", 10), nil)
	var names []string
	err := WriteProblem(io.Discard, r, r.Problems[0], func(name string, _ []byte) (string, error) {
		names = append(names, name)
		return name, nil
	})
	if want := []string{"sort-up-n-100", "sort-up-n-1000", "sort-odd-n-7", "sort-up-growth"}; err != nil || !slices.Equal(names, want) {
		t.Errorf("got %q, %v; want %q", names, err, want)
	}
}

func TestTextFromFilesStaysText(t *testing.T) {
	const markup = `<script>alert("x")<img>`
	r := analyse(t, "cpu: "+markup+"\n"+strings.ReplaceAll(samples(markup), "case=up", "case="+markup), &records.Run{Command: markup, Ideas: map[string]string{markup: markup}})
	var page, markdown strings.Builder
	if err := Ranking(r).WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	Ranking(r).WriteSummary(&markdown)
	chart, err := growthChart(r.Problems[0], r.Problems[0].Growth[0])
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{page.String(), markdown.String(), string(chart)} {
		if strings.Contains(text, "<script") || !strings.Contains(text, "&lt;script") {
			t.Errorf("not escaped in %.200s", text)
		}
	}
	if found := regexp.MustCompile(`https?:|ZgotmplZ|src="[^d]`).FindString(page.String()); found != "" {
		t.Errorf("the page has %q", found)
	}
}

func TestOddFilesStillGetAPage(t *testing.T) {
	for _, text := range []string{
		"BenchmarkA-8 1 0 ns/op", "Benchmark 1 5 ns/op\nBenchmarkB/x 1 1e300 ns/op",
		"BenchmarkA/n=1/impl=a 1 0 ns/op\nBenchmarkA/n=1/impl=b 1 1 ns/op\nBenchmarkA/n=2/impl=b 1 1 ns/op\nBenchmarkA/n=2/impl=b-2 1 1 ns/op",
	} {
		var page strings.Builder
		if err := Ranking(analyse(t, text, nil)).WriteHTML(&page); err != nil || regexp.MustCompile(`NaN[ %×]|ZgotmplZ`).MatchString(page.String()) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestOtherProjectsNamesAndUnits(t *testing.T) {
	var text strings.Builder
	Ranking(analyse(t, "BenchmarkA/size-10 1 5 ns/op 3 req/s\nBenchmarkA/size-20 1 6 ns/op", nil)).WriteText(&text, false)
	if got := text.String(); !strings.Contains(got, "size-20") || !strings.Contains(got, "req/s") || strings.Contains(got, "fastest") {
		t.Error(got)
	}
}

func TestMediansAndIntervalsMatchBenchstat(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "bench.txt"), samples("fast")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	output, err := exec.Command("go", "tool", "benchstat", "-format", "csv", "-filter", ".unit:sec/op", path).Output()
	if err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(strings.NewReader(string(output)))
	reader.FieldsPerRecord = -1
	records, _ := reader.ReadAll()
	theirs := map[string][]string{}
	for _, record := range records {
		theirs[record[0]] = append(record, "", "")
	}
	for _, c := range analyse(t, text, nil).Problems[0].Cases {
		for _, row := range c.Cells {
			record := theirs[fmt.Sprintf("Sort/case=up/n=%d/impl=%s", c.N, row.Column)]
			if median, _ := strconv.ParseFloat(record[1], 64); median != row.Time().Center || "±"+record[2] != spread(row.Time().Summary) {
				t.Errorf("benchstat has %v, and we have %v", record, row.Time().Summary)
			}
		}
	}
}
