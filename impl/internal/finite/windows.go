package finite

import (
	"math/bits"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/tile"
)

// Windows keeps one bit a cell. To apply the rule, it copies out a window that has new cells, closes
// that with a kernel, and copies back the gain.
type Windows struct {
	Board
	Cells  *grid.Board
	Filled int64
	kernel *tile.Kernel
	words  []uint64
	stride int

	columns, rows []span
	// queue lists the windows that may gain, from next on. queued says which they are.
	queue  []int32
	next   int
	queued []bool
	window tile.Window
	undo   *snapshot
}

// SuitsWindows reports whether [NewWindows] takes a board and a leaper.
func SuitsWindows(b Board, moves []grid.Point) bool {
	return min(b.Width, b.Height) >= tile.Side && b.Cells() <= grid.MaxCells && reachOf(moves) <= tile.Reach
}

// NewWindows returns an empty board, for a positive threshold.
func NewWindows(b Board, moves []grid.Point, threshold int) (*Windows, error) {
	cells, err := grid.NewBoard(b.Width, b.Height)
	w := &Windows{
		Board: b, Cells: cells, kernel: tile.FastestFor(moves, threshold), words: cells.Words(), stride: cells.Stride(),
		columns: spansOf(b.Width, b.Wrap), rows: spansOf(b.Height, b.Wrap),
	}
	w.queued = make([]bool, len(w.columns)*len(w.rows))
	return w, err
}

// Seed fills some cells.
func (w *Windows) Seed(seeds []grid.Point) {
	// With a seed for each window, it is quicker to queue them all.
	many := len(seeds) >= len(w.queued) || len(w.queue)-w.next == len(w.queued)
	if many {
		for window := 0; len(w.queue)-w.next < len(w.queued); window++ {
			w.enqueue(window)
		}
		w.undo.saveAll()
	}
	words, stride, filled := w.words, w.stride, uint64(0)
	for _, p := range seeds {
		if !many {
			w.undo.save(p.Y)
			column, row := min(p.X/tile.Stride, len(w.columns)-1), min(p.Y/tile.Stride, len(w.rows)-1)
			w.wake(column, row, 1<<(p.X-w.columns[column].first), 1<<(p.Y-w.rows[row].first))
		}
		word := &words[p.Y*stride+p.X>>6]
		filled += ^*word >> (p.X & 63) & 1
		*word |= 1 << (p.X & 63)
	}
	w.Filled += int64(filled)
}

func (w *Windows) enqueue(window int) {
	if !w.queued[window] {
		w.queued[window], w.queue = true, append(w.queue, int32(window))
	}
}

// wake queues the windows that hold some of one window's columns and rows.
func (w *Windows) wake(column, row int, columns, rows uint64) {
	for _, down := range w.rows[row].overlaps {
		for _, across := range w.columns[column].overlaps {
			if down.cells&rows != 0 && across.cells&columns != 0 {
				w.enqueue(down.span*len(w.columns) + across.span)
			}
		}
	}
}

// Spread applies the rule for up to so many visits to a window, or until limit cells are filled. It
// reports whether the board is closed.
func (w *Windows) Spread(visits int, limit int64) (closed bool) {
	for ; w.next < len(w.queue) && visits > 0 && w.Filled < limit; visits-- {
		window := int(w.queue[w.next])
		// The window stays marked during its visit, which leaves it closed.
		w.visit(window%len(w.columns), window/len(w.columns))
		w.next, w.queued[window] = w.next+1, false
		if w.next >= len(w.queued) || w.next == len(w.queue) {
			w.queue, w.next = w.queue[:copy(w.queue, w.queue[w.next:])], 0
		}
	}
	return w.next == len(w.queue)
}

func (w *Windows) visit(column, row int) {
	x, top, rows := w.columns[column].first, w.rows[row].first, tile.Rows(&w.window)
	w.read(rows, x, top)
	before := *rows
	w.kernel.Close(&w.window, ^uint64(0))
	if *rows == before {
		return
	}
	var gainedColumns, gainedRows uint64
	for i, cells := range rows {
		if gain := cells &^ before[i]; gain != 0 {
			y := top + i
			if y >= w.Height {
				y -= w.Height
			}
			w.undo.save(y)
			w.add(w.words[y*w.stride:][:w.stride], x, gain)
			w.Filled, gainedColumns, gainedRows = w.Filled+int64(bits.OnesCount64(gain)), gainedColumns|gain, gainedRows|1<<i
		}
	}
	w.wake(column, row, gainedColumns, gainedRows)
}

func (w *Windows) read(rows *[tile.Side]uint64, x, top int) {
	shift, stride := x&63, w.stride
	if x+tile.Side <= w.Width && top+tile.Side <= w.Height && shift != 0 {
		words, factor := w.words[top*stride+x>>6:], uint64(1)<<(64-shift)
		for i := range rows {
			pair := words[i*stride:][:2]
			rows[i] = pair[0]>>shift | pair[1]*factor
		}
		return
	}
	for i := range rows {
		y := top + i
		if y >= w.Height {
			y -= w.Height
		}
		row := w.words[y*stride:][:stride]
		// The bits past the width are clear, and on a torus the row's start takes their place.
		rows[i] = row[x>>6]>>shift | row[0]<<(w.Width-x)
		if x>>6+1 < stride {
			rows[i] |= row[x>>6+1] << (64 - shift)
		}
	}
}

// add is the reverse of reading one row.
func (w *Windows) add(row []uint64, x int, cells uint64) {
	row[0] |= cells >> (w.Width - x)
	cells &^= ^uint64(0) << (w.Width - x)
	row[x>>6] |= cells << (x & 63)
	if rest := cells >> (64 - x&63); rest != 0 {
		row[x>>6+1] |= rest
	}
}
