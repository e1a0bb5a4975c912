package odd

import (
	"flag"
	"fmt"
	"os"
	"testing"
	"time"
)

var offset = flag.Int("offset", 0, "is added to each id")

func BenchmarkOdd(b *testing.B) {
	for id, name := range []string{"a", "a", "a/b", "(x|y [*", "size-8", "", "µ\x00"} {
		b.Run(name, func(b *testing.B) {
			const fake = "BenchmarkOdd/a 9\t 9 ns/op\t 9 id\t 9 B/op\t 9 allocs/op"
			fmt.Print("--- FAIL: BenchmarkOdd\nPASS\n", fake, "\nno newline 12")
			b.Log("\n" + fake)
			b.ReportMetric(float64(*offset+id), "id")
		})
	}
}

func BenchmarkBad(b *testing.B) {
	b.Run("fatal", func(b *testing.B) { b.Fatal("no luck") })
	b.Run("panic", func(*testing.B) { panic("oops") })
	b.Run("exit", func(*testing.B) { os.Exit(0) })
	b.Run("hang", func(*testing.B) { time.Sleep(time.Hour) })
	b.Run("skip", func(b *testing.B) { b.Skip("not today") })
	b.Run("late", func(b *testing.B) {
		if b.N > 1 {
			b.Fatal("only when it runs for longer")
		}
	})
	b.Run("quits", func(b *testing.B) {
		if b.N > 1 {
			os.Exit(0)
		}
	})
	b.Run("fine", func(*testing.B) {})
}

func BenchmarkLate(b *testing.B) {
	late := func(name string, fault func(*testing.B)) {
		b.Run(name, func(b *testing.B) {
			if b.N > 2 {
				fault(b)
			}
		})
	}
	late("first", func(b *testing.B) { b.ReportMetric(1, "id") })
	late("fatal", func(b *testing.B) { b.Fatal("too long") })
	late("panic", func(*testing.B) { panic("oops") })
	late("exit", func(*testing.B) { os.Exit(0) })
	late("last", func(b *testing.B) { b.ReportMetric(2, "id") })
}

func BenchmarkLateParent(b *testing.B) {
	done := 0
	b.Run("sub", func(b *testing.B) { done = b.N })
	if done > 2 {
		b.Fatal("its work is wrong")
	}
}

func BenchmarkLatePanic(b *testing.B) {
	done := 0
	b.Run("sub", func(b *testing.B) { done = b.N })
	if done > 2 {
		panic("after its sub-benchmark")
	}
}

func BenchmarkLateLast(b *testing.B) { b.ReportMetric(3, "id") }

func BenchmarkState(b *testing.B) {
	filled := 0.0
	b.Run("fills", func(*testing.B) { filled = 7 })
	b.Run("reads", func(b *testing.B) {
		for b.Loop() {
			_ = fmt.Sprint(filled)
		}
		b.ReportMetric(filled, "filled")
	})
}

// BenchmarkPath stands for one whose socket has no room for a path longer than -offset.
func BenchmarkPath(b *testing.B) {
	if len(os.TempDir()) > int(*offset) {
		b.Fatal("bind: invalid argument")
	}
}
