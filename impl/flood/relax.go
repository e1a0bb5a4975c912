package flood

import "math/bits"

func relaxRows(region, open, _ []uint64, at, rowStep, stride int, todo, allowed, diagonal uint64) (rows uint64, words int) {
	return chase(todo, allowed, func(i int) int {
		row := at + i*rowStep
		return relaxRow(region[row:row+stride], open[row:], region[row-stride:], region[row+stride:], diagonal)
	})
}

// chase visits rows as kernels.relax does. visit returns how many words changed.
func chase(todo, allowed uint64, visit func(i int) int) (rows uint64, words int) {
	for todo != 0 {
		row := todo & -todo
		todo ^= row
		if changed := visit(bits.TrailingZeros64(row)); changed != 0 {
			rows, words, todo = rows|row, words+changed, todo|row<<1&allowed
		}
	}
	return rows, words
}

// relaxRow is one visit of kernels.relax. It also carries a run from one word into
// the next on the right, which the contract allows but does not need.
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
