package paint

import (
	"image"
	"image/color"
	"slices"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/pixels"
)

// canvas is an image of bytes or of quads, and the pixels that are like the start.
type canvas struct {
	pixels.Layout
	width, height int
	likeBytes     [256]bool
	likeQuads     pixels.Box
}

func (c *canvas) reset(layout pixels.Layout, width, height int) {
	*c = canvas{Layout: layout, width: width, height: height}
}

func (c *canvas) likeChannels(start image.Point, opts Options) {
	pixel := c.Row(start.Y, c.width)[start.X*c.Depth:]
	if c.Depth == 4 {
		c.likeQuads = boxAround([4]byte(pixel), opts)
		return
	}
	low, high := opts.around(pixel[0])
	for b := int(low); b <= int(high); b++ {
		c.likeBytes[b] = true
	}
}

// likeColours compares the palette's colours, and not their indexes.
func (c *canvas) likeColours(start image.Point, palette color.Palette, opts Options) {
	index := c.Row(start.Y, c.width)[start.X]
	c.likeBytes[index] = true
	if int(index) >= len(palette) || palette[index] == nil {
		return
	}
	like := boxAround(channelsOf(palette[index]), opts)
	for i, colour := range palette[:min(len(palette), 256)] {
		c.likeBytes[i] = colour != nil && like.Has(new(channelsOf(colour)))
	}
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
	case c.Depth == 1 && c.likeBytes[value[0]]:
		other := slices.Index(c.likeBytes[:], false)
		return [4]byte{byte(other)}, other >= 0
	case c.Depth == 4 && c.likeQuads.Has(&value):
		for i := range value {
			value[i] = c.likeQuads.Low[i] - 1
		}
		return value, !c.likeQuads.Has(&value)
	}
	return value, true
}

// takeRun gives mark to the first run of like pixels that meets the columns [x,end) of row y.
// It returns that run's columns [left,right), which are the same if there is none.
func (c *canvas) takeRun(y, x, end int, mark [4]byte) (left, right int) {
	if c.Depth == 4 {
		return takeQuads(c.Row(y, c.width), x, end, &c.likeQuads, mark)
	}
	row, like := c.Row(y, c.width), &c.likeBytes
	for x < end && !like[row[x]] {
		x++
	}
	if x == end {
		return x, x
	}
	for left = x; left > 0 && like[row[left-1]]; left-- {
		row[left-1] = mark[0]
	}
	for ; x < len(row) && like[row[x]]; x++ {
		row[x] = mark[0]
	}
	return left, x
}

func takeQuads(row []byte, x, end int, like *pixels.Box, mark [4]byte) (left, right int) {
	at := func(x int) *[4]byte { return (*[4]byte)(row[4*x:]) }
	for x < end && !like.Has(at(x)) {
		x++
	}
	if x == end {
		return x, x
	}
	for left = x; left > 0 && like.Has(at(left-1)); left-- {
		*at(left - 1) = mark
	}
	for ; 4*x < len(row) && like.Has(at(x)); x++ {
		*at(x) = mark
	}
	return left, x
}

func (c *canvas) fill(y, from, to int, value [4]byte) {
	run := c.Row(y, to)[from*c.Depth:]
	for done := copy(run, value[:c.Depth]); done < len(run); done *= 2 {
		copy(run[done:], run[:done])
	}
}

// pack sets the cells of the like pixels.
func (c *canvas) pack(open *grid.Board) {
	var set pixels.Set
	for b, like := range &c.likeBytes {
		if like {
			set.Add(byte(b))
		}
	}
	for y := range c.height {
		if words := open.Words()[y*open.Stride():]; c.Depth == 4 {
			pixels.PackQuads(words, c.Row(y, c.width), &c.likeQuads)
		} else {
			pixels.PackBytes(words, c.Row(y, c.width), &set)
		}
	}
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
