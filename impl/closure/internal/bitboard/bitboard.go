// Package bitboard applies the knight rule to a box of cells, stored one bit each. It
// works by sweeps: passes down or up the rows that visit only the dirty words, which are
// those next to a change.
//
// The innermost loop, the [Kernel], exists both in plain Go and in AVX2 assembly, which
// impl/internal/asmgen generates.
package bitboard

import (
	"math/bits"

	"example.com/gridlab/impl/closure/internal/hull"
	"example.com/gridlab/impl/closure/internal/job"
	"example.com/gridlab/impl/closure/internal/store"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/popcount"
	"example.com/gridlab/impl/internal/tile"
)

// Board is a box of cells. The box has two empty cells all around, so a word at the end
// of a row may take its neighbours from the next row without harm.
type Board struct {
	// Cells holds one spare word, then Height rows of Stride words, then more spare words.
	// The first row starts at cell (Left,Top).
	Cells                     []uint64
	Left, Top, Stride, Height int
	// dirty has a bit for each word of Cells that may gain a cell. Each row of the
	// board has chunks words of it.
	dirty             []uint64
	chunks            int
	firstRow, lastRow int // the dirty rows lie in this range
}

// New returns a board that holds the seeds. It declines a box that the job cannot afford.
func New(j *job.Job, seeds []grid.Point, b hull.Box) (*Board, error) {
	stride, words := layout(b)
	if err := j.AffordBox(b.Width, b.Height, 8*(stride+stride/64+1)); err != nil {
		return nil, err
	}
	chunks := (stride + 63) / 64
	marks := chunks * b.Height
	memory := make([]uint64, marks+words)
	// Copying the result of Sown would cost a small closure 2% of its time.
	board := &Board{
		Cells: memory[marks:], Left: int(b.Left), Top: int(b.Top), Stride: int(stride), Height: int(b.Height),
		dirty: memory[:marks], chunks: int(chunks),
	}
	board.sow(seeds)
	return board, nil
}

// layout returns the Stride of a box's board, and the length of its Cells.
func layout(b hull.Box) (stride, words int64) {
	stride = (b.Width + 63) / 64
	return stride, 1 + stride*b.Height + spareWords
}

// Sown returns a board that holds the seeds, but cannot be swept. Its cells are in room, which
// must be clear, if they fit there.
func Sown(room []uint64, seeds []grid.Point, b hull.Box) Board {
	stride, words := layout(b)
	if words > int64(len(room)) {
		room = make([]uint64, words)
	}
	board := Board{Cells: room[:words], Left: int(b.Left), Top: int(b.Top), Stride: int(stride), Height: int(b.Height)}
	board.sow(seeds)
	return board
}

// CloseWindow returns the finished closure of seeds whose box is at most 64×64 cells,
// and so fits in a single [tile.Window].
func CloseWindow(k *tile.Kernel, seeds []grid.Point, b hull.Box) *Board {
	w := new(tile.Window)
	board := &Board{Cells: tile.PaddedRows(w), Left: int(b.Left), Top: int(b.Top), Stride: 1, Height: tile.Side}
	board.sow(seeds)
	k.Close(w, allCells)
	return board
}

func (b *Board) sow(seeds []grid.Point) {
	cells, width := b.Cells[1:], 64*int64(b.Stride)
	first := int64(b.Top)*width + int64(b.Left)
	for _, seed := range seeds {
		at := int64(seed.Y)*width + int64(seed.X) - first
		cells[at>>6] |= 1 << (at & 63)
	}
}

// Cut copies the 64×64 cells from column left and row top of the box, and reports whether any is
// filled. It leaves the rows beyond the box as they are.
func (b *Board) Cut(rows *[tile.Side]uint64, left, top int) bool {
	if left>>6 >= b.Stride || top >= b.Height {
		return false
	}
	// The word after a row's last is the next row's first, and is not wanted. A factor of 0 drops it.
	shift, factor, seen := left&63, uint64(1)<<(64-left&63), uint64(0)
	if left>>6 == b.Stride-1 {
		factor = 0
	}
	cells, stride := b.Cells[1+top*b.Stride+left>>6:], b.Stride
	for y := range rows[:min(tile.Side, b.Height-top)] {
		pair := cells[y*stride:][:2]
		rows[y] = pair[0]>>shift | pair[1]*factor
		seen |= rows[y]
	}
	return seen != 0
}

// AddLine fills count cells of the box, each a step from the last.
func (b *Board) AddLine(first, step grid.Point, count int) {
	cells, width := b.Cells[1:], 64*int64(b.Stride)
	at, by := int64(first.Y-b.Top)*width+int64(first.X-b.Left), int64(step.Y)*width+int64(step.X)
	end := at + by*int64(count)
	// Cells that share a word are joined first, so that one store need not wait for another.
	for at < end {
		here, word := at>>6, uint64(0)
		for ; at>>6 == here && at < end; at += by {
			word |= 1 << (at & 63)
		}
		cells[here] |= word
	}
}

func (b *Board) row(y int) []uint64 { return b.Cells[1+y*b.Stride:][:b.Stride] }

// MarkSeeds marks as dirty every word that a seed attacks. The seeds are in the given rows.
func (b *Board) MarkSeeds(rows hull.Range) {
	b.firstRow, b.lastRow = int(rows.Low)-b.Top-2, int(rows.High)-b.Top+2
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

func (b *Board) mark(y, chunk int, c change) {
	b.markAround(y, chunk, c.words|c.west>>1|c.east<<1)
	if c.west&1 != 0 {
		b.markAround(y, chunk-1, 1<<63)
	}
	if c.east>>63 != 0 {
		b.markAround(y, chunk+1, 1)
	}
}

// markAround marks the given words in the four rows that row y attacks.
func (b *Board) markAround(y, chunk int, words uint64) {
	at, dirty, chunks := y*b.chunks+chunk, b.dirty, b.chunks
	dirty[at-2*chunks] |= words
	dirty[at-chunks] |= words
	dirty[at+chunks] |= words
	dirty[at+2*chunks] |= words
}

// Closed reports whether no word is dirty, so that the board holds the closure.
func (b *Board) Closed() bool { return b.firstRow > b.lastRow }

// Sweep visits the dirty words, downwards if step is 1 and upwards if it is -1.
// It returns how many it visited, and how many of those became full.
func (b *Board) Sweep(relax Kernel, step int) (visited, completed int) {
	low, high := max(b.firstRow, 2), min(b.lastRow, b.Height-3)
	b.firstRow, b.lastRow = b.Height, -1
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
			words, west, east, full := relax(b.Cells, 1+y*b.Stride+chunk*64, b.Stride, todo)
			if words == 0 {
				continue
			}
			completed += full
			b.mark(y, chunk, change{words, west, east})
			b.firstRow, b.lastRow = min(b.firstRow, y-2), max(b.lastRow, y+2)
			low, high = max(min(low, y-2), 2), min(max(high, y+2), b.Height-3)
		}
	}
	return visited, completed
}

const allCells = ^uint64(0)

// Count implements [store.Cells].
func (b *Board) Count() int64 { return popcount.Of(b.Cells) }

// Contains implements [store.Cells].
func (b *Board) Contains(p grid.Point) bool {
	x, y := p.X-b.Left, p.Y-b.Top
	return uint(x) < uint(64*b.Stride) && uint(y) < uint(b.Height) && b.Cells[1+y*b.Stride+x>>6]>>(x&63)&1 != 0
}

// Words implements [store.Cells].
func (b *Board) Words(yield func(store.Word) bool) {
	for y := range b.Height {
		for i, cells := range b.row(y) {
			if cells != 0 && !yield(store.Word{X: b.Left + 64*i, Y: b.Top + y, Cells: cells}) {
				return
			}
		}
	}
}
