package kernel

import (
	"math/bits"

	"example.com/gridlab/impl/internal/runs"
)

func relaxRows(region, open, gain []uint64, at, rowStep, stride int, todo, allowed, diagonal uint64) (rows uint64, words int) {
	// With four neighbours or in a short row, branches cost no more than what avoids them.
	if diagonal != 0 && stride >= VectorWords && todo != 0 && isRough(open[at+bits.TrailingZeros64(todo)*rowStep+stride/2]) {
		return Chase(todo, allowed, func(i int) int {
			row := at + i*rowStep
			return relaxRoughRow(region[row:row+stride], open[row:], region[row-stride:], region[row+stride:], open[row+rowStep:], gain)
		})
	}
	return Chase(todo, allowed, func(i int) int {
		row := at + i*rowStep
		return RelaxRow(region[row:row+stride], open[row:], region[row-stride:], region[row+stride:], diagonal)
	})
}

// isRough reports whether a word changes so often between walls and open cells that no CPU could predict which words near it will gain.
func isRough(open uint64) bool {
	const mostEdges = 22
	return bits.OnesCount64(open^open<<1) > mostEdges
}

// relaxRoughRow does the job of [RelaxRow] for cells with eight neighbours, with no branch on
// them. It first lists the words that gain in scratch, and then completes their runs. got must
// have only open cells.
//
// ahead is the open cells of the row beside it that is visited next. Two runs that touch the same run of
// those are completed together, which saves a quarter of the visits.
func relaxRoughRow(got, open, above, below, ahead, scratch []uint64) (changed int) {
	open, above, below, ahead = open[:len(got)], above[:len(got)], below[:len(got)], ahead[:len(got)]
	near, fromLeft := above[0]|below[0]|got[0], uint64(0)
	for i, have := range got {
		touched := near | near<<1 | near>>1 | fromLeft
		if fromLeft = near >> 63; i+1 < len(got) {
			near = above[i+1] | below[i+1] | got[i+1]
			touched |= near << 63
		}
		touched &= open[i]
		got[i], scratch[changed] = touched, uint64(i)
		var gained int
		if touched != have {
			gained = 1
		}
		changed += gained
	}
	for _, i := range scratch[:changed] {
		got[i] = runs.Whole(got[i], open[i]|ahead[i]) & open[i]
	}
	return changed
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
	for i, have := range got {
		free := open[i] &^ have
		if free == 0 {
			continue
		}
		near := above[i] | below[i]
		slanted := near & diagonal
		touched := near | slanted<<1 | slanted>>1
		if i > 0 {
			touched |= ((above[i-1]|below[i-1])&diagonal | got[i-1]) >> 63
		}
		if i+1 < len(got) {
			touched |= ((above[i+1]|below[i+1])&diagonal | got[i+1]) << 63
		}
		if gain := touched & free; gain != 0 {
			if gain != free {
				gain = runs.Whole(gain, free)
			}
			got[i] = have | gain
			changed++
		}
	}
	return changed
}
