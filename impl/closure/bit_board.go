package closure

import (
	"math"
	"math/bits"

	"example.com/gridlab/impl/grid"
)

// bitBoard runs the knight rule on a flat board. The box has two empty cells all
// round, so a word may take its neighbours from the next row without harm.
type bitBoard struct {
	cells                     []uint64 // one spare word, the rows, and spareWords more
	left, top, stride, height int
	// dirty has a bit for each word that may gain, in chunks words a row.
	dirty             []uint64
	chunks            int
	firstRow, lastRow int // the dirty rows lie in this range
}

func newBitBoard(j *job, seeds []grid.Point, b box) (*bitBoard, error) {
	words := (b.width + 63) / 64
	if words+words/64+1 > min(j.MemoryLimit, math.MaxInt)/8/b.height {
		return nil, j.declineBox(b)
	}
	stride, height := int(words), int(b.height)
	chunks := (stride + 63) / 64
	memory := make([]uint64, (stride+chunks)*height+1+spareWords)
	board := &bitBoard{
		cells: memory[chunks*height:], left: int(b.left), top: int(b.top), stride: stride, height: height,
		dirty: memory[:chunks*height], chunks: chunks,
	}
	board.sow(seeds)
	return board, nil
}

func (b *bitBoard) sow(seeds []grid.Point) {
	cells, left, top, stride := b.cells[1:], b.left, b.top, b.stride
	for _, seed := range seeds {
		x := seed.X - left
		cells[(seed.Y-top)*stride+x>>6] |= 1 << (x & 63)
	}
}

func (b *bitBoard) row(y int) []uint64 { return b.cells[1+y*b.stride:][:b.stride] }

// markSeeds marks every word that a cell attacks. The cells are in the given rows.
func (b *bitBoard) markSeeds(rows extremes) {
	b.firstRow, b.lastRow = int(rows.low)-b.top-2, int(rows.high)-b.top+2
	for y := b.firstRow + 2; y <= b.lastRow-2; y++ {
		row := b.row(y)
		for chunk := range b.chunks {
			var c change
			for i, cells := range row[chunk*64 : min(chunk*64+64, len(row))] {
				if cells != 0 {
					c = c.with(1<<(i&63), cells)
				}
			}
			if c.words != 0 {
				b.mark(y, chunk, c)
			}
		}
	}
}

func (b *bitBoard) mark(y, chunk int, c change) {
	b.markAround(y, chunk, c.words|c.west>>1|c.east<<1)
	if c.west&1 != 0 {
		b.markAround(y, chunk-1, 1<<63)
	}
	if c.east>>63 != 0 {
		b.markAround(y, chunk+1, 1)
	}
}

// markAround marks the given words in the four rows that row y attacks.
func (b *bitBoard) markAround(y, chunk int, words uint64) {
	at, dirty, chunks := y*b.chunks+chunk, b.dirty, b.chunks
	dirty[at-2*chunks] |= words
	dirty[at-chunks] |= words
	dirty[at+chunks] |= words
	dirty[at+2*chunks] |= words
}

func (b *bitBoard) closed() bool { return b.firstRow > b.lastRow }

// sweep visits the dirty words, downwards if step is 1 and upwards if it is -1.
// It returns how many it visited, and how many of those became full.
func (b *bitBoard) sweep(relax rowKernel, step int) (visited, completed int) {
	low, high := max(b.firstRow, 2), min(b.lastRow, b.height-3)
	b.firstRow, b.lastRow = b.height, -1
	y := low
	if step < 0 {
		y = high
	}
	for ; low <= y && y <= high; y += step {
		for chunk := range b.chunks {
			todo := b.dirty[y*b.chunks+chunk]
			if todo == 0 {
				continue
			}
			b.dirty[y*b.chunks+chunk] = 0
			visited += bits.OnesCount64(todo)
			words, west, east, full := relax(b.cells, 1+y*b.stride+chunk*64, b.stride, todo)
			if words == 0 {
				continue
			}
			completed += full
			b.mark(y, chunk, change{words, west, east})
			b.firstRow, b.lastRow = min(b.firstRow, y-2), max(b.lastRow, y+2)
			low, high = max(min(low, y-2), 2), min(max(high, y+2), b.height-3)
		}
	}
	return visited, completed
}

const allCells = ^uint64(0)

func popCount(words []uint64) (cells int64) {
	for ; len(words) >= 4; words = words[4:] {
		cells += int64(bits.OnesCount64(words[0]) + bits.OnesCount64(words[1]) + bits.OnesCount64(words[2]) + bits.OnesCount64(words[3]))
	}
	for _, w := range words {
		cells += int64(bits.OnesCount64(w))
	}
	return cells
}

func (b *bitBoard) count() int64 { return popCount(b.cells) }

func (b *bitBoard) contains(p grid.Point) bool {
	x, y := p.X-b.left, p.Y-b.top
	return uint(x) < uint(64*b.stride) && uint(y) < uint(b.height) && b.cells[1+y*b.stride+x>>6]>>(x&63)&1 != 0
}

func (b *bitBoard) words(yield func(word) bool) {
	for y := range b.height {
		for i, cells := range b.row(y) {
			if cells != 0 && !yield(word{b.left + 64*i, b.top + y, cells}) {
				return
			}
		}
	}
}
