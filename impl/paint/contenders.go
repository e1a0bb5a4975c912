package paint

import (
	"image"

	"example.com/gridlab/impl/grid"
)

// Func is an implementation of [Bytes]. It may keep its buffers from one call to the next.
type Func func(cells grid.Bytes, start image.Point, value byte, opts Options) (Result, error)

// Contender is one way to paint. Idea says in a sentence how it works, and New returns a
// function with buffers of its own.
type Contender struct {
	Name string
	Idea string
	New  func() Func
}

// Contenders lists the implementations, plainest first.
func Contenders() []Contender {
	return []Contender{
		{"paint_scanline", "Paints a horizontal run of bytes at a time, in place.", func() Func { return new(scanline).paint }},
		{"paint_auto", "The default: a scanline fill by words, then packed rows if the region has many runs.", func() Func { return new(Painter).Bytes }},
	}
}
