//go:build peers

package peers

// #include "peers.h"
import "C"

import (
	"errors"
	"fmt"
	"image"
	"math"

	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/paint"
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

// floodFill keeps coordinates in 16 bits, and past that is wrong without a word.
const longestSide = math.MaxUint16

var (
	errTooLong = fmt.Errorf("%w: OpenCV takes sides up to %d", grid.ErrDeclined, longestSide)
	errThrew   = errors.New("OpenCV threw an exception")
)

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
	if max(o.open.Width(), o.open.Height()) > longestSide {
		return errTooLong
	}
	o.paint ^= 1
	if C.opencv_fill(&o.pixels[0], C.int(o.open.Width()), C.int(o.open.Height()),
		C.int(o.start.X), C.int(o.start.Y), C.int(o.c), o.paint) != 0 {
		return errThrew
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

// OpenCVPaint is floodFill as a [paint.Func]. The start must be inside the image.
func OpenCVPaint(cells grid.Bytes, start image.Point, value byte, opts paint.Options) (paint.Result, error) {
	if max(cells.Width, cells.Height) > longestSide {
		return paint.Result{}, errTooLong
	}
	p := C.opencv_paint((*C.uint8_t)(&cells.Pix[0]), C.int(cells.Width), C.int(cells.Height), C.int(cells.Stride),
		C.int(start.X), C.int(start.Y), C.int(max(opts.Connectivity, flood.Four)), C.int(value), C.int(opts.Below), C.int(opts.Above))
	if p.size < 0 {
		return paint.Result{}, errThrew
	}
	return paint.Result{Size: int(p.size), Bounds: boundsOf(p)}, nil
}

func boundsOf(p C.painted) image.Rectangle {
	return image.Rect(int(p.left), int(p.top), int(p.left+p.width), int(p.top+p.height))
}
