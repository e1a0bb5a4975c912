package pixels

import (
	"image"
	"image/color"
)

// Layout is the storage of an image whose pixels are bytes or quads. Pix starts at its first pixel.
type Layout struct {
	Pix           []byte
	Stride, Depth int
}

// LayoutOf returns the storage of an image, or a Depth of 0 for one of another type.
func LayoutOf(img image.Image) Layout {
	switch img := img.(type) {
	case *image.Gray:
		return Layout{img.Pix, img.Stride, 1}
	case *image.Alpha:
		return Layout{img.Pix, img.Stride, 1}
	case *image.Paletted:
		return Layout{img.Pix, img.Stride, 1}
	case *image.RGBA:
		return Layout{img.Pix, img.Stride, 4}
	case *image.NRGBA:
		return Layout{img.Pix, img.Stride, 4}
	}
	return Layout{}
}

// Row returns the bytes of so many pixels of a row.
func (l *Layout) Row(y, width int) []byte { return l.Pix[y*l.Stride:][:width*l.Depth] }

// Stored returns the bytes that an image with a [Layout] stores for a colour, as its Set would.
func Stored(img image.Image, c color.Color) [4]byte {
	r, g, b, a := c.RGBA()
	switch img := img.(type) {
	case *image.Gray:
		return [4]byte{Grey(c)}
	case *image.Alpha:
		return [4]byte{byte(a >> 8)}
	case *image.Paletted:
		return [4]byte{byte(img.Palette.Index(c))}
	case *image.NRGBA:
		if c, exact := c.(color.NRGBA); exact {
			return [4]byte{c.R, c.G, c.B, c.A}
		}
		if a > 0 {
			r, g, b = r*0xffff/a, g*0xffff/a, b*0xffff/a
		}
	}
	return [4]byte{byte(r >> 8), byte(g >> 8), byte(b >> 8), byte(a >> 8)}
}

// Grey is the value of color.GrayModel's conversion, which would allocate.
func Grey(c color.Color) byte {
	r, g, b, _ := c.RGBA()
	return byte((19595*r + 38470*g + 7471*b + 1<<15) >> 24)
}
