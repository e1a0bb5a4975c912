// Package forest labels the regions of a board, from 1 and in the reading order of their first cells.
//
// # Why one pass over the runs is exact
//
// A run is a horizontal line of open cells from one wall to the next, and lies within one region.
// With eight neighbours, two rows can be taken as one band: each run of their union is connected
// too. With four, a band is one row.
//
// Two runs of neighbouring rows touch exactly if the one that starts later, or either if they
// start together, has the other straight above or below its first cell. With eight neighbours,
// the cell before that counts too. So a few operations on the rows where two bands meet give one
// bit for each such contact, and counting each band's starts up to that bit tells which runs meet:
//
//	above     . # # # . . # # .
//	row       # # . # # # # . .
//	contacts    ^   ^     ^
//
// A run takes the number of the first run above that it touches, or else a new one. When it
// touches another, a union-find forest notes that the larger number means the smaller. New numbers
// are given in reading order, so each region ends with that of its first cell.
package forest

import (
	"math/bits"
	"slices"

	"example.com/gridlab/impl/internal/buffer"
)

// Forest numbers the runs of a board's bands. A number is provisional: its parent is a smaller one
// of the same region, or itself if none is known. It keeps its memory from one board to the next.
type Forest struct {
	// Thickness is the rows of a band.
	Thickness      int
	words, walls   []uint64
	stride, height int

	parents []int32
	// numbers has one for each run, in the bands' order. The runs of band i end at ends[i+1].
	numbers, ends []int32
	diagonal      uint64
	// above is what the next band needs of each word of the last.
	above []edge
	// late lists the band's new runs that have no cell in its top row.
	late []int32
}

// edge is a word of a band's last row.
type edge struct {
	// reach is the cells from which a run that starts just below touches the row.
	reach uint64
	// starts are those of the row's runs, and bandStarts those of the band's.
	starts, bandStarts uint64
}

// Grow labels the board that was cut, and returns how many regions it has. It keeps the runs'
// numbers at the start of a buffer, which must have room for [Forest.Runs].
func (f *Forest) Grow(numbers []int32) (regions int) {
	f.numbers, f.parents, f.diagonal = numbers, slices.Grow(f.parents[:0], 256), -uint64(f.Thickness/2)
	f.ends, f.above = buffer.Zeroed(f.ends, f.Bands()+1), buffer.Zeroed(f.above, f.stride)
	for band := range f.Bands() {
		top, bottom := f.Rows(band)
		f.ends[band+1] = int32(f.take(top, bottom, int(f.ends[band]), int(f.ends[max(band-1, 0)])))
		for _, run := range f.late {
			f.numbers[run] = f.plant()
		}
		f.late = f.late[:0]
	}
	return int(f.finish())
}

func (f *Forest) plant() int32 {
	f.parents = append(f.parents, int32(len(f.parents)))
	return int32(len(f.parents) - 1)
}

// take numbers one band. runs and runsAbove count those before it, and before the band above. It
// returns the count after it.
func (f *Forest) take(top, bottom []uint64, runs, runsAbove int) int {
	var lastTop, lastBottom, borrow, carry uint64
	bottom, edges := bottom[:len(top)], f.above[:len(top)]
	for i, upper := range top {
		lower, above := bottom[i], edges[i]
		besideUpper, besideLower := upper<<1|lastTop>>63, lower<<1|lastBottom>>63
		lastTop, lastBottom = upper, lower
		cells, beside := upper|lower, besideUpper|besideLower
		starts, ends := cells&^beside, beside&^cells
		edges[i] = edge{lower | besideLower&f.diagonal, lower &^ besideLower, starts}
		contacts := upper&^besideUpper&above.reach | above.starts&(upper|besideUpper&f.diagonal)
		// A borrow from each start stops at the run's first contact, or else at the wall after it.
		// A carry from a cell of the top row reaches that wall.
		var stopped, carried uint64
		stopped, borrow = bits.Sub64(contacts|ends, starts, borrow)
		carried, carry = bits.Add64(cells, upper, carry)
		firsts := (contacts | ends) &^ stopped
		if contacts|firsts != 0 {
			f.meet(meeting{starts, above.bandStarts, runs - 1, runsAbove - 1}, contacts, firsts, carried)
		}
		runs, runsAbove = runs+bits.OnesCount64(starts), runsAbove+bits.OnesCount64(above.bandStarts)
	}
	// A run that reaches the end of the last word has no wall after it.
	if borrow != 0 {
		f.start(runs-1, carry != 0)
	}
	return runs
}

// meeting is one word of two bands. run and runAbove are the last that start to its left.
type meeting struct {
	starts, startsAbove uint64
	run, runAbove       int
}

// at returns the two runs at the lowest of some bits.
func (m *meeting) at(places uint64) (run, runAbove int) {
	upTo := places ^ (places - 1)
	return m.run + bits.OnesCount64(m.starts&upTo), m.runAbove + bits.OnesCount64(m.startsAbove&upTo)
}

func (f *Forest) meet(m meeting, contacts, firsts, inTopRow uint64) {
	numbers, parents := f.numbers, f.parents
	if follow := contacts & firsts; follow == m.starts && m.starts == m.startsAbove {
		// Each run goes straight on from the one above it.
		copy(numbers[m.run+1:][:bits.OnesCount64(follow)], numbers[m.runAbove+1:])
	} else {
		for ; follow != 0; follow &= follow - 1 {
			run, runAbove := m.at(follow)
			numbers[run] = parents[numbers[runAbove]]
		}
	}
	for others := contacts &^ firsts; others != 0; others &= others - 1 {
		run, runAbove := m.at(others)
		if ours, theirs := numbers[run], parents[numbers[runAbove]]; ours != theirs {
			numbers[run] = unite(parents, ours, theirs)
		}
	}
	for alone := firsts &^ contacts; alone != 0; alone &= alone - 1 {
		run, _ := m.at(alone)
		f.start(run, alone&-alone&inTopRow != 0)
	}
}

// start gives a new number to a run that touches none above it.
func (f *Forest) start(run int, inTopRow bool) {
	if inTopRow {
		f.numbers[run] = f.plant()
	} else {
		f.late = append(f.late, int32(run))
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

// finish replaces each parent by the label of its region, and returns how many there are.
func (f *Forest) finish() (count int32) {
	for number, parent := range f.parents {
		if int(parent) == number {
			count++
			f.parents[number] = count
		} else {
			f.parents[number] = f.parents[parent]
		}
	}
	return count
}
