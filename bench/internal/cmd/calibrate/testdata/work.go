// Package work is the code that the calibration changes. Every operation does the same
// piece of work a number of times, so 103 pieces take exactly 3% longer than 100.
package work

import "time"

// Pieces is a variable, so that changing it changes no instruction.
var Pieces = 100

func repeat(piece func()) {
	for range Pieces {
		piece()
	}
}

// compute is not inlined, so that the benchmarks which use it differ only in their conditions.
//
//go:noinline
func compute(x uint64) uint64 {
	for range 30 {
		x = x*6364136223846793005 + 1442695040888963407
		x ^= x >> 29
	}
	return x
}

// spin is work that no change to Pieces affects.
func spin(x uint64, pieces int) uint64 {
	for range pieces {
		x = compute(x)
	}
	return x
}

// branch follows the Collatz sequence, whose steps no predictor can learn.
func branch(n uint64) (peaks uint64) {
	for ; n > 1; n >>= 1 {
		if n&1 != 0 {
			n = 3*n + 1
			if n&6 == 0 {
				peaks += n / 7
			}
		}
	}
	return peaks
}

type node struct {
	next    *node
	payload [5]int
}

func allocate() (list *node) {
	for range 5 {
		list = &node{next: list}
	}
	return list
}

func sleep() { time.Sleep(time.Millisecond) }
