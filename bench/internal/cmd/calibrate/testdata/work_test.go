package work

import (
	"sync/atomic"
	"testing"
)

var (
	sink atomic.Uint64
	kept *node
)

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
