package count

import "example.com/gridlab/bench/internal/engine/build"

// A block is statements that always run together.
type block struct {
	file build.CountedFile
	// function has its package's path, and a method's type unless that is generic.
	function   string
	start, end position
	statements int
}

// A profile says how often blocks ran.
type profile map[block]float64

// mayWrap reports whether a counter is near the end of its 32 bits. That of a run twice as long may then wrap round.
func (p profile) mayWrap() bool {
	const most = 1 << 30
	for _, count := range p {
		if count > most {
			return true
		}
	}
	return false
}

// add adds a multiple of another profile.
func (p profile) add(other profile, factor float64) profile {
	for b, count := range other {
		if p[b] += factor * count; p[b] == 0 {
			delete(p, b)
		}
	}
	return p
}

// statements counts all that ran.
func (p profile) statements() (sum float64) {
	for b, count := range p {
		sum += count * float64(b.statements)
	}
	return sum
}

// perOperation takes the profiles of n iterations and of 2n. What both have once, such as a set-up, cancels out.
func perOperation(short, long profile, n int) profile {
	return profile{}.add(long, 1/float64(n)).add(short, -1/float64(n))
}
