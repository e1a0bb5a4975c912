package kernel

import (
	"math/bits"

	"example.com/gridlab/impl/internal/runs"
)

func relaxRows(region, open, _ []uint64, at, rowStep, stride int, todo, allowed, diagonal uint64) (rows uint64, words int) {
	return Chase(todo, allowed, func(i int) int {
		row := at + i*rowStep
		return RelaxRow(region[row:row+stride], open[row:], region[row-stride:], region[row+stride:], diagonal)
	})
}

// Chase calls visit for the rows that [Set.Relax] would visit, and has the same results.
// visit returns how many words it changed.
func Chase(todo, allowed uint64, visit func(i int) int) (rows uint64, words int) {
	for todo != 0 {
		row := todo & -todo
		todo ^= row
		if changed := visit(bits.TrailingZeros64(row)); changed != 0 {
			rows, words, todo = rows|row, words+changed, todo|row<<1&allowed
		}
	}
	return rows, words
}

// RelaxRow relaxes the row got as one visit of [Set.Relax] does, and returns how many
// words changed. It also carries a run from one word into the next on the right, which
// the contract allows but does not need.
func RelaxRow(got, open, above, below []uint64, diagonal uint64) (changed int) {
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
					gain = runs.Whole(gain, free)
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
