package regions

import (
	"math/bits"
	"slices"

	"example.com/gridlab/impl/flood"
)

// forest numbers the runs of a board, a row at a time. A number is provisional: its parent is a
// smaller one of the same region, or itself if none is known. Number 0 is not used.
type forest struct {
	parents  []int32
	diagonal uint64
}

func newForest(c flood.Connectivity) forest {
	return forest{parents: make([]int32, 1, 256), diagonal: -uint64(c / flood.Eight)}
}

// mostRuns returns how many runs a row of words can have.
func mostRuns(stride int) int { return 32 * stride }

// number gives run i of a row a number in numbers[i+1], and returns how many runs it has.
// numbers must be zero there. before holds those of the row above.
func (f *forest) number(row, above []uint64, numbers, before []int32) (runs int) {
	var runsAbove int
	var last, lastAbove uint64
	above = above[:len(row)]
	for i, cells := range row {
		shifted, shiftedAbove := cells<<1|last>>63, above[i]<<1|lastAbove>>63
		last, lastAbove = cells, above[i]
		starts, startsAbove := cells&^shifted, lastAbove&^shiftedAbove
		if starts|startsAbove == 0 {
			continue
		}
		contacts := starts&(lastAbove|shiftedAbove&f.diagonal) | startsAbove&(cells|shifted&f.diagonal)
		f.join(contacts, starts, startsAbove, numbers[runs:], before[runsAbove:])
		runs, runsAbove = runs+bits.OnesCount64(starts), runsAbove+bits.OnesCount64(startsAbove)
	}
	next := len(f.parents)
	parents := slices.Grow(f.parents, runs+1)[:next+runs+1]
	for i, number := range numbers[1 : runs+1] {
		parents[next] = int32(next)
		// Whether a run is new cannot be predicted, so it is decided without a branch.
		isNew := int32(uint32(number-1) >> 31)
		numbers[i+1] = number | int32(next)&-isNew
		next += int(isNew)
	}
	f.parents = parents[:next]
	return runs
}

// join takes the contacts of one word. numbers and before start at the last runs to its left.
func (f *forest) join(contacts, starts, startsAbove uint64, numbers, before []int32) {
	parents := f.parents
	for ; contacts != 0; contacts &= contacts - 1 {
		upTo := contacts ^ (contacts - 1)
		own, theirs := &numbers[bits.OnesCount64(starts&upTo)], parents[before[bits.OnesCount64(startsAbove&upTo)]]
		ours := *own
		// It is 0 only at the run's first contact.
		ours |= theirs & ((ours - 1) >> 31)
		if ours != theirs {
			ours = unite(parents, ours, theirs)
		}
		*own = ours
	}
}

// unite merges two trees, and returns their root. It halves the paths that it walks.
func unite(parents []int32, a, b int32) int32 {
	for parents[a] != a {
		parents[a] = parents[parents[a]]
		a = parents[a]
	}
	for parents[b] != b {
		parents[b] = parents[parents[b]]
		b = parents[b]
	}
	root := min(a, b)
	parents[a], parents[b] = root, root
	return root
}

// finish replaces each parent by the final number of its region, and returns how many there are.
func (f *forest) finish() (count int32) {
	for number, parent := range f.parents[1:] {
		if int(parent) == number+1 {
			count++
			f.parents[number+1] = count
		} else {
			f.parents[number+1] = f.parents[parent]
		}
	}
	return count
}
