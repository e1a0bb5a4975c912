package flood

func relaxInnerRow(region, open, _ []uint64, at, stride int, diagonal uint64) int {
	return relaxRow(region[at:at+stride], open[at:], region[at-stride:], region[at+stride:], diagonal)
}

// relaxRow is the portable form of kernels.relax. It also carries a run from one
// word into the next on the right, which the contract allows but does not need.
func relaxRow(got, open, above, below []uint64, diagonal uint64) (changed int) {
	open, above, below = open[:len(got)], above[:len(got)], below[:len(got)]
	var fromLeft uint64
	for i, have := range got {
		near := above[i] | below[i]
		slanted := near & diagonal
		if free := open[i] &^ have; free != 0 {
			touched := near | slanted<<1 | slanted>>1 | fromLeft
			if i+1 < len(got) {
				touched |= ((above[i+1]|below[i+1])&diagonal | got[i+1]) << 63
			}
			if gain := touched & free; gain != 0 {
				if gain != free {
					gain = wholeRuns(gain, free)
				}
				have |= gain
				got[i] = have
				changed++
			}
		}
		fromLeft = (have | slanted) >> 63
	}
	return changed
}

// wholeRuns returns the runs of free that hold a cell of seeds. A carry runs
// towards the high bits; towards the low bits, the step doubles six times.
func wholeRuns(seeds, free uint64) uint64 {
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
