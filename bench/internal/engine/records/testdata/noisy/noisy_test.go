// Package noisy has healthy benchmarks that print and log what looks like structure.
// Each reports 7 marks/op.
package noisy

import (
	"fmt"
	"log"
	"os"
	"testing"
)

var texts = map[string]string{
	"Path":    "opened /var/op/data 12 B/op\n",
	"Dots":    "...",
	"Digits":  "42",
	"Package": "pkg: cache\n",
	"Key":     "size: 12\n",
	"Fail":    "1 of 2 would FAIL\nFAIL\n",
	"Pass":    "PASS\n",
	"Name":    "BenchmarkOther is next\n",
	"Lines":   "first\n\n  second 3 4\ngoarch: mips\n",
}

func each(b *testing.B, say func(b *testing.B, text string)) {
	for name, text := range texts {
		b.Run(name, func(b *testing.B) {
			say(b, text)
			for range b.N {
			}
			b.ReportMetric(7, "marks/op")
		})
		b.Run(name+"Loop", func(b *testing.B) {
			say(b, text)
			for b.Loop() {
			}
			b.ReportMetric(7, "marks/op")
		})
	}
}

func BenchmarkLogs(b *testing.B) { each(b, func(b *testing.B, text string) { b.Log(text) }) }

func BenchmarkLogsAResult(b *testing.B) {
	b.Log("seen:\nBenchmarkFake-2   \t     100\t        12.50 ns/op\n--- FAIL: BenchmarkFake\ngoos: plan9\ngoarch: mips")
	b.ReportMetric(7, "marks/op")
}

func BenchmarkPrints(b *testing.B) { each(b, func(_ *testing.B, text string) { fmt.Print(text) }) }

func BenchmarkPackageLog(b *testing.B) {
	log.New(os.Stderr, "", log.LstdFlags|log.Lshortfile).Print("took 5 ns/op")
	b.ReportMetric(7, "marks/op")
}

func BenchmarkWithoutTime(b *testing.B) {
	fmt.Println("ready")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(7, "marks/op")
}

func BenchmarkSkips(b *testing.B) { b.Skip("FAIL") }

func BenchmarkFails(b *testing.B) {
	if os.Getenv("NOISY_FAIL") == "" {
		b.SkipNow()
	}
	fmt.Print("so far")
	b.Fatal("broken")
}
