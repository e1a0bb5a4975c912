// Package paint is the paint bucket: it recolours a region of an image in place.
//
// Call [Image] or [Bytes], or keep a [Painter] to allocate nothing. [Contenders] lists every
// implementation, for tests and benchmarks.
//
// The region is the pixels that can be reached from the start through pixels that are like it,
// as in OpenCV's floodFill with a fixed range. A painter starts with a scanline fill, which
// touches only the region. If that has done a small share of the image's worth of work and is
// not finished, a few rows show whether the image has so many runs that packing it is quicker. If so,
// it packs the image into a board, lets a [flood.Filler] finish, and paints the result. So the cost
// follows the region, up to about that of the whole image.
//
// A scanline fill knows the pixels that it has visited by their new colour. If that is itself
// like the start, the painter first uses a colour that is not, and notes the runs to repaint.
package paint

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/errkind"
)

// Options say which pixels belong to a region. The zero value takes those of exactly the start's
// colour that share an edge.
type Options struct {
	// Connectivity is [flood.Four] or [flood.Eight]. Zero stands for Four.
	Connectivity flood.Connectivity
	// A pixel is like the start if each of its channels, alpha too, is at most Below under the
	// start's and at most Above over it. Channels count from 0 to 255, as the image stores them.
	// Those of a palette, or of a deeper image, are converted to [color.RGBA].
	Below, Above uint8
}

// Result is the region that was painted.
type Result struct {
	Size int
	// Bounds is in the image's own coordinates.
	Bounds image.Rectangle
}

// Image gives a colour to the region of start, as a new [Painter] would.
func Image(img draw.Image, start image.Point, c color.Color, opts Options) (Result, error) {
	return new(Painter).Image(img, start, c, opts)
}

// Bytes gives a value to the region of start, as a new [Painter] would.
func Bytes(cells grid.Bytes, start image.Point, value byte, opts Options) (Result, error) {
	return new(Painter).Bytes(cells, start, value, opts)
}

// checked returns the options with their connectivity set.
func (o Options) checked(start image.Point, bounds image.Rectangle) (Options, error) {
	if o.Connectivity == 0 {
		o.Connectivity = flood.Four
	}
	if !start.In(bounds) {
		return o, errkind.New(flood.ErrStartOutside, fmt.Sprintf("the start %v is outside the image, %v", start, bounds))
	}
	if max(bounds.Dx(), 64) > grid.MaxCells/max(bounds.Dy(), 64) {
		return o, errkind.New(grid.ErrTooLarge, fmt.Sprintf("a %d×%d image exceeds the limit of %d pixels", bounds.Dx(), bounds.Dy(), grid.MaxCells))
	}
	return o, o.Connectivity.Validate()
}

// around returns the values of a channel that are like the start's.
func (o Options) around(start byte) (low, high byte) {
	return start - min(o.Below, start), start + min(o.Above, 255-start)
}

// slack is how far a step to the next row may also move sideways.
func (o Options) slack() int { return int(o.Connectivity / flood.Eight) }
