// Package forest labels the regions of a board, from 1 and in the reading order of their first cells.
//
// # Why one pass over the runs is exact
//
// A run is a horizontal line of open cells from one wall to the next, and lies within one region.
// With eight neighbours, two rows can be taken as one band: each run of their union is connected
// too. With four, a band is one row.
//
// A contact is a column in which the two rows where bands meet are both open. With eight neighbours,
// each run of those rows is first made one cell longer. A run's mark is its first contact or, if it has
// none, the wall after it. A few operations on a word give all its marks, and counting marks tells which runs meet.
// With four neighbours:
//
//	above       . # # # . . # # . . # .
//	row         # # . # # # # . . # . .
//	contacts      ^   ^     ^
//	marks above   ^         ^         ^
//	marks         ^   ^             ^
//
// Pairs of runs cannot cross, so a contact that is the mark of neither run repeats the pair before it.
// One that is the mark of both means that a run goes straight on. Most do so in a coarse image, and
// their numbers are copied in bulk.
//
// A run takes the number of the first run above that it touches, or else a new one. When it
// touches another, a union-find forest notes that the larger number means the smaller. New numbers
// are given in reading order, so each region ends with that of its first cell.
package forest

import (
	"slices"

	"example.com/gridlab/impl/internal/buffer"
)

const (
	// leastNumbers is room enough for most small boards, which then allocate their forest once.
	leastNumbers = 256
	// From manyNumbers on, the forest doubles. Append would add a quarter, and so copy it five times over.
	manyNumbers = 4096
)

// Forest numbers the runs of a board's bands. A number is provisional: its parent is a smaller one
// of the same region, or itself if none is known. It keeps its memory from one board to the next.
type Forest struct {
	// Thickness is the rows of a band.
	Thickness      int
	words, walls   []uint64
	stride, height int

	parents []int32
	regions int
	// numbers has one for each run, in the bands' order. The runs of band i end at ends[i+1].
	numbers, ends []int32
	diagonal      uint64
	// meetings has room for those of one band.
	meetings []meeting
}

// Grow labels the board that was cut, and returns how many regions it has. It keeps the runs'
// numbers at the start of a buffer, which must have room for [Forest.Runs].
func (f *Forest) Grow(numbers []int32) (regions int) {
	f.numbers, f.parents, f.diagonal = numbers, f.parents[:0], -uint64(f.Thickness/2)
	f.ends, f.meetings = buffer.Zeroed(f.ends, f.Bands()+1), buffer.Sized(f.meetings, f.stride+1)
	topAbove, bottomAbove, first, firstAbove := f.walls, f.walls, 0, 0
	for band := range len(f.ends) - 1 {
		var end int
		if f.repeats(band) {
			end = first + copy(numbers[first:], numbers[firstAbove:first])
		} else {
			top, bottom := f.Rows(band)
			end = f.number(f.survey(top, bottom, topAbove, bottomAbove), first, firstAbove)
			topAbove, bottomAbove = top, bottom
		}
		f.ends[band+1] = int32(end)
		first, firstAbove = end, first
	}
	f.regions = int(f.finish())
	return f.regions
}

// number gives each run of a band a number. first and firstAbove are the indexes of its first run, and
// of that of the band above. It returns the index after its last.
func (f *Forest) number(meetings []meeting, first, firstAbove int) (end int) {
	last, fresh := inherit(f.numbers, f.parents, meetings, first-1, firstAbove-1)
	if fresh == 0 {
		return last + 1
	}
	next := len(f.parents)
	if next+fresh > cap(f.parents) {
		more := max(fresh, leastNumbers-next)
		if next >= manyNumbers {
			more += next
		}
		f.parents = slices.Grow(f.parents, more)
	}
	f.parents = f.parents[:next+fresh]
	next = plant(f.numbers, f.parents, meetings, next, 0)
	if next < len(f.parents) {
		plant(f.numbers, f.parents, meetings, next, ^uint64(0))
	}
	return last + 1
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
