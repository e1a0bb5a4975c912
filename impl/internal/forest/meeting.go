package forest

import "math/bits"

// meeting is a word of a band in which some run does not go straight on from the one above it.
// The assembly knows the order of its fields.
type meeting struct {
	// marks are those of the band's runs, and marksAbove those of the band above.
	marks, marksAbove uint64
	contacts          uint64
	// inTopRow has the mark of a run without contacts if the run has a cell in the band's top row.
	inTopRow uint64
	// straight is how many runs have gone straight on since the last meeting.
	straight int32
	// run is the index of the last run whose mark is to the left. [inherit] sets it.
	run int32
}

// survey lists the meetings of a band's two rows with those of the band above, from left to right. The
// last one stands for the word after the rows' end.
func (f *Forest) survey(top, bottom, topAbove, bottomAbove []uint64) []meeting {
	bottom, topAbove, bottomAbove = bottom[:len(top)], topAbove[:len(top)], bottomAbove[:len(top)]
	found, straight := 0, 0
	// These are 1 or 0: the last cells of the word to the left, and what its sums carry over.
	var lastUpper, lastOver, lastCells, lastAbove, unmarked, unmarkedAbove, hasTop uint64
	for i := 0; i < len(top); i++ {
		if lastCells|lastAbove == lastUpper&lastOver {
			// In a column that is all open or all walls, nothing begins, ends, splits or merges.
			for ; i < len(top); i++ {
				cells := top[i]
				if cells != bottomAbove[i] || cells|bottom[i]|topAbove[i] != cells {
					break
				}
				straight += bits.OnesCount64(cells &^ (cells<<1 + lastCells))
				lastCells = cells >> 63
			}
			if i >= len(top) {
				break
			}
			lastUpper, lastOver, lastAbove, hasTop = lastCells, lastCells, lastCells, 0
		}
		upper, over := top[i], bottomAbove[i]
		contacts := (upper | (upper<<1+lastUpper)&f.diagonal) & (over | (over<<1+lastOver)&f.diagonal)
		lastUpper, lastOver = upper>>63, over>>63

		var marks, marksAbove uint64
		above := over | topAbove[i]
		marksAbove, unmarkedAbove = mark(above, lastAbove, contacts, unmarkedAbove)
		lastAbove = above >> 63
		cells := upper | bottom[i]
		marks, unmarked = mark(cells, lastCells, contacts, unmarked)
		lastCells = cells >> 63
		// A carry from a cell of the top row reaches the wall after its run.
		inTopRow := cells + upper + hasTop
		hasTop = (upper | cells&^inTopRow) >> 63

		if marks|marksAbove == marks&marksAbove&contacts {
			straight += bits.OnesCount64(marks)
			continue
		}
		// A literal would be built on the stack and copied, which stalls.
		m := &f.meetings[found]
		m.straight, m.marks, m.marksAbove, m.contacts, m.inTopRow = int32(straight), marks, marksAbove, contacts, inTopRow
		found++
		straight = 0
	}
	m := &f.meetings[found]
	m.straight, m.marks, m.marksAbove, m.contacts, m.inTopRow = int32(straight), unmarked, 0, 0, hasTop
	return f.meetings[:found+1]
}

// mark returns the marks in a word of cells, and 1 if its last run goes on without one. last and unmarked
// are the last cell and that result of the word before. A carry from each run's start stops at its first
// contact, or else at the wall after it.
func mark(cells, last, contacts, unmarked uint64) (marks, stillUnmarked uint64) {
	apart := cells &^ contacts
	sum := apart + cells&^(cells<<1+last) + unmarked
	return sum &^ apart, apart &^ sum >> 63
}
