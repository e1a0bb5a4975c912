package paint

import (
	"image"
	"image/color"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/pixels"
)

// canvas is an image of bytes or of quads, and the pixels that are like the start.
type canvas struct {
	pixels.Layout
	width, height int
	prices        *prices
	likeBytes     pixels.Set
	likeQuads     pixels.Box
}

// reset leaves the like pixels to be set next.
func (c *canvas) reset(layout pixels.Layout, width, height int) {
	c.Pix, c.Stride, c.Depth = layout.Pix, layout.Stride, layout.Depth
	c.width, c.height, c.prices = width, height, pricesOf(layout.Depth, pixels.HasVectors())
}

func (c *canvas) likeChannels(start image.Point, opts Options) {
	pixel := c.Row(start.Y, c.width)[start.X*c.Depth:]
	if c.Depth == 4 {
		c.likeQuads = boxAround([4]byte(pixel), opts)
		return
	}
	c.likeBytes.SetBetween(opts.around(pixel[0]))
}

// likeColours compares the palette's colours, and not their indexes.
func (c *canvas) likeColours(start image.Point, palette color.Palette, opts Options) {
	index := c.Row(start.Y, c.width)[start.X]
	if int(index) >= len(palette) || palette[index] == nil {
		c.likeBytes.SetBetween(index, index)
		return
	}
	like := boxAround(channelsOf(palette[index]), opts)
	c.likeBytes.SetWhere(len(palette), func(i int) bool { return palette[i] != nil && like.Has(new(channelsOf(palette[i]))) })
}

func channelsOf(c color.Color) [4]byte {
	r, g, b, a := c.RGBA()
	return [4]byte{byte(r >> 8), byte(g >> 8), byte(b >> 8), byte(a >> 8)}
}

func boxAround(start [4]byte, opts Options) (box pixels.Box) {
	for i, channel := range start {
		low, high := opts.around(channel)
		box.Low[i], box.Span[i] = low, high-low
	}
	return box
}

// unlike returns a pixel that is not like the start, if there is one: value itself if it can.
func (c *canvas) unlike(value [4]byte) (_ [4]byte, exists bool) {
	switch {
	case c.Depth == 1 && c.likeBytes.Has(value[0]):
		other, exists := c.likeBytes.Other()
		return [4]byte{other}, exists
	case c.Depth == 4 && c.likeQuads.Has(&value):
		for i := range value {
			value[i] = c.likeQuads.Low[i] - 1
		}
		return value, !c.likeQuads.Has(&value)
	}
	return value, true
}

func (c *canvas) fill(y, from, to int, value [4]byte) {
	run := c.Row(y, to)[from*c.Depth:]
	for done := copy(run, value[:c.Depth]); done < len(run); done *= 2 {
		copy(run[done:], run[:done])
	}
}

// packRow sets the cells of a row's like pixels, and returns their words.
func (c *canvas) packRow(open *grid.Board, y int) []uint64 {
	words := open.Words()[y*open.Stride():][:open.Stride()]
	if c.Depth == 4 {
		pixels.PackQuads(words, c.Row(y, c.width), &c.likeQuads)
	} else {
		pixels.PackBytes(words, c.Row(y, c.width), &c.likeBytes)
	}
	return words
}

// paint gives value to the pixels of a region that lies within bounds.
func (c *canvas) paint(region *grid.Board, bounds image.Rectangle, value [4]byte) {
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		if words := region.Words()[y*region.Stride():]; c.Depth == 4 {
			pixels.PaintQuads(c.Row(y, c.width), words, value)
		} else {
			pixels.PaintBytes(c.Row(y, c.width), words, value[0])
		}
	}
}
