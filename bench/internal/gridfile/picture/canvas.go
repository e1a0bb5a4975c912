// Package picture draws closures, fills and regions.
package picture

import (
	"image"
	"image/color"
)

const (
	// maxSide is the most pixels along a picture's longer side, before the margin.
	maxSide = 1000
	// A small subject is enlarged until it would pass enlargedSide, or a cell maxZoom.
	enlargedSide = 800
	maxZoom      = 24
	margin       = 8
)

// canvas maps the cells of a rectangle to squares of a picture. Either a square is
// several cells wide, or it is drawn several pixels wide.
type canvas struct {
	cells         image.Rectangle
	shrink, zoom  int
	columns, rows int
}

func newCanvas(cells image.Rectangle) canvas {
	side := max(cells.Dx(), cells.Dy(), 1)
	c := canvas{cells: cells, shrink: (side-1)/maxSide + 1, zoom: min(max(enlargedSide/side, 1), maxZoom)}
	c.columns, c.rows = (cells.Dx()-1)/c.shrink+1, (cells.Dy()-1)/c.shrink+1
	return c
}

// square returns the index of the square that holds a cell.
func (c canvas) square(x, y int) int {
	return (y-c.cells.Min.Y)/c.shrink*c.columns + (x-c.cells.Min.X)/c.shrink
}

// paint draws each square in the colour that shade picks. Colour 0 is the margin's.
func (c canvas) paint(colours color.Palette, shade func(square int) uint8) *image.Paletted {
	picture := image.NewPaletted(image.Rect(0, 0, c.columns*c.zoom+2*margin, c.rows*c.zoom+2*margin), colours)
	for y := range c.rows * c.zoom {
		row := picture.Pix[picture.PixOffset(margin, margin+y):]
		for x := range c.columns * c.zoom {
			row[x] = shade(y/c.zoom*c.columns + x/c.zoom)
		}
	}
	return picture
}

// mark draws a square at least three pixels wide, so that it can be found.
func (c canvas) mark(picture *image.Paletted, square int, colour uint8) {
	spill := max(3-c.zoom, 0)
	left, top := margin+square%c.columns*c.zoom-spill/2, margin+square/c.columns*c.zoom-spill/2
	for dy := range c.zoom + spill {
		for dx := range c.zoom + spill {
			picture.SetColorIndex(left+dx, top+dy, colour)
		}
	}
}

var markColour = color.RGBA{0xe1, 0x1d, 0x2e, 0xff}
