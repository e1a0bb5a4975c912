// Package sample draws boards and images for property tests.
package sample

import (
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"iter"
	"math/rand/v2"

	"pgregory.net/rapid"

	"example.com/gridlab/impl/grid"
)

// Random returns a generator whose seed the test draws.
func Random(t *rapid.T) *rand.Rand { return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)) }

// Size returns a width that is often beside that of a word or a vector, and a height.
func Size(random *rand.Rand) (width, height int) {
	widths := []int{1, 2, 7, 8, 9, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256, 257, 1 + random.IntN(400)}
	return widths[random.IntN(len(widths))], []int{1, 2, 9, 1 + random.IntN(70), 1 + random.IntN(140)}[random.IntN(5)]
}

// Sizes yields so many. About half are the same as the one before, for which code that keeps
// its buffers makes no new ones.
func Sizes(random *rand.Rand, count int) iter.Seq2[int, int] {
	return func(yield func(width, height int) bool) {
		width, height := Size(random)
		for ; count > 0 && yield(width, height); count-- {
			if random.IntN(2) == 0 {
				width, height = Size(random)
			}
		}
	}
}

// Board returns a [SizedBoard] of any size.
func Board(random *rand.Rand) *grid.Board {
	width, height := Size(random)
	return SizedBoard(random, width, height)
}

// SizedBoard returns noise of any density. Half the time, the bits past its width are set.
func SizedBoard(random *rand.Rand, width, height int) *grid.Board {
	b, _ := grid.NewBoard(width, height)
	percent := []int{0, 10, 42, 50, 60, 75, 95, 100}[random.IntN(8)]
	for i := range width * height {
		if random.IntN(100) < percent {
			b.Set(grid.Point{X: i % width, Y: i / width})
		}
	}
	for y, stray := 0, random.IntN(2) == 0; y < height && stray && width%64 != 0; y++ {
		b.Words()[(y+1)*b.Stride()-1] |= ^uint64(0) << (width % 64)
	}
	return b
}

// Image returns a [SizedImage] of any size.
func Image(random *rand.Rand, pick func() color.Color) (part, whole draw.Image) {
	width, height := Size(random)
	return SizedImage(random, width, height, pick)
}

// SizedImage returns a part of an image of any type, and the whole of it. Its pixels come from
// pick, one for each or for a run of them.
func SizedImage(random *rand.Rand, width, height int, pick func() color.Color) (part, whole draw.Image) {
	bounds := image.Rect(0, 0, width, height).Add(image.Pt(random.IntN(9)-4, random.IntN(9)-4))
	r := bounds.Inset(-random.IntN(3))
	whole = []draw.Image{
		image.NewGray(r), image.NewAlpha(r), image.NewRGBA(r), image.NewNRGBA(r), image.NewRGBA64(r),
		image.NewPaletted(r, append(color.Palette{color.Transparent, color.Gray{130}, color.Gray{130}}, palette.WebSafe[86:130]...)),
	}[random.IntN(6)]
	colour, run := pick(), []int{1, 1, 5, 150}[random.IntN(4)]
	for i := range r.Dx() * r.Dy() {
		if random.IntN(run) == 0 {
			colour = pick()
		}
		whole.Set(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx(), colour)
	}
	return whole.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(bounds).(draw.Image), whole
}

// Pixels returns the colours of an image in reading order.
func Pixels(img image.Image) (colours []color.Color) {
	for r, i := img.Bounds(), 0; i < r.Dx()*r.Dy(); i++ {
		colours = append(colours, img.At(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx()))
	}
	return colours
}

// Reach returns the cells that the starts reach, by the definition.
func Reach(open *grid.Board, diagonal bool, starts ...grid.Point) (region *grid.Board, bounds image.Rectangle) {
	region = open.Blank()
	for todo := append([]grid.Point{}, starts...); len(todo) > 0; {
		p := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if !open.Has(p) || region.Has(p) {
			continue
		}
		region.Set(p)
		bounds = bounds.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
		for i := range 9 {
			if diagonal || i%2 == 1 {
				todo = append(todo, p.Add(grid.Point{X: i%3 - 1, Y: i/3 - 1}))
			}
		}
	}
	return region, bounds
}
