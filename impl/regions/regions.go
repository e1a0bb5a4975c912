// Package regions finds all the regions of a board at once: the sets of open cells that can
// reach each other. They are also called blobs, or connected components.
//
// Call [Find] for each one's size and box, or [Label] to know each cell's region. [Contenders]
// and [LabelContenders] list every implementation, for tests and benchmarks. Regions are
// numbered from 1, in the reading order of their first cells.
//
// Both make one pass over the horizontal runs of the packed rows, two rows at a time if cells touch
// by their corners, and join those that touch by union-find. Package impl/internal/forest shows why
// that is exact.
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
		{"labels_auto", "The default: numbers the runs by union-find, and writes several labels an instruction.", Label},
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
