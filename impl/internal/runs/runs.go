// Package runs spreads cells along the runs of a word: its unbroken stretches of set bits.
package runs

// Whole returns the runs of free that hold a cell of seeds. The carry of an addition
// spreads the seeds towards the high bits. Six shifts, each twice as long as the last,
// spread them towards the low bits.
func Whole(seeds, free uint64) uint64 {
	seeds |= (free + seeds ^ free) & free
	seeds |= seeds >> 1 & free
	free &= free >> 1
	seeds |= seeds >> 2 & free
	free &= free >> 2
	seeds |= seeds >> 4 & free
	free &= free >> 4
	seeds |= seeds >> 8 & free
	free &= free >> 8
	seeds |= seeds >> 16 & free
	free &= free >> 16
	return seeds | seeds>>32&free
}
