// Package regions finds all the regions of a board at once: the sets of open cells that can
// reach each other. They are also called blobs, or connected components.
//
// Call [Find] for each one's size and box, or [Label] to know each cell's region. [Contenders]
// and [LabelContenders] list every implementation, for tests and benchmarks. Regions are
// numbered from 1, in the reading order of their first cells.
//
// # Why one pass over the runs is exact
//
// A run is a horizontal line of open cells from one wall to the next, and lies within one region.
// Two runs of neighbouring rows touch exactly if the one that starts later, or either if they
// start together, has the other straight above or below its first cell. With eight neighbours,
// the cell before that counts too. So a few operations on two rows' words give one bit for each
// such contact, and counting the starts up to that bit tells which two runs meet there:
//
//	above     . # # # . . # # .
//	row       # # . # # # # . .
//	contacts    ^   ^     ^
//
// A run takes the number of the first run above that it touches, or else a new one. When it
// touches another, a union-find forest notes that the larger number means the smaller. So each
// region ends with the number of its first run.
package regions

import (
	"fmt"
	"image"

	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/errkind"
)

// Region is one region of a board.
type Region struct {
	Size   int
	Bounds image.Rectangle
}

// Contender is one implementation of [Find]. Idea says in a sentence how it works.
type Contender struct {
	Name string
	Idea string
	Find func(open *grid.Board, c flood.Connectivity) ([]Region, error)
}

// Contenders lists the implementations of [Find], plainest first.
func Contenders() []Contender {
	return []Contender{
		{"regions_queue", "Searches from each cell that no earlier search reached.", findByQueue},
		{"regions_auto", "The default: one pass over the runs of packed rows, with union-find.", Find},
	}
}

// LabelContender is one implementation of [Label].
type LabelContender struct {
	Name  string
	Idea  string
	Label func(labels []int32, open *grid.Board, c flood.Connectivity) (count int, err error)
}

// LabelContenders lists the implementations of [Label], plainest first.
func LabelContenders() []LabelContender {
	return []LabelContender{
		{"labels_queue", "Searches from each cell that has no label yet.", labelByQueue},
		{"labels_auto", "The default: numbers the runs by union-find, and writes eight labels an instruction.", Label},
	}
}

func validate(open *grid.Board, c flood.Connectivity) error {
	if open == nil {
		return flood.ErrNilBoard
	}
	return c.Validate()
}

func validateLabels(labels []int32, open *grid.Board, c flood.Connectivity) error {
	err := validate(open, c)
	if err == nil && len(labels) != open.Width()*open.Height() {
		return errkind.New(grid.ErrSizeMismatch, fmt.Sprintf("there are %d labels for a %d×%d board", len(labels), open.Width(), open.Height()))
	}
	return err
}
