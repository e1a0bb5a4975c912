//go:build peers

package peers

// #include "peers.h"
import "C"

import (
	"errors"
	"fmt"
	"math"

	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
)

// OpenCV is a board made ready for OpenCV's floodFill, one byte a cell.
type OpenCV struct {
	open   *grid.Board
	start  grid.Point
	c      flood.Connectivity
	pixels []C.uint8_t
	paint  C.int
}

const openPixel = 1

// NewOpenCV converts a board.
func NewOpenCV(open *grid.Board, start grid.Point, c flood.Connectivity) *OpenCV {
	o := &OpenCV{open: open, start: start, c: c, pixels: make([]C.uint8_t, open.Width()*open.Height()), paint: 2}
	for p := range open.All() {
		o.pixels[p.Y*open.Width()+p.X] = openPixel
	}
	return o
}

// Fill paints the region in place. The paint alternates between 2 and 3, so each
// call does the whole job and OpenCV is not charged for restoring its input.
func (o *OpenCV) Fill() error {
	// floodFill keeps coordinates in 16 bits, and past that is wrong without a word.
	if max(o.open.Width(), o.open.Height()) > math.MaxUint16 {
		return fmt.Errorf("%w: OpenCV takes sides up to %d", grid.ErrDeclined, math.MaxUint16)
	}
	o.paint ^= 1
	if C.opencv_fill(&o.pixels[0], C.int(o.open.Width()), C.int(o.open.Height()),
		C.int(o.start.X), C.int(o.start.Y), C.int(o.c), o.paint) != 0 {
		return errors.New("floodFill threw an exception")
	}
	return nil
}

// Region returns the cells that the last Fill painted.
func (o *OpenCV) Region() *grid.Board {
	region := o.open.Blank()
	for i, pixel := range o.pixels {
		if C.int(pixel) == o.paint {
			region.Set(grid.Point{X: i % o.open.Width(), Y: i / o.open.Width()})
		}
	}
	return region
}
