package grid

import (
	"image"
	"image/color"
	"image/draw"
	"math/bits"

	"example.com/gridlab/impl/internal/pixels"
)

// light is the least grey of a set cell.
const light = 128

// FromImage returns a board whose set cells are the image's light pixels: those with a grey of
// at least 128 on a black background. So dark and transparent pixels are clear. In an image of
// just two shades, such as a mask of 0 and 1, the lighter is light. Cell (0,0) is the pixel at
// img.Bounds().Min. Gray, Alpha, Paletted, RGBA and NRGBA images are read many pixels at a time.
// It fails only if [NewBoard] does.
func FromImage(img image.Image) (*Board, error) {
	b, err := fromLight(img)
	if err != nil || !b.isUniform() {
		return b, err
	}
	if shades := pixels.FirstShades(img); len(shades) == 2 {
		return fromShade(img, max(shades[0], shades[1]))
	}
	return b, nil
}

// FromImageAtLeast returns a board whose set cells are the pixels with at least some grey on a
// black background. That goes from 0 to 255, or to 65,535 in a Gray16, Alpha16, RGBA64 or NRGBA64
// image. It fails only if [NewBoard] does.
func FromImageAtLeast(img image.Image, grey uint16) (*Board, error) {
	return fromShade(img, pixels.LeastShade(img, grey))
}

// HidesShades reports whether [FromImage] would treat all pixels alike, though they have three shades or more.
// Such an image needs [FromImageAtLeast].
func HidesShades(img image.Image) bool {
	b, err := fromLight(img)
	return err == nil && b.isUniform() && len(pixels.FirstShades(img)) > 2
}

// isUniform reports whether all cells are set, or none.
func (b *Board) isUniform() bool {
	count := b.Count()
	return count == 0 || count == b.Width()*b.Height()
}

func fromShade(img image.Image, least pixels.Shade) (*Board, error) {
	bounds, shadeAt := img.Bounds(), pixels.ShadesOf(img)
	width, height := max(bounds.Dx(), 0), max(bounds.Dy(), 0)
	if grey, isGrey := img.(*image.Gray); isGrey {
		var set pixels.Set
		set.SetWhere(256, func(i int) bool { return pixels.ShadeOf(color.Gray{byte(i)}.RGBA()) >= least })
		return fromSet(Bytes{grey.Pix, width, height, grey.Stride}, &set)
	}
	return fromPixels(width, height, func(x, y int) bool { return shadeAt(x, y) >= least })
}

func fromLight(img image.Image) (*Board, error) {
	bounds, layout := img.Bounds(), pixels.LayoutOf(img)
	width, height := max(bounds.Dx(), 0), max(bounds.Dy(), 0)
	isLight := func(x, y int) bool { return pixels.Grey(img.At(bounds.Min.X+x, bounds.Min.Y+y)) >= light }
	switch img := img.(type) {
	case *image.Gray, *image.Alpha:
		return FromBytes(Bytes{layout.Pix, width, height, layout.Stride}, light, 255)
	case *image.Paletted:
		var set pixels.Set
		set.SetWhere(len(img.Palette), func(i int) bool { return img.Palette[i] != nil && pixels.Grey(img.Palette[i]) >= light })
		return fromSet(Bytes{layout.Pix, width, height, layout.Stride}, &set)
	case *image.RGBA:
		return fromRows(width, height, func(words []uint64, y int) { pixels.PackLight(words, layout.Row(y, width)) })
	case *image.NRGBA:
		var opaque []uint64
		return fromRows(width, height, func(words []uint64, y int) {
			opaque = append(opaque[:0], words...)
			packStraight(words, opaque, layout.Row(y, width))
		})
	}
	return fromPixels(width, height, isLight)
}

func fromPixels(width, height int, isSet func(x, y int) bool) (*Board, error) {
	return fromRows(width, height, func(words []uint64, y int) {
		for x := range width {
			if isSet(x, y) {
				words[x>>6] |= 1 << (x & 63)
			}
		}
	})
}

// packStraight packs a row whose colours have not been multiplied by their alpha. That can only
// darken a pixel, so just the light ones that are not opaque need a second look.
func packStraight(words, opaque []uint64, row []byte) {
	pixels.PackLight(words, row)
	pixels.PackQuads(opaque, row, &pixels.Box{Low: [4]byte{3: 255}, Span: [4]byte{255, 255, 255, 0}})
	for i := range words {
		for unsure := words[i] &^ opaque[i]; unsure != 0; unsure &= unsure - 1 {
			p := row[4*(64*i+bits.TrailingZeros64(unsure)):]
			if p[3] < light || pixels.Grey(color.NRGBA{p[0], p[1], p[2], p[3]}) < light {
				words[i] &^= unsure & -unsure
			}
		}
	}
}

// Image returns the board in white on black, which [FromImage] reads back.
func (b *Board) Image() *image.Gray {
	img := image.NewGray(image.Rect(0, 0, b.Width(), b.Height()))
	// The sizes are the same.
	_ = b.Draw(img, color.White)
	return img
}

// Draw gives a colour to the pixel of each set cell, and leaves the others as they are. Cell
// (0,0) is the pixel at img.Bounds().Min. It fails with [ErrSizeMismatch] unless the image has
// the board's size.
func (b *Board) Draw(img draw.Image, c color.Color) error {
	bounds, layout := img.Bounds(), pixels.LayoutOf(img)
	if err := b.expectSize(bounds.Dx(), bounds.Dy()); err != nil || bounds.Empty() {
		return err
	}
	switch value := pixels.Stored(img, c); layout.Depth {
	case 1:
		return b.DrawBytes(Bytes{layout.Pix, b.width, b.height, layout.Stride}, value[0])
	case 4:
		for y := range b.height {
			pixels.PaintQuads(layout.Row(y, b.width), b.row(y), value)
		}
	default:
		for p := range b.All() {
			img.Set(bounds.Min.X+p.X, bounds.Min.Y+p.Y, c)
		}
	}
	return nil
}
