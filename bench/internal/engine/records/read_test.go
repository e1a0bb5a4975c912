package records

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/gridlab/bench/internal/sys/textio"
)

const clean = `goos: linux
pkg: a/b
cpu: Fast
BenchmarkX/n=1-8   	     100	        12.5 ns/op	       0 B/op
BenchmarkX/n=1-8   	     100	           0 ns/op	       8 B/op
pkg: a/c
BenchmarkY-8 5 7 ns/op
PASS
ok  	a/c	1.2s
`

func read(text string) (*File, error) { return Read(textio.NewReader("f", strings.NewReader(text))) }

func summary(f *File) string {
	text := fmt.Sprint(f.Config["cpu"], f.Damage)
	for _, b := range f.Benchmarks {
		values := map[string][]float64{}
		for unit, series := range b.Samples {
			values[unit] = series.Values
		}
		text += fmt.Sprintf("{%s %s %v %v}", b.Package, b.Name, b.Units, values)
	}
	return text
}

func eachLine(text string, dress func(string) string) (dressed string) {
	for line := range strings.Lines(text) {
		dressed += dress(strings.TrimSuffix(line, "\n")) + "\n"
	}
	return dressed
}

// asEvents splits every line between two events, as go test -json may.
func asEvents(text string) string {
	pkg := "a/b"
	return eachLine(text, func(line string) string {
		if line == "pkg: a/c" {
			pkg = "a/c"
		}
		event := func(output string) string {
			encoded, _ := json.Marshal(map[string]string{"Action": "output", "Package": pkg, "Output": output})
			return string(encoded)
		}
		return event(line[:len(line)/2]) + "\n" + event(line[len(line)/2:]+"\n")
	})
}

func prefixed(prefix, text string) string {
	return eachLine(text, func(line string) string { return prefix + line })
}

func TestDressedFilesReadAsTheCleanOne(t *testing.T) {
	const want = "[Fast] []{a/b BenchmarkX/n=1-8 [sec/op B/op] map[B/op:[0 8] sec/op:[1.2500000000000001e-08 0]]}{a/c BenchmarkY-8 [sec/op] map[sec/op:[7.000000000000001e-09]]}"
	for name, text := range map[string]string{
		"clean":      clean,
		"indented":   prefixed("    ", clean),
		"timestamps": prefixed("2026-01-02T03:04:05.1234567Z ", clean),
		"bracketed":  prefixed("[12:00:01]", clean),
		"job names":  prefixed("Benchmark\tRun Benchmarks\t2026-01-02T03:04:05Z ", clean),
		"colours": eachLine(clean, func(line string) string {
			return "\x1b[1;32m" + strings.Replace(line, "100", "\x1b[0m100", 1) + "\x1b[K"
		}),
		"json":                asEvents(clean),
		"stamped json":        prefixed("2026-01-02T03:04:05Z ", asEvents(clean)),
		"verbose":             "Benchmarking now\nBenchmark results:\nBenchmarkX\nBenchmarkX/n=1\n" + clean + "--- BENCH: BenchmarkY-8\nBenchmarkZ\n--- SKIP: BenchmarkZ\n",
		"printing a count":    strings.Replace(clean, "Y-8 5", "Y-8 \t100\n7 items\n   5", 1),
		"no newline":          strings.Replace(clean, "Y-8 5 7", "Y-8 \txx   5\t  7", 1),
		"verbose, no newline": strings.Replace(clean, "BenchmarkY-8 5 7", "xxBenchmarkY-8 \t   5\t  7", 1),
		"printing":            strings.Replace(clean, "Y-8 5", "Y-8 \t2026/01/02 hello\nworld\n   5", 1),
	} {
		if f, err := read(text); err != nil || summary(f) != want {
			t.Errorf("%s: %s, %v", name, summary(f), err)
		}
	}
}

func TestDamageIsReportedWithItsLine(t *testing.T) {
	for _, line := range []string{
		"BenchmarkY-8 5 7", "BenchmarkY-8 5", "BenchmarkY-8 5 7 ns/o", "BenchmarkY-8 x 7 ns/op", "BenchmarkY-8 5 7,5 ns/op", "BenchmarkY-8 5 NaN ns/op",
		"BenchmarkY-8 5 +Inf ns/op", "BenchmarkY-8 5 -7 ns/op", "enchmarkY-8 5 7 ns/op", "BenchmarkY-8 garbage", "--- FAIL: BenchmarkY-8", "panic: oops",
		"BenchmarkY-8 \t--- FAIL: BenchmarkY-8", `{"Action":"output","Outp`, "BenchmarkY-8 5 7 ns/op" + strings.Repeat(" 1 x", 20_000),
		"BenchmarkY-8 5 7 ns/opBenchmarkY-8 5 7 ns/op", "BenchmarkY-8 \t 5\t 7 ns/opBenchmarkZ-8 \t 5\t 7 ns/op",
	} {
		if f, err := read(clean + line + "\n"); err != nil || len(f.Damage) != 1 || !strings.HasPrefix(f.Damage[0].Error(), "f:10: ") {
			t.Errorf("%.50q: %v, %v", line, f.Damage, err)
		}
	}
}

func TestOnlyOneWholeRunIsPaired(t *testing.T) {
	for text, want := range map[string]string{
		RunKey + ": a\n" + clean:                            "a",
		clean + RunKey + ": a\n" + clean:                    "",
		RunKey + ": a\n" + clean + RunKey + ": b\n" + clean: "",
	} {
		if f, _ := read(text); f.RunID() != want {
			t.Errorf("got %q, want %q", f.RunID(), want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{clean, asEvents(clean), prefixed("\x1b[0m12:00 ", clean), "Unit x better=higher\nBenchmarkX \thi\n1 2 ns/op"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := read(text)
		if err != nil {
			return
		}
		for _, b := range file.Benchmarks {
			for _, unit := range b.Units {
				if v := b.Samples[unit].Values[0]; math.IsNaN(v) || math.IsInf(v, 0) {
					t.Errorf("%s has %v %s", b.Name, v, unit)
				}
			}
		}
	})
}

func TestConfigurationTellsBenchmarksApartUpToItsLimit(t *testing.T) {
	const line = "BenchmarkX 1 5 ns/op\n"
	f, err := read("commit: a\nmode: fast\n" + line + "mode: slow\n" + line + "mode: fast\n" + line)
	if err != nil || len(f.Benchmarks) != 2 || len(f.Benchmarks[0].Samples[UnitTime].Values) != 2 || fmt.Sprint(f.Varying) != "[mode]" {
		t.Errorf("%s, %v, %v", summary(f), f.Varying, err)
	}
	keys := ""
	for i := range MaxConfigKeys + 1 {
		keys += fmt.Sprintf("k%d: v\n", i)
		if f, _ := read(keys + line); len(f.Damage) != i/MaxConfigKeys {
			t.Errorf("%d keys: %v", i+1, f.Damage)
		}
	}
}
