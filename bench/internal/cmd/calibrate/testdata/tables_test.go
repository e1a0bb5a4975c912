//go:build tables

package work

import "testing"

// lookUp reads a table of so many bytes at random, so that its time depends on what else is in the caches.
func lookUp(b *testing.B, size int) {
	table, x, sum := make([]byte, size), uint64(1), uint64(0)
	for i := 0; i < size; i += 64 {
		table[i] = 1
	}
	for b.Loop() {
		repeat(func() {
			for range 20 {
				x = x*6364136223846793005 + 1442695040888963407
				sum += uint64(table[x>>32&uint64(size-1)])
			}
		})
	}
	sink.Store(sum)
}

func BenchmarkSmallTable(b *testing.B) { lookUp(b, 256<<10) }

func BenchmarkLargeTable(b *testing.B) { lookUp(b, 8<<20) }
