// Package popcount counts the set bits of many words.
package popcount

import "math/bits"

// Of returns how many bits are set. It takes four words a step, since the loop costs as much as a count.
func Of(words []uint64) (count int64) {
	for ; len(words) >= 4; words = words[4:] {
		count += int64(bits.OnesCount64(words[0]) + bits.OnesCount64(words[1]) + bits.OnesCount64(words[2]) + bits.OnesCount64(words[3]))
	}
	for _, word := range words {
		count += int64(bits.OnesCount64(word))
	}
	return count
}
