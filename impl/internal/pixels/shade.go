package pixels

import (
	"bytes"
	"image"
	"slices"
)

// A Shade orders colours by their grey on a black background, in 16 bits, and then by their
// opacity. So black ink is lighter than a transparent ground.
type Shade uint64

// ShadeOf takes what a colour's RGBA returns.
func ShadeOf(r, g, b, a uint32) Shade {
	// The weights are those of color.Gray16Model.
	return Shade((19595*r+38470*g+7471*b+1<<15)>>16)<<16 | Shade(a)
}

// LeastShade returns the first that has a grey, in the image's own depth of 8 or 16 bits.
func LeastShade(img image.Image, grey uint16) Shade {
	switch img.(type) {
	case *image.Gray16, *image.Alpha16, *image.RGBA64, *image.NRGBA64:
		return Shade(grey) << 16
	}
	return Shade(grey) << 24
}

// ShadesOf returns a function that gives a pixel's, counted from the image's corner.
func ShadesOf(img image.Image) func(x, y int) Shade {
	corner := img.Bounds().Min
	switch img := img.(type) {
	case *image.Paletted:
		// A pixel may lie beyond the palette.
		var shades [256]Shade
		for i, c := range img.Palette[:min(len(img.Palette), len(shades))] {
			if c != nil {
				shades[i] = ShadeOf(c.RGBA())
			}
		}
		return func(x, y int) Shade { return shades[img.Pix[y*img.Stride+x]] }
	case image.RGBA64Image:
		// Unlike At, this does not allocate.
		return func(x, y int) Shade { return ShadeOf(img.RGBA64At(corner.X+x, corner.Y+y).RGBA()) }
	}
	return func(x, y int) Shade { return ShadeOf(img.At(corner.X+x, corner.Y+y).RGBA()) }
}

// FirstShades returns the first three different ones of an image, or all if it has fewer.
func FirstShades(img image.Image) (shades []Shade) {
	layout, width, shadeAt := LayoutOf(img), img.Bounds().Dx(), ShadesOf(img)
	for y := 0; y < img.Bounds().Dy() && width > 0 && len(shades) < 3; y++ {
		// This keeps a blank image quick.
		if y > 0 && layout.Depth > 0 && bytes.Equal(layout.Row(y, width), layout.Row(y-1, width)) {
			continue
		}
		for x := 0; x < width && len(shades) < 3; x++ {
			if shade := shadeAt(x, y); !slices.Contains(shades, shade) {
				shades = append(shades, shade)
			}
		}
	}
	return shades
}
