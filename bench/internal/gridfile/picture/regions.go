package picture

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"

	"example.com/gridlab/impl/flood"
	"example.com/gridlab/impl/grid"
	"example.com/gridlab/impl/regions"
)

// MaxRegionCells is the largest board whose regions are drawn. Each cell takes five bytes.
const MaxRegionCells = 1 << 28

// WriteRegions draws a board as a PNG of one pixel a cell: walls dark, and each region in a light
// colour. The colours repeat after 255 regions.
func WriteRegions(w io.Writer, open *grid.Board, c flood.Connectivity) error {
	const hues, goldenAngle = 255, 2.399963
	if open.Width()*open.Height() > MaxRegionCells {
		return fmt.Errorf("a picture of regions has a limit of %d cells", MaxRegionCells)
	}
	labels := make([]int32, open.Width()*open.Height())
	if _, err := regions.Label(labels, open, c); err != nil {
		return err
	}
	colours := color.Palette{wallColour}
	for i := range hues {
		channel := func(third float64) uint8 { return uint8(175 + 80*math.Cos(goldenAngle*float64(i)+third*2*math.Pi/3)) }
		colours = append(colours, color.RGBA{channel(0), channel(1), channel(2), 0xff})
	}
	picture := image.NewPaletted(image.Rect(0, 0, open.Width(), open.Height()), colours)
	for i, label := range labels {
		if label > 0 {
			picture.Pix[i] = uint8(1 + (label-1)%hues)
		}
	}
	return png.Encode(w, picture)
}
