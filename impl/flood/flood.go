// Package flood finds the region of a board that can be reached from one cell.
// Call [Fill]; the other contenders exist to be compared with it.
//
// Set cells are open and clear cells are walls. Every contender leaves the board
// as it is, returns the region as a new board of the same size, keeps its work
// list on the heap, and takes time linear in the board's area.
//
// # Why each shortcut is exact
//
// Runs. A maximal horizontal run of open cells lies wholly inside the region or
// wholly outside it, so [Scanline] and [WordRuns] fill a run once and then search
// only the stretches of the rows above and below that touch it. The stretch that
// a run was found from is not searched again: it holds only the parent run and
// walls.
//
// Tiles. [Tiles] repacks the board so that a word is an 8×8 square, in which a
// few shifts move the whole front a step. A tile is queued only when it is given
// a cell that is open and not yet reached, so there are at most 64 visits to a
// tile, each of constant cost.
//
// Sweeps. [Sweeps] passes down and up the board and lets each row take all it can
// from its neighbours, which settles most boards in a few passes. A row that
// changes marks itself and both neighbours, so an unmarked row has nothing to
// gain. A maze would need a pass for each bend, so the passes have a budget that
// is linear in the area. When it runs out, the marked rows hold the whole front,
// and tiles finish from there.
package flood

import (
	"errors"
	"fmt"

	"example.com/gridlab/impl/grid"
)

// Connectivity is the number of neighbours that a cell has.
type Connectivity int

const (
	// Four joins cells that share an edge.
	Four Connectivity = 4
	// Eight also joins cells that share a corner, as a chess king moves.
	Eight Connectivity = 8
)

// slack is how far a step to the next row may also move sideways.
func (c Connectivity) slack() int {
	if c == Eight {
		return 1
	}
	return 0
}

// Contender is one implementation of the fill.
type Contender struct {
	Name string
	Idea string
	Fill func(open *grid.Board, start grid.Point, c Connectivity) (*grid.Board, error)
}

// Contenders lists the implementations, plainest first.
func Contenders() []Contender {
	return []Contender{
		{"queue", "Breadth-first search over one byte a cell.", Queue},
		{"scanline", "Fills a horizontal run of bytes at a time.", Scanline},
		{"word_runs", "Finds and fills horizontal runs 64 cells at a time.", WordRuns},
		{"tiles", "Spreads through 8×8 tiles, one word each, without branching.", Tiles},
		{"tiles_avx2", "The 8×8 tiles, with AVX2 to repack the board.", tilesAVX2},
		{"sweeps", "Sweeps whole rows down and up; tiles finish winding paths.", Sweeps},
		{"sweeps_avx2", "The row sweeps, 256 cells an instruction.", sweepsAVX2},
		{"fill_auto", "The default: the sweeps, on the best kernels for this CPU.", Fill},
	}
}

func validate(open *grid.Board, start grid.Point, c Connectivity) error {
	switch {
	case open == nil:
		return errors.New("the board is nil")
	case c != Four && c != Eight:
		return fmt.Errorf("connectivity is %d; it must be 4 or 8", c)
	case !open.Inside(start):
		return fmt.Errorf("the start (%d,%d) is off the %d×%d board", start.X, start.Y, open.Width(), open.Height())
	case !open.Has(start):
		return fmt.Errorf("the start (%d,%d) is blocked", start.X, start.Y)
	}
	return nil
}
