package paint

import (
	"image"
	"testing"

	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/internal/pixels"
)

func TestTheChoiceOfMethodSuitsTheKernels(t *testing.T) {
	const side = 512
	for name, c := range map[string]struct {
		isLike                     func(x, y int) bool
		scansPortable, scansVector bool
	}{
		"a thin line":    {func(x, _ int) bool { return x < 4 }, true, true},
		"open ground":    {func(int, int) bool { return true }, true, true},
		"a few stripes":  {func(x, _ int) bool { return x%30 < 20 }, true, false},
		"many stripes":   {func(x, _ int) bool { return x%8 > 0 }, false, false},
		"rows of a grid": {func(x, y int) bool { return y%2 > 0 && x%4 > 0 }, false, false},
	} {
		pix := make([]byte, side*side)
		for i := range pix {
			if c.isLike(i%side, i/side) {
				pix[i] = 1
			}
		}
		var canvas canvas
		canvas.reset(pixels.Layout{Pix: pix, Stride: side, Depth: 1}, side, side)
		canvas.likeChannels(image.Pt(1, 1), Options{})
		board, _ := grid.NewBoard(side, side)
		for hasVectors, want := range map[bool]bool{false: c.scansPortable, true: c.scansVector} {
			if canvas.prices = pricesOf(1, hasVectors); canvas.isQuickerToScan(board) != want {
				t.Errorf("%s, with vectors %v: scanning is quicker should be %v", name, hasVectors, want)
			}
		}
	}
}
