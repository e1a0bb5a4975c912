package flood

import (
	"image"
	"math/bits"

	"example.com/gridlab/impl/flood/internal/kernel"
	"example.com/gridlab/impl/flood/internal/sweep"
	"example.com/gridlab/impl/grid"
)

// Filler fills one region after another, at a cost that follows the region and not the board.
// It keeps its memory, so once it has met a board's size and its kind of region, it allocates
// nothing. The zero value is ready to use. A Filler is for one goroutine at a time.
type Filler struct {
	cells *grid.Board
	// runs are those of the last region, unless it was swept.
	runs  []span
	swept bool
	todo  []span
	space sweep.Space
}

// Region is what a [Filler] found.
type Region struct {
	// Cells has the open board's size. It belongs to the filler, whose next Fill overwrites it.
	// Clone it to keep it or to change it.
	Cells  *grid.Board
	Size   int
	Bounds image.Rectangle
}

// span is the columns [from,to) of row y.
type span struct{ y, from, to int32 }

// A filler goes run by run for one step in so many words of the board. That costs about as much
// as it does to count and to clear a board that has been swept.
const wordsPerStep, leastSteps = 16, 64

// Fill returns the cells that can be reached from any of the starts. It fails as [Fill] does. If open
// is the last region's own Cells, Fill has to copy it.
func (f *Filler) Fill(open *grid.Board, c Connectivity, starts ...grid.Point) (Region, error) {
	if err := validate(open, c, starts...); err != nil {
		return Region{}, err
	}
	if open == f.cells {
		open = open.Clone()
	}
	f.erase(open)
	found := Region{Cells: f.cells}
	for _, start := range starts {
		if !f.cells.Has(start) {
			f.take(open, start.Y, start.X, c, &found)
		}
	}
	f.followRuns(open, c, &found)
	f.swept = len(f.todo) > 0
	if f.swept {
		f.space.Spread(kernel.Fastest(open), open.Tidied(), f.cells, starts, found.Bounds.Min.Y, found.Bounds.Max.Y-1, int(c))
		found.Size, found.Bounds = f.cells.Count(), f.cells.Bounds()
	}
	return found, nil
}

// erase makes the cells a blank board of the size of open.
func (f *Filler) erase(open *grid.Board) {
	words, stride := f.cells.Words(), f.cells.Stride()
	switch {
	case f.cells == nil || f.cells.Width() != open.Width() || f.cells.Height() != open.Height():
		f.cells = open.Blank()
	case f.swept:
		clear(words)
	default:
		for _, run := range f.runs {
			clear(words[int(run.y)*stride:][run.from>>6 : (run.to+63)>>6])
		}
	}
	f.runs, f.todo = f.runs[:0], f.todo[:0]
}

// followRuns searches the spans that are to do, until its steps are used up.
func (f *Filler) followRuns(open *grid.Board, c Connectivity, found *Region) {
	openWords, words, stride := open.Words(), f.cells.Words(), open.Stride()
	for steps := len(words)/wordsPerStep + leastSteps; steps > 0 && len(f.todo) > 0; {
		s := f.todo[len(f.todo)-1]
		f.todo = f.todo[:len(f.todo)-1]
		first := int(s.y) * stride
		for x := int(s.from); x < int(s.to); steps-- {
			fresh := (openWords[first+x>>6] &^ words[first+x>>6]) >> (x & 63)
			if fresh == 0 {
				x = x | 63 + 1
				continue
			}
			x += bits.TrailingZeros64(fresh)
			if x < int(s.to) {
				x = f.take(open, int(s.y), x, c, found)
			}
		}
	}
}

// take fills the run of a cell, notes the spans beside it, and returns its end.
func (f *Filler) take(open *grid.Board, y, x int, c Connectivity, found *Region) int {
	stride, width := open.Stride(), open.Width()
	got := f.cells.Words()[y*stride:][:stride]
	left, right := kernel.FillRun(open.Words()[y*stride:][:stride], got, x)
	// A caller may have set bits past the width.
	if right > width {
		got[stride-1] &= 1<<(width&63) - 1
		right = width
	}
	f.runs = append(f.runs, span{int32(y), int32(left), int32(right)})
	found.Size, found.Bounds = found.Size+right-left, found.Bounds.Union(image.Rectangle{image.Pt(left, y), image.Pt(right, y+1)})
	from, to := int32(max(left-c.slack(), 0)), int32(min(right+c.slack(), width))
	if y > 0 {
		f.todo = append(f.todo, span{int32(y - 1), from, to})
	}
	if y+1 < open.Height() {
		f.todo = append(f.todo, span{int32(y + 1), from, to})
	}
	return right
}
