package picture

import (
	"image"
	"image/color"
	"image/png"
	"io"

	"example.com/gridlab/impl/grid"
)

var (
	wallColour      = color.RGBA{0x26, 0x2b, 0x33, 0xff}
	unreachedColour = color.RGBA{0xe6, 0xe8, 0xec, 0xff}
	reachedColour   = color.RGBA{0x4d, 0x9d, 0xe8, 0xff}
)

// WriteFill draws a map as a PNG: walls dark, the region blue, other open cells light,
// and the start red. A square of several cells gets their average colour.
func WriteFill(w io.Writer, open, region *grid.Board, start grid.Point) error {
	const levels = 14
	const firstMixed = 2
	colours := color.Palette{color.White, markColour}
	for i := range (levels + 1) * (levels + 1) {
		colours = append(colours, blend(wallColour, blend(unreachedColour, reachedColour, float64(i%(levels+1))/levels), float64(i/(levels+1))/levels))
	}
	c := newCanvas(image.Rect(0, 0, open.Width(), open.Height()))
	tally := func(board *grid.Board) []int64 {
		counts := make([]int64, c.columns*c.rows)
		for p := range board.All() {
			counts[c.square(p.X, p.Y)]++
		}
		return counts
	}
	opens, reacheds := tally(open), tally(region)
	// Rounding up keeps a thin corridor from vanishing.
	level := func(part, whole int64) int64 { return (part*levels + max(whole-1, 0)) / max(whole, 1) }
	picture := c.paint(colours, func(square int) uint8 {
		width, height := min(c.shrink, open.Width()-square%c.columns*c.shrink), min(c.shrink, open.Height()-square/c.columns*c.shrink)
		return uint8(firstMixed + level(opens[square], int64(width*height))*(levels+1) + level(reacheds[square], opens[square]))
	})
	c.mark(picture, c.square(start.X, start.Y), 1)
	return png.Encode(w, picture)
}

func blend(from, to color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a)) + 0.5) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
}
