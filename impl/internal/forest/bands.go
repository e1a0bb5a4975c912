package forest

import (
	"bytes"
	"iter"
	"math/bits"
	"unsafe"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/buffer"
)

// Cut divides a board into bands, for cells with 4 or 8 neighbours. No bit past its width may be set.
func (f *Forest) Cut(open *grid.Board, neighbours int) {
	f.words, f.stride, f.height, f.Thickness = open.Words(), open.Stride(), open.Height(), neighbours/4
	f.walls = buffer.Zeroed(f.walls, f.stride)
}

// Bands returns how many there are.
func (f *Forest) Bands() int { return (f.height + f.Thickness - 1) / f.Thickness }

// Row returns a row of the board. One beyond it is all walls.
func (f *Forest) Row(y int) []uint64 {
	if uint(y) >= uint(f.height) {
		return f.walls
	}
	return f.words[y*f.stride:][:f.stride]
}

// Rows returns the first and the last row of a band, which may be the same.
func (f *Forest) Rows(band int) (top, bottom []uint64) {
	return f.Row(band * f.Thickness), f.Row((band+1)*f.Thickness - 1)
}

// repeats reports whether all rows of a band and of the one above are the same, as in a margin.
func (f *Forest) repeats(band int) bool {
	from, to := (band-1)*f.Thickness*f.stride, (band+1)*f.Thickness*f.stride
	if from < 0 || to > len(f.words) {
		return false
	}
	return bytes.Equal(asBytes(f.words[from:to-f.stride]), asBytes(f.words[from+f.stride:to]))
}

// asBytes lets words be compared by the runtime's vector code.
func asBytes(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}

// Runs returns how many runs all the bands have.
func (f *Forest) Runs() (runs int) {
	for band := range f.Bands() {
		top, bottom := f.Rows(band)
		var last uint64
		for i, cells := range top {
			cells |= bottom[i]
			runs, last = runs+bits.OnesCount64(cells&^(cells<<1|last>>63)), cells
		}
	}
	return runs
}

// MoveToEnd moves the runs' numbers to the end of their buffer.
func (f *Forest) MoveToEnd() {
	runs := int(f.ends[f.Bands()])
	end := f.numbers[len(f.numbers)-runs:]
	copy(end, f.numbers)
	f.numbers = end
}

// Labels returns the label of each run of a band, and whether they are all the same. It writes them
// at the start of a buffer. That may be the one given to [Forest.Grow], if no band up to this one is needed again.
// If the board is one region, it gives only the first.
func (f *Forest) Labels(band int, buffer []int32) (labels []int32, alike bool) {
	numbers, parents := f.numbers[f.ends[band]:f.ends[band+1]], f.parents
	if len(numbers) == 0 {
		return nil, true
	}
	if f.regions == 1 {
		numbers = numbers[:1]
	}
	labels = buffer[:len(numbers)]
	first, differ := parents[numbers[0]], int32(0)
	for i, number := range numbers {
		label := parents[number]
		labels[i] = label
		differ |= label ^ first
	}
	return labels, differ == 0
}

// LabelAt returns the label of an open cell.
func (f *Forest) LabelAt(p grid.Point) int32 {
	band := p.Y / f.Thickness
	top, bottom := f.Rows(band)
	run, last := int(f.ends[band])-1, uint64(0)
	for i := range p.X>>6 + 1 {
		cells := (top[i] | bottom[i]) & (2<<(p.X-64*i) - 1)
		run, last = run+bits.OnesCount64(cells&^(cells<<1|last>>63)), cells
	}
	return f.parents[f.numbers[run]]
}

// Stretch is neighbouring runs of a band that have one label: some cells of one word, or else all
// the cells of the words from First to Last.
type Stretch struct {
	Label       int32
	First, Last int
	Cells       uint64
}

// Stretches yields all of a band's runs, given their labels. Neighbours are mostly of one region,
// and so can be dealt with together.
func Stretches(top, bottom []uint64, labels []int32) iter.Seq[Stretch] {
	const full = ^uint64(0)
	return func(yield func(Stretch) bool) {
		for i := 0; i < len(top); i++ {
			first, cells := i, top[i]|bottom[i]
			for cells == full && i+1 < len(top) && top[i+1]|bottom[i+1] == full {
				i++
			}
			count := bits.OnesCount64(cells &^ (cells << 1))
			inWord := labels[:count]
			// The last run stays if it goes on into the next word.
			if i+1 < len(top) {
				count -= int(cells >> 63 & (top[i+1] | bottom[i+1]))
			}
			for labels = labels[count:]; len(inWord) > 0; {
				same, rest := leadingAlike(inWord, cells)
				if !yield(Stretch{inWord[0], first, i, cells &^ rest}) {
					return
				}
				inWord, cells = inWord[same:], rest
			}
		}
	}
}

// leadingAlike counts the lowest runs of a word that have one label, and returns the others' cells.
func leadingAlike(labels []int32, cells uint64) (count int, rest uint64) {
	count = 1
	for count < len(labels) && labels[count] == labels[0] {
		count++
	}
	if count == len(labels) {
		return count, 0
	}
	for range count {
		cells &= cells + cells&-cells
	}
	return count, cells
}
