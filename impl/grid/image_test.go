package grid_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"example.com/gridlab/impl/grid"
)

// strip has a row of the first colour, and under it a row of all.
func strip(img draw.Image, colours ...color.Color) image.Image {
	for x := range img.Bounds().Dx() {
		img.Set(x, 0, colours[0])
		img.Set(x, 1, colours[x%len(colours)])
	}
	return img
}

var stripBounds = image.Rect(0, 0, 3, 2)

func TestAnImageOfTwoShadesIsReadByThose(t *testing.T) {
	r := stripBounds
	for name, img := range map[string]image.Image{
		"0 and 1":          strip(image.NewGray(r), color.Gray{0}, color.Gray{1}),
		"in 16 bits":       strip(image.NewGray16(r), color.Gray16{0}, color.Gray16{1}),
		"in colour":        strip(image.NewRGBA(r), color.Gray{0}, color.Gray{1}),
		"both light":       strip(image.NewNRGBA(r), color.Gray{200}, color.White),
		"in a palette":     strip(image.NewPaletted(r, color.Palette{color.White, color.Gray{9}, color.Black}), color.Black, color.Gray{9}),
		"black on nothing": strip(image.NewNRGBA(r), color.Transparent, color.Black),
	} {
		b, err := grid.FromImage(img)
		if got := fmt.Sprint(slices.Collect(b.All())); err != nil || got != "[(1,1)]" || grid.HidesShades(img) {
			t.Errorf("%s: %s, %v", name, got, err)
		}
	}
}

func TestMoreShadesOnOneSideNeedAThreshold(t *testing.T) {
	r := stripBounds
	for grey, img := range map[uint16]image.Image{
		2:    strip(image.NewGray(r), color.Gray{0}, color.Gray{1}, color.Gray{2}),
		3:    strip(image.NewRGBA(r), color.Gray{0}, color.Gray{2}, color.Gray{3}),
		255:  strip(image.NewNRGBA(r), color.Gray{200}, color.Gray{254}, color.White),
		1000: strip(image.NewGray16(r), color.Gray16{0}, color.Gray16{999}, color.Gray16{1000}),
	} {
		b, err := grid.FromImageAtLeast(img, grey)
		if got := fmt.Sprint(slices.Collect(b.All())); err != nil || got != "[(2,1)]" || !grid.HidesShades(img) {
			t.Errorf("at %d: %s, %v", grey, got, err)
		}
	}
	for _, img := range []image.Image{image.NewGray(r), strip(image.NewGray(r), color.Gray{0}, color.Gray{1}, color.White)} {
		if grid.HidesShades(img) {
			t.Errorf("%v is read well", img)
		}
	}
}
