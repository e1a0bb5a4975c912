package work

import (
	"fmt"
	"os"
	"runtime"
	"sync/atomic"
	"testing"
	"time"
)

var (
	sink atomic.Uint64
	kept *node
)

// computeIf does the work that changes if it is told to, and otherwise thrice as much that does not.
func computeIf(b *testing.B, changing func() bool) {
	x := uint64(1)
	for range b.N {
		if changing() {
			repeat(func() { x = compute(x) })
		} else {
			x = spin(x, 300)
		}
	}
	sink.Store(x)
}

func always() bool { return true }

// The change shows only after the sub-benchmark before it.
func BenchmarkState(b *testing.B) {
	filled := false
	b.Run("fill", func(b *testing.B) { filled = true; b.ReportMetric(1, "ns/op") })
	b.Run("read", func(b *testing.B) { computeIf(b, func() bool { return filled }) })
}

func BenchmarkCompute(b *testing.B) {
	x := uint64(1)
	for b.Loop() {
		repeat(func() { x = compute(x) })
	}
	sink.Store(x)
}

func BenchmarkBranch(b *testing.B) {
	n, sum := uint64(1)<<30, uint64(0)
	for range b.N {
		repeat(func() {
			n = (n*48271)%(1<<31-1) + 1
			sum += branch(n)
		})
	}
	sink.Store(sum)
}

func BenchmarkAllocate(b *testing.B) {
	for b.Loop() {
		repeat(func() { kept = allocate() })
	}
}

func BenchmarkSleep(b *testing.B) {
	for range b.N {
		repeat(sleep)
	}
}

func BenchmarkParallel(b *testing.B) {
	b.RunParallel(func(pb *testing.PB) {
		x := uint64(1)
		for pb.Next() {
			repeat(func() { x = compute(x) })
		}
		sink.Store(x)
	})
}

var calls int

// The change shows only after a warm-up, which go test gets through before its last run.
func BenchmarkWarmUp(b *testing.B) {
	computeIf(b, func() bool { calls++; return calls > 10_000 })
}

// The change shows only if the benchmark sees every CPU.
func BenchmarkProcessors(b *testing.B) {
	whole := fmt.Sprint(runtime.NumCPU(), runtime.GOMAXPROCS(0)) == os.Getenv("WORK_PROCESSORS")
	computeIf(b, func() bool { return whole })
}

// On one CPU, the helper's work would be added to the benchmark's.
func BenchmarkBackground(b *testing.B) {
	ctx := b.Context()
	go func() {
		for ; ctx.Err() == nil; time.Sleep(4 * time.Millisecond) {
			sink.Store(spin(1, 20_000))
		}
	}()
	computeIf(b, always)
}

// Two of these cannot run at once.
func BenchmarkLock(b *testing.B) {
	lock, err := os.OpenFile(os.Getenv("WORK_LOCK"), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666)
	if err != nil {
		b.Fatal(err)
	}
	defer os.Remove(lock.Name())
	defer lock.Close()
	computeIf(b, always)
}
